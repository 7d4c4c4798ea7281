import { buildReport } from "@/lib/eval/build-report";
import { callLogSchema } from "@/lib/eval/call-log";
import { DEFAULT_SETTINGS } from "@/lib/eval/settings";
import { buildWordsMeasurements, createAgentEvent, createLiveEvent, createUtterance } from "../words/call-fixture";

/** Each turn is a speaker, its text, and optionally the milliseconds since the previous turn ended. */
export const HOTEL_TURNS = [
  ["agent", "Thank you for calling the Harbor Hotel. How can I help you?"],
  ["caller", "I would like to move my reservation to a later weekend."],
  ["agent", "Of course. Which weekend would suit you better?"],
  ["caller", "The one after the spring festival would be ideal for us."],
  ["agent", "We have a garden room and a sea room free on those nights."],
  ["caller", "The garden room sounds lovely, so please book that one."],
  ["agent", "That is booked, and the price stays the same as before."],
  ["caller", "Does the rate still include breakfast and parking for the car?"],
  ["agent", "Both are included. Is there anything else I can do?"],
  ["caller", "No, that is all. Goodbye."],
];

export const GARAGE_TURNS = [
  ["agent", "Thank you for calling Ridge Motors. How can I help you?"],
  ["caller", "My brakes have been squealing every morning since the snow came."],
  ["agent", "A mechanic should look at the pads before you drive far."],
  ["caller", "Could somebody collect it from outside my office instead?"],
  ["agent", "Our driver can come by after lunch and leave a loan vehicle."],
  ["caller", "Wonderful, I will leave the keys at the front desk."],
];

/** The speech of each channel, and a log of it with a platform's usual timestamps. */
export function buildDialogue(turns) {
  const dialogue = { caller: [], agent: [], events: [] };
  let endMs = 0;
  for (const [ch, text, gapMs = 700] of turns) {
    const speech = createUtterance(endMs + gapMs, text);
    endMs = Math.max(endMs, speech.end_ms);
    dialogue[ch].push(speech);
    dialogue.events.push(
      ch === "caller" ? createLiveEvent(speech.end_ms + 170, text) : createAgentEvent(speech.start_ms - 170, text),
    );
  }
  return dialogue;
}

export function measureDialogue(dialogue, overrides = {}) {
  const measurements = buildWordsMeasurements(dialogue);
  return { ...measurements, duration_ms: measurements.duration_ms - 9500, ...overrides };
}

export function createReport(measurements, log = null, settings = DEFAULT_SETTINGS) {
  const report = buildReport({ callId: "call", measurements, log: log && callLogSchema.parse(log), settings });
  return {
    ...report,
    flagKinds: report.flags.map(({ kind }) => kind),
    healthKinds: report.health.map(({ kind }) => kind),
    uncheckedKinds: report.not_measured.flatMap(({ checks = [] }) => checks),
  };
}

export function shiftSpeech(speech, offsetMs: number) {
  const shift = (span) => ({ ...span, start_ms: span.start_ms + offsetMs, end_ms: span.end_ms + offsetMs });
  return speech.map((part) => ({ ...shift(part), words: part.words.map(shift) }));
}

export const removeTimestamps = (events) => events.map((event) => ({ ...event, t_ms: undefined }));
