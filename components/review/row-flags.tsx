import { Badge } from "@/components/ui/badge";
import { isFlagExcluded, SEVERITY_STYLES, SeverityIcon } from "@/components/ui/flag-display";
import { FLAG_KINDS } from "@/lib/eval/flags";
import { getOverlapMs } from "@/lib/eval/span";
import type { ReviewedFlag } from "@/lib/features/calls/queries/flags";
import type { TimelineRow } from "@/lib/features/calls/timeline-rows";

function computeRowRelevance(row: TimelineRow, flag: ReviewedFlag): number {
  if (row.start_ms > flag.end_ms || row.end_ms < flag.start_ms) return 0;
  const ownSpeaker = row.type === "line" && row.event.ch === flag.ch;
  if (row.type === "tool" && row.event.name === flag.evidence.tool && flag.kind === "content")
    return Number.MAX_SAFE_INTEGER;
  return (getOverlapMs(row, flag) + 1) * (ownSpeaker ? 10 : 1);
}

/** Groups `flags` by the key of the row with the highest `computeRowRelevance`. */
export function groupFlagsByRow(rows: TimelineRow[], flags: ReviewedFlag[]): Map<string, ReviewedFlag[]> {
  const byRow = new Map<string, ReviewedFlag[]>();
  for (const flag of flags.filter((candidate) => !isFlagExcluded(candidate))) {
    const [best] = rows
      .filter((row) => computeRowRelevance(row, flag) > 0)
      .sort((a, b) => computeRowRelevance(b, flag) - computeRowRelevance(a, flag));
    if (best) byRow.set(best.key, [...(byRow.get(best.key) ?? []), flag]);
  }
  return byRow;
}

export function RowFlags({ flags = [], onPick }: { flags?: ReviewedFlag[]; onPick: (flag: ReviewedFlag) => void }) {
  return (
    <div className="ml-2 flex flex-col items-end gap-1 self-center">
      {flags.map((flag) => (
        <button key={flag.id} type="button" className="flex" onClick={() => onPick(flag)}>
          <Badge tone={SEVERITY_STYLES[flag.severity].tone}>
            <SeverityIcon severity={flag.severity} size={12} />
            {FLAG_KINDS[flag.kind].label}
          </Badge>
        </button>
      ))}
    </div>
  );
}
