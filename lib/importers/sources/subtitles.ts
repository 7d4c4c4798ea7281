import { InputError } from "@/lib/shared/errors";
import { CLOCK_OFFSET_PATTERN } from "../times";
import type { TranscriptFormat } from "../transcript/build-log";
import { parseHeaderLines } from "../transcript/header";
import { normalizeLabel } from "../transcript/labels";
import { parseLine } from "../transcript/line-syntax";
import { classifyLines } from "../transcript/speaker-lines";
import type { RawTranscript, RawTurn } from "../transcript/types";
import type { TranscriptMapping } from "../types";
import { splitLines } from "./labeled-text";

const TIMING = new RegExp(
  `^[ \\t]*(${CLOCK_OFFSET_PATTERN.source})[ \\t]*-->[ \\t]*(${CLOCK_OFFSET_PATTERN.source})(?:[ \\t]+\\w+:\\S+)*[ \\t]*$`,
  "m",
);
const VOICE = /<v(?:\.[^\s<>]{1,80})?\s([^<>]{1,80})>/;
/** Other tags, such as the mask `<PII>`, are left for `extractSpeech`. */
const CUE_TAG = /<\/?(?:[bciuv]|font|lang|ruby|rt)(?:[ .][^<>]{0,200})?>|<[\d:.]{1,16}>|\{\\[^{}]{0,80}\}/gi;

export const webVttFormat: TranscriptFormat<string> = {
  format: "WebVTT",
  parse: (text, mapping) => (/^\s*WEBVTT/i.test(text) ? parseSubtitles(text, mapping) : null),
};

export const srtFormat: TranscriptFormat<string> = {
  format: "SRT",
  parse: (text, mapping) => (TIMING.test(text) ? parseSubtitles(text, mapping) : null),
};

/** The two formats differ only in a header and a decimal mark. A cue with no label continues the previous speaker. */
function parseSubtitles(text: string, mapping: TranscriptMapping): RawTranscript {
  const fileLines = splitLines(text).map((line) => line.trim());
  const cueLines = findCueLines(fileLines);
  const lines = classifyLines(
    cueLines.map(({ content, lineNumber }) => ({
      ...parseLine(content.replace(CUE_TAG, "")),
      start: undefined,
      lineNumber,
    })),
    mapping,
  );
  const turns: RawTurn[] = [];
  let speaker: string | undefined;
  for (const [index, { content, start, end, lineNumber }] of cueLines.entries()) {
    const line = lines[index];
    if (!line || (line.kind === "annotation" && line.syntax === "colon")) continue;
    const voice = VOICE.exec(content)?.[1];
    const hasLabel = !voice && line.startsTurn && (line.syntax !== "alone" || cueLines[index + 1]?.start === start);
    speaker = voice ? normalizeLabel(voice) : hasLabel ? line.label : speaker;
    const words = hasLabel ? line.text : line.raw;
    const previous = turns.at(-1);
    if (previous?.start === start && previous.label === speaker) previous.text += ` ${words}`;
    else turns.push({ label: speaker, text: words, start, end, location: `Line ${lineNumber}` });
  }
  const preamble = fileLines.slice(0, (cueLines[0]?.lineNumber ?? 1) - 1).map((line) => line.replace(/^NOTE /, ""));
  return { turns, header: parseHeaderLines(preamble), hasOffsets: true };
}

function findCueLines(lines: string[]) {
  let cue: { start: string; end: string; isEmpty: boolean } | undefined;
  return lines.flatMap((content, index) => {
    const [, start, end] = TIMING.exec(content) ?? [];
    if (start && end) cue = { start, end, isEmpty: true };
    else if (content.includes("-->"))
      throw new InputError(`Line ${index + 1}: write times like 00:01:02.500 --> 00:01:04.000.`);
    else if (content === "" && !cue?.isEmpty) cue = undefined;
    const isCueNumber = /^\d+$/.test(content) && lines[index + 1]?.includes("-->");
    if (!cue || start || content === "" || isCueNumber) return [];
    cue.isEmpty = false;
    return [{ start: cue.start, end: cue.end, content, lineNumber: index + 1 }];
  });
}
