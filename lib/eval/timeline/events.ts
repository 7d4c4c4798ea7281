import type { CallLog } from "../call-log";
import type { Flag } from "../flags";
import type { Turn } from "../signal/types";
import { SPEAKERS, type Speaker } from "../span";
import { hasRangeOverlap } from "../text/ranges";
import type { TimedWord } from "../words/types";
import { buildLineDiff, type DiffMarks } from "./diff";
import type { AlignedLine, LineAlignment } from "./lines";
import type { RecognizedText } from "./recognized-text";
import type { TimelineEvent } from "./types";

/** The log's events at their aligned times, followed by the recognized text as `stt_indep` events. */
export function buildAlignedEvents(
  log: CallLog | null,
  alignment: LineAlignment,
  getMarks: (line: AlignedLine) => DiffMarks,
): TimelineEvent[] {
  const { lines, references, unrecordedLines, recognized } = alignment;
  const unrecorded = new Set(unrecordedLines);
  const linesByIndex = new Map([...lines, ...references, ...unrecordedLines].map((line) => [line.index, line]));
  let lastEndMs = 0;
  const logged = (log?.events ?? []).map((event, index): TimelineEvent => {
    const id = `e${index}`;
    const line = linesByIndex.get(index);
    if (!line || event.src === "tool") return { ...event, id, t_ms: Math.max(0, event.t_ms ?? lastEndMs) };
    const times = { id, t_ms: line.span.start_ms, end_ms: line.span.end_ms };
    if (event.src === "reference") return { ...event, ...times };
    lastEndMs = line.span.end_ms;
    if (unrecorded.has(line)) return { ...event, ...times, unrecorded: true };
    return {
      ...event,
      ...times,
      ...(line.comparison && { diff: buildLineDiff(line, line.comparison, getMarks(line)) }),
    };
  });
  const channels = recognized.agent === recognized.caller ? SPEAKERS.slice(0, 1) : SPEAKERS;
  return [...logged, ...channels.flatMap((channel) => buildRecognizedEvents(channel, recognized[channel], lines))];
}

/** One event for each utterance, split where a logged line starts or stops covering it. */
function buildRecognizedEvents(channel: Speaker, recognized: RecognizedText, lines: AlignedLine[]): TimelineEvent[] {
  const channelLines = lines.filter((line) => line.recognized === recognized);
  const runs = recognized.utterances.flatMap((utterance) => {
    const covering = channelLines.filter(({ range }) => range && hasRangeOverlap(range, utterance));
    const parts: { ch: Speaker; logged: boolean; words: TimedWord[] }[] = [];
    for (const { start, end, ...word } of recognized.findWords(utterance)) {
      const line = covering.find(({ range }) => range && hasRangeOverlap(range, { start, end }));
      const part = { ch: line?.ch ?? channel, logged: line !== undefined };
      const last = parts.at(-1);
      if (last?.ch === part.ch && last.logged === part.logged) last.words.push(word);
      else parts.push({ ...part, words: [word] });
    }
    return parts;
  });
  return runs.map((run, index) => ({
    id: `i-${channel}-${index}`,
    src: "stt_indep",
    t_ms: run.words[0]?.start_ms ?? 0,
    end_ms: run.words.at(-1)?.end_ms,
    text: run.words.map((word) => word.text).join(" "),
    ...run,
  }));
}

/** Text, tool calls, speech and flags as one list in time order. */
export function mergeTimeline(alignedEvents: TimelineEvent[], turns: Turn[], flags: Flag[]): TimelineEvent[] {
  const speech = turns.map(
    ({ ch, start_ms, end_ms }, index): TimelineEvent => ({ id: `v${index}`, src: "vad", ch, t_ms: start_ms, end_ms }),
  );
  const flagEvents = flags.map(
    ({ ch, start_ms, end_ms, kind, severity, message }, index): TimelineEvent => ({
      id: `f${index}`,
      src: "flag",
      ch,
      t_ms: start_ms,
      end_ms,
      kind,
      severity,
      text: message,
    }),
  );
  return [...speech, ...alignedEvents, ...flagEvents].sort((a, b) => a.t_ms - b.t_ms);
}
