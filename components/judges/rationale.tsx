import type { ReactNode } from "react";
import type { Flag } from "@/lib/eval/flags";
import { DIMENSION_NAMES, DIMENSIONS } from "@/lib/eval/judges/dimensions";

/** Model-generated text, styled as a quotation. */
export function Rationale({ label, children }: { label?: string; children: ReactNode }) {
  return (
    <blockquote className="wrap-anywhere border-line-strong border-l-2 pl-2.5">
      {label && <span className="block text-muted text-xs">{label}</span>}
      {children}
    </blockquote>
  );
}

function formatJudgeLabel({ criterion, dimension }: Flag["evidence"]): string {
  const known = DIMENSION_NAMES.find((name) => name === dimension);
  return known ? `Audio judge · ${DIMENSIONS[known].label} · this call is Clip A` : `Text judge · ${criterion}`;
}

/** The judges' rationales, shown under the timeline row that they flagged. */
export function RowRationales({ flags = [] }: { flags?: (Pick<Flag, "evidence"> & { id: number })[] }) {
  return flags
    .filter(({ evidence }) => evidence.rationale)
    .map(({ id, evidence }) => (
      <div key={id} className="pr-4 pb-1.5 pl-30 text-xs">
        <Rationale label={formatJudgeLabel(evidence)}>{evidence.rationale}</Rationale>
      </div>
    ));
}
