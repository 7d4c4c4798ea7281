import { buildReport } from "@/lib/eval/build-report";
import { callLogSchema } from "@/lib/eval/call-log";
import { FLAG_KINDS } from "@/lib/eval/flags";
import { DEFAULT_SETTINGS } from "@/lib/eval/settings";
import { fillUtterances, segmentUtterances } from "@/lib/eval/words/utterances";

/** An utterance of `text` from `start_ms`, with `wordMs` for each word. */
export function createUtterance(start_ms: number, text: string, wordMs = 300) {
  const words = text.split(" ").map((word, index) => ({
    text: word,
    start_ms: start_ms + index * wordMs,
    end_ms: start_ms + (index + 1) * wordMs,
  }));
  return { start_ms, end_ms: words.at(-1).end_ms, words };
}

export const createLiveEvent = (t_ms: number | undefined, text: string) => ({ src: "stt_live", t_ms, text });
export const createAgentEvent = (t_ms: number | undefined, generated: string, overrides = {}) => ({
  src: "agent_text",
  t_ms,
  generated,
  ...overrides,
});

/** The measurements of a call with these utterances, recognized without errors. */
export function buildWordsMeasurements({ caller = [], agent = [], mono = false, transcribed = true }) {
  const channels = mono
    ? { caller: [...caller, ...agent].sort((a, b) => a.start_ms - b.start_ms), agent: [] }
    : { caller, agent };
  const mapSpeakers = (transform) => ({ caller: transform(channels.caller), agent: transform(channels.agent) });
  const levels = { level_dbfs: -20, noise_dbfs: -70, clip_ratio: 0, cut_off: false };
  const transcript = mapSpeakers((parts) =>
    fillUtterances(
      segmentUtterances(parts),
      parts.flatMap(({ words }) => words),
      parts,
    ),
  );
  const emptyBySpeaker = mapSpeakers(() => []);
  return {
    audio: { codec: "pcm_s16le", sample_rate: 8000, channels: mono ? 1 : 2 },
    duration_ms: Math.max(0, ...[...caller, ...agent].map(({ end_ms }) => end_ms)) + 10_000,
    skipped: [],
    signal: {
      model: "script",
      caller_channel: 0,
      separate_speakers: !mono,
      clock: { offset_ms: 0, rate: 1 },
      health: [],
      speech: mapSpeakers((parts) => parts.map(({ start_ms, end_ms }) => ({ start_ms, end_ms, ...levels }))),
      not_speech: emptyBySpeaker,
      holes: emptyBySpeaker,
      repeats: emptyBySpeaker,
    },
    words: transcribed
      ? {
          model: "moonshine-base",
          language: "en",
          transcript,
          untranscribed: {},
          verdicts: {},
          faint_lines: [],
          foreign_lines: {},
          cost_usd: 0,
        }
      : undefined,
  };
}

export function createEvalSettings({ thresholds = {}, words = {} } = {}) {
  return {
    ...DEFAULT_SETTINGS,
    thresholds: { ...DEFAULT_SETTINGS.thresholds, ...thresholds },
    words: { ...DEFAULT_SETTINGS.words, ...words },
  };
}

/** The report, with only the words layer's flags. */
export function buildWordsReport(measurements, log, settings = createEvalSettings()) {
  const report = buildReport({ callId: "call", measurements, log: log && callLogSchema.parse(log), settings });
  const flags = report.flags.filter(({ kind }) => FLAG_KINDS[kind].layer === "words");
  return { ...report, flags, kinds: flags.map(({ kind }) => kind) };
}

export const buildScriptedReport = (call, events, settings?) =>
  buildWordsReport(buildWordsMeasurements(call), events && { events }, settings);

/** The aligned [t_ms, end_ms] of each logged event, in log order. */
export function getAlignedTimes({ events }) {
  const logged = events.filter(({ id }) => /^e\d+$/.test(id)).sort((a, b) => a.id.slice(1) - b.id.slice(1));
  return logged.map(({ t_ms, end_ms }) => [t_ms, end_ms]);
}
