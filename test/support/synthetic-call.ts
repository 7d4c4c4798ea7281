import { randomLogNormal, randomNormal } from "d3-random";
import { buildReport } from "@/lib/eval/build-report";
import { DEFAULT_SETTINGS } from "@/lib/eval/settings";

const LINES = [
  ["I need a refill of my migraine medicine", "I can help with that. What is the dose?"],
  ["It is fifty milligrams twice a day", "Thank you. That refill is on its way."],
  ["Why was my card charged twice last week", "I am sorry about that. Let me look at your account."],
  ["Can you deliver to my new address", "Of course. What is the street and number?"],
  ["When does the pharmacy close on Sunday", "We close at six on Sundays."],
  ["My insurance changed in January", "Please read me the member number on the new card."],
  ["Is my inhaler in stock", "One moment while I check the shelf."],
  ["I would like to book a flu shot", "We have an appointment tomorrow morning."],
];

/**
 * The measurements and log of a synthetic call. Its gaps are log-normal around a per-call median, so that its turns
 * are correlated as real ones are.
 */
export function createSyntheticCall(
  random: () => number,
  { exchanges = 10, slowerMs = 0, gapMs = 900, mono = false } = {},
) {
  const pace = randomLogNormal.source(random)(Math.log(gapMs), 0.2)();
  const gap = randomLogNormal.source(random)(Math.log(pace), 0.35);
  const speech = { caller: [], agent: [] };
  const events = [];
  const say = (ch, start, length, cut_off = false) => {
    const span = { start_ms: Math.round(start), end_ms: Math.round(start + length) };
    speech[mono ? "caller" : ch].push({ ...span, level_dbfs: -22, noise_dbfs: -60, clip_ratio: 0, cut_off });
    return span.end_ms;
  };

  let now = 500;
  for (let exchange = 0; exchange < exchanges; exchange++) {
    const [text, generated] = LINES[Math.floor(random() * LINES.length)];
    now = say("caller", now, 2500);
    events.push({ t_ms: now + 100, src: "stt_live", ch: "caller", text });
    const latency_ms = random() < 0.15 ? Math.round(300 + random() * 1300) : 0;
    if (latency_ms) events.push({ t_ms: now + 120, src: "tool", name: "look_up", args: { exchange }, latency_ms });
    now += Math.max(200, gap()) + latency_ms + slowerMs;
    events.push({ t_ms: Math.round(now) - 50, src: "agent_text", ch: "agent", generated: `${generated} ${exchange}` });
    const bargedInto = !mono && exchange < exchanges - 1 && random() < 0.1;
    now = say("agent", now, 3000, bargedInto) + (bargedInto ? -(250 + random() * 800) : 600);
  }

  const score = randomNormal.source(random)(0, 0.15);
  const window = (ch, mean) => ({ ch, spans: [{ start_ms: 0, end_ms: now }], sig: 3.5, bak: 4, ovrl: mean + score() });
  const none = () => ({ caller: [], agent: [] });
  const measurements = {
    audio: { codec: "pcm_s16le", sample_rate: 8000, channels: mono ? 1 : 2 },
    duration_ms: Math.round(now) + 500,
    signal: {
      ...{ model: "synthetic", caller_channel: 0, separate_speakers: !mono, clock: { offset_ms: 0, rate: 1 } },
      ...{ health: [], speech, not_speech: none(), holes: none(), repeats: none() },
    },
    quality: { model: "synthetic", windows: [window("caller", 2.9), window("agent", 3.3)] },
    skipped: [{ layer: "words", reason: "The words layer was not asked for." }],
  };
  return { measurements, log: { tags: {}, events } };
}

export function reportOfSynthetic({ measurements, log }, callId = "call") {
  return buildReport({ callId, measurements, log, settings: DEFAULT_SETTINGS });
}

const CONFUSIONS = [
  ["fifty", "fifteen"],
  ["fifty", "fifteen"],
  ["thirty", "thirteen"],
  ["N-A-Y", "M-A-Y"],
  ["nine", "five"],
  ["sixty", "sixteen"],
];

const OTHER_KINDS = ["talk-over", "talk-over", "dropout", "noisy-caller", "unplayed-text", "missed-speech", "echo"];

/** Adds what the words layer and the judges might have found, and flags of other kinds. */
export function withFindings(report, random: () => number, { errorRate = 0.06, flags = 0.5 } = {}) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const times = (trials, probability) => Array.from({ length: trials }).filter(() => random() < probability).length;
  const errors = (rate) => {
    const count = times(70, rate * (0.3 + 1.4 * random()));
    return { errors: count, reference_words: 70, rate: count / 70 };
  };
  const flagOn = (ch, kind, message, evidence = {}) => {
    const { start_ms } = pick(report.turns);
    const weight = { severity: pick(["critical", "major", "minor"]), confidence: 0.6 + 0.39 * random() };
    return { kind, ch, start_ms, end_ms: start_ms + 800, ...weight, message, evidence };
  };
  const misheard = Array.from({ length: times(4, errorRate / 2) }, () => {
    const [logged, heard] = pick(CONFUSIONS);
    return flagOn("caller", "misheard-entity", `Transcript says ${logged}, audio says ${heard}.`, { logged, heard });
  });
  const others = Array.from({ length: times(10, flags / 10) }, () =>
    flagOn("agent", pick(OTHER_KINDS), "A made-up fault."),
  );
  const judged = random() < 0.2;
  const verdict = { id: "policy", name: "Policy", outcome: random() < 0.08 ? "fail" : "pass", version: "text-1/a" };
  return {
    ...report,
    flags: [...report.flags, ...misheard, ...others],
    not_measured: report.not_measured.filter(({ layer }) => layer !== "words"),
    words: {
      ...report.words,
      live_wer: random() < 0.1 ? errors(errorRate) : null,
      disagreement: errors(errorRate + 0.05),
      entities: { checked: 4, mismatched: misheard.length },
    },
    judges: {
      ...report.judges,
      verdicts: judged ? [{ ...verdict, rationale: "", citations: [] }] : [],
      cost_usd: judged ? 0.004 : 0,
    },
    provenance: { ...report.provenance, models: { ...report.provenance.models, words: "synthetic" } },
  };
}
