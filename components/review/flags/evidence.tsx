import { Fragment } from "react";
import { JudgeEvidence } from "@/components/judges/judge-evidence";
import type { Evidence } from "@/lib/eval/flags";
import type { ReviewedFlag } from "@/lib/features/calls/queries/flags";
import { formatCount, formatMs, formatPercent } from "@/lib/shared/format";

const UNIT_FORMATTERS: Record<string, (value: number) => string> = {
  ms: formatMs,
  db: (value) => `${value.toFixed(1)} dB`,
  dbfs: (value) => `${value.toFixed(1)} dBFS`,
  hz: (value) => `${formatCount(value)} Hz`,
  ratio: (value) => formatPercent(value, value < 0.1 ? 2 : 0),
};

const EVIDENCE_LABELS: Record<string, string> = {
  logged: "Log says",
  heard: "Audio says",
  snr_db: "Signal to noise",
  tool_ms: "Waiting for it",
};

function formatEvidenceEntry(key: string, value: Evidence[string]): [name: string, shown: string] {
  const words = key.split("_");
  const withUnit =
    typeof value === "number" && words.length > 1 ? UNIT_FORMATTERS[words.at(-1) ?? ""]?.(value) : undefined;
  const name = (withUnit ? words.slice(0, -1) : words).join(" ");
  const plain = typeof value === "boolean" ? (value ? "Yes" : "No") : value.toLocaleString("en-US");
  return [EVIDENCE_LABELS[key] ?? name, withUnit ?? plain];
}

export function EvidenceList({ evidence, confidence }: { evidence: Evidence; confidence: number }) {
  const entries = Object.entries(evidence).map(([key, value]) => formatEvidenceEntry(key, value));
  return (
    <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-0.5 text-xs">
      {[...entries, ["Confidence", formatPercent(confidence)]].map(([name, formatted]) => (
        <Fragment key={name}>
          <dt className="text-muted first-letter:uppercase">{name}</dt>
          <dd className="wrap-anywhere font-medium tabular-nums">{formatted}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

/** A judge's flag shows its rationale and clips; any other, its measurements. */
export function FlagEvidence({ flag }: { flag: ReviewedFlag }) {
  return "judge" in flag.evidence ? (
    <JudgeEvidence flag={flag} />
  ) : (
    <EvidenceList evidence={flag.evidence} confidence={flag.confidence} />
  );
}
