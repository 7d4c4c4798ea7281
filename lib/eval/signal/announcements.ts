import type { Span, Speaker } from "../span";
import { ANNOUNCEMENT_MAX_PAUSE_MS, CONNECTION_WINDOW_MS, NOTICE_MAX_DELAY_MS } from "./parameters";
import { joinSpans } from "./spans";
import type { Announcements, SignalMeasurements } from "./types";

/** What is known of the words at each time. */
export interface SpokenText {
  /** The independent transcription of a speaker within a span; empty if the channel was not transcribed. */
  getRecognizedText(ch: Speaker, span: Span): string;
  /** The log's agent lines on their speech, in time order. */
  agentLines: (Span & { text: string })[];
  /** Whether those spans come from the agent's transcribed words, and not from timestamps alone. */
  isAgentTranscribed: boolean;
}

export const NO_SPOKEN_TEXT: SpokenText = { getRecognizedText: () => "", agentLines: [], isAgentTranscribed: false };

export const LANGUAGE_MENU =
  /\b(?:para (?:\p{L}+ ){0,3}espa[nñ]ol|pour (?:\p{L}+ ){0,3}fran[cç]ais|for (?:english|spanish|french),? press)/iu;

const RECORDING_NOTICE =
  /\b(?:(?:be|being|is|are|maybe) (?:recorded|monitored)|recorded (?:line|for)|quality (?:and|or) training|quality assurance|training purposes|ser[aá]? grabada|être enregistré)/iu;

// A statement that the transfer is happening. An offer ("I can connect you") is none.
const TRANSFER =
  /\b(?:(?:i['’]ll|i will|i['’]m going to|i am going to|let me|while i|while we) (?:\w+ ){0,3}(?:(?:transfer|connect) (?:you|your call)|put you through)|(?:transferring|connecting) (?:you|your call)|putting you through|being transferred)\b/i;

export function findAnnouncements(
  signal: SignalMeasurements,
  durationMs: number,
  spokenText: SpokenText,
): Announcements {
  const { agentLines, getRecognizedText } = spokenText;
  const runs = joinSpans(signal.speech.agent, ANNOUNCEMENT_MAX_PAUSE_MS).map((run) => ({
    ...run,
    text: getRecognizedText("agent", run),
  }));
  const passages = spokenText.isAgentTranscribed ? [...runs, ...agentLines] : agentLines;
  const [firstRun] = runs;
  if (!firstRun) return { notices: [], transfers: [] };

  const notices: Span[] = passages.filter(
    ({ start_ms, text }) =>
      start_ms < firstRun.start_ms + NOTICE_MAX_DELAY_MS && (RECORDING_NOTICE.test(text) || LANGUAGE_MENU.test(text)),
  );
  const callerStartMs = signal.speech.caller[0]?.start_ms ?? durationMs;
  if (!spokenText.isAgentTranscribed && Math.max(firstRun.start_ms, callerStartMs) < CONNECTION_WINDOW_MS)
    notices.push(firstRun);

  const transfers = passages
    .filter(({ text }) => TRANSFER.test(text) && !text.trimEnd().endsWith("?"))
    .map(({ end_ms }) => {
      const nextIndex = runs.findIndex((run) => run.start_ms >= end_ms);
      const start_ms = runs.at(nextIndex < 0 ? -1 : nextIndex - 1)?.end_ms ?? end_ms;
      const hasLogEnded = agentLines.length > 0 && agentLines.every((line) => line.start_ms < start_ms);
      return { start_ms, end_ms: hasLogEnded ? durationMs : (runs[nextIndex]?.end_ms ?? durationMs) };
    });
  return { notices: joinSpans(notices, ANNOUNCEMENT_MAX_PAUSE_MS), transfers: joinSpans(transfers, 1) };
}
