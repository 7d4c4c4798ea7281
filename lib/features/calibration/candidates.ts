import { FLAG_KINDS, type FlagKind } from "@/lib/eval/flags";
import { buildConversation, isPlayed, joinPartTexts } from "@/lib/eval/judges/lines";
import type { QualityMeasurements } from "@/lib/eval/quality/types";
import type { Report } from "@/lib/eval/report";
import { isDetectorKind } from "./flag-questions";
import type { CalibrationTarget } from "./targets";
import { listFlagCandidates, listTranscriptionCandidates } from "./turn-candidates";
import type { CalibrationCandidate, DisplayedLogLine } from "./types";

/** The text judge's items are whole calls. Longer calls are excluded as impractical to label. */
const MAX_WHOLE_CALL_MS = 15 * 60_000;

const AGENT_SPEECH = { ch: "agent", focus: null, lines: [] } satisfies Partial<CalibrationCandidate>;

/** Every part of one call that the target evaluated, flagged or not. Parts that it could not check are excluded. */
export function listCandidates(
  { subject, topic }: CalibrationTarget,
  report: Report,
  quality?: QualityMeasurements,
): CalibrationCandidate[] {
  const { comparisons, verdicts, voice_audit: audit } = report.judges;
  switch (subject) {
    case "flag":
      return isDetectorKind(topic) && isKindMeasured(report, topic) ? listFlagCandidates(report, topic) : [];
    case "transcription":
      return listTranscriptionCandidates(report);
    case "pairwise":
      return comparisons
        .filter(({ dimension, reference }) => dimension === topic && reference.origin !== "file")
        .map(({ clip, reference: { call_id, spans }, outcome, clip_first, reference_first, version }) => ({
          ...AGENT_SPEECH,
          spans: clip.spans,
          reference: { call_id, spans },
          machine: { label: outcome, orders: [clip_first.better, reference_first.better] },
          flagged: outcome === "worse",
          version,
        }));
    case "text":
      return verdicts
        .filter(({ id, outcome }) => id === topic && outcome !== "cant_tell" && report.duration_ms <= MAX_WHOLE_CALL_MS)
        .map(({ outcome, version }) => ({
          spans: [{ start_ms: 0, end_ms: report.duration_ms }],
          ch: null,
          focus: null,
          lines: buildConversationLines(report),
          machine: { label: outcome === "fail" ? "yes" : "no" },
          flagged: outcome === "fail",
          version,
        }));
    case "voice-audit":
      return audit
        ? [{ ...AGENT_SPEECH, spans: audit.clip.spans, machine: { label: audit.mos }, version: audit.version }]
        : [];
    case "dnsmos":
      return (quality?.windows ?? []).map(({ ch, spans, ovrl }) => ({
        ...AGENT_SPEECH,
        ch,
        spans,
        machine: { label: ovrl },
        version: quality?.model,
      }));
  }
}

function isKindMeasured({ not_measured }: Report, kind: FlagKind): boolean {
  return !not_measured.some(
    ({ layer, checks }) => layer === FLAG_KINDS[kind].layer && (checks?.includes(kind) ?? true),
  );
}

function buildConversationLines({ events }: Report): DisplayedLogLine[] {
  const spoken = buildConversation(events).map(({ start_ms, ch, parts }) => ({
    start_ms,
    by: ch,
    text: joinPartTexts(parts.filter(isPlayed)),
  }));
  const tools = events.flatMap((event) => {
    if (event.src !== "tool") return [];
    const outcome = event.error ?? JSON.stringify(event.result);
    const text = `${event.name} ${JSON.stringify(event.args ?? {})}${outcome ? ` → ${outcome}` : ""}`;
    return [{ start_ms: event.t_ms, by: "tool" as const, text }];
  });
  return [...spoken, ...tools]
    .sort((a, b) => a.start_ms - b.start_ms)
    .flatMap(({ by, text }) => (text ? [{ by, text }] : []));
}
