import type { Verdict } from "@/lib/eval/call-types";
import { FLAG_KIND_NAMES, FLAG_KINDS } from "@/lib/eval/flags";
import { listCallFlags } from "@/lib/features/calls/queries/flags";
import { labelChangeSchema, labelFlag } from "@/lib/features/review/label";
import { runInBatches } from "@/lib/server/db/transaction";
import { InputError } from "@/lib/shared/errors";
import {
  LOCATED_LABEL_COLUMNS,
  parseImportedLabel,
  parseLabelRows,
  parseRaterName,
  parseSpanCells,
  withLineNumber,
} from "../import-rows";
import { normalizeCell } from "../label-table";
import { findMostOverlapping } from "../turn-candidates";
import { createCallIdResolver } from "./import";

function parseVerdict(cell: string): Verdict {
  if (normalizeCell(cell) === "dismissed") return "dismissed";
  const answer = parseImportedLabel("yes-no", cell);
  return answer === null ? "unsure" : answer === "yes" ? "confirmed" : "rejected";
}

/** Imports verdicts for flags that have none. Skips a row that matches no flag, or whose flag has a verdict. */
export async function importVerdicts(text: string) {
  const rows = parseLabelRows(text, {
    ...LOCATED_LABEL_COLUMNS,
    kind: {},
    subject: { optional: true },
    note: { optional: true },
  });
  const resolveCallId = createCallIdResolver(rows);
  const parseRow = ({ line, cells }: (typeof rows)[number]) => {
    const kind = FLAG_KIND_NAMES.find((name) =>
      [name, normalizeCell(FLAG_KINDS[name].label)].includes(normalizeCell(cells.kind)),
    );
    if (!kind) throw new InputError(`"${cells.kind}" is not a kind of flag.`);
    const change = labelChangeSchema.parse({ verdict: parseVerdict(cells.label), note: cells.note || undefined });
    return {
      line,
      callId: resolveCallId(cells),
      kind,
      subject: cells.subject,
      span: parseSpanCells(cells),
      rater: parseRaterName(cells.rater),
      change,
    };
  };
  const verdicts = rows.map((row) => withLineNumber(row.line, () => parseRow(row)));

  const outcome = { imported: 0, already_judged: 0, unmatched_lines: [] as number[] };
  await runInBatches(verdicts, ({ line, callId, kind, subject, span, rater, change }) => {
    const candidates = listCallFlags(callId).filter(
      (flag) => flag.kind === kind && (!subject || flag.subject === subject),
    );
    const flag = findMostOverlapping(candidates, (candidate) => candidate, span);
    if (!flag) outcome.unmatched_lines.push(line);
    else if (flag.verdict) outcome.already_judged++;
    else {
      labelFlag(flag.id, change, { rater });
      outcome.imported++;
    }
  });
  return outcome;
}
