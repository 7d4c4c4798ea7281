import { getDurationMs, getOverlapMs, type Span } from "@/lib/eval/span";
import { runInBatches, runInTransaction } from "@/lib/server/db/transaction";
import { readRequestBytes } from "@/lib/server/http/body";
import { InputError } from "@/lib/shared/errors";
import { decodeText } from "@/lib/shared/text/decode";
import type { TableRow } from "@/lib/shared/text/table";
import type { RatingLabel } from "@/lib/stats/rated-items";
import {
  LOCATED_LABEL_COLUMNS,
  MAX_IMPORT_BYTES,
  parseImportedLabel,
  parseLabelRows,
  parseRaterName,
  parseSpanCells,
  withLineNumber,
} from "../import-rows";
import { LABEL_COLUMNS, normalizeCell } from "../label-table";
import { MAX_SESSION_ITEMS } from "../plan";
import {
  insertCalibrationLabel,
  insertCalibrationSession,
  listSessionItems,
  requireCalibrationSession,
} from "../queries/sessions";
import { listCallsByName } from "../queries/sources";
import type { CalibrationTarget } from "../targets";
import { findMostOverlapping, getEnclosingSpan } from "../turn-candidates";
import type { CalibrationCandidate } from "../types";
import { EXTERNAL_VIEWER_ID } from "./export";
import { isReferenceFirst } from "./labeling";
import { loadCallCandidates } from "./population";
import { closeCalibrationSession, loadRaterNames, storeSessionItem } from "./sessions";

/**
 * The minimum overlap, as a fraction of the longer span. Below it, a transcript would be scored against other words.
 */
const MIN_TURN_OVERLAP_RATIO = 0.7;

interface ImportedLabel {
  line: number;
  itemId: string;
  rater: string;
  label: RatingLabel | null;
}

export async function readUploadedText(request: Request): Promise<string> {
  return decodeText(await readRequestBytes(request, MAX_IMPORT_BYTES));
}

/** Returns a function that resolves a row's `call_id` (the call's name) and `source` to a database id. */
export function createCallIdResolver(rows: TableRow<keyof typeof LOCATED_LABEL_COLUMNS>[]) {
  const names = [...new Set(rows.map(({ cells }) => cells.call_id))];
  const callsByName = Map.groupBy(listCallsByName(names), (call) => call.name);
  return ({ call_id, source }: (typeof rows)[number]["cells"]) => {
    const [call, duplicate] = (callsByName.get(call_id) ?? []).filter(
      (candidate) => !source || candidate.source === source,
    );
    if (!call) throw new InputError(`There is no call "${call_id}". Upload it first.`);
    if (duplicate) throw new InputError(`Several calls are named "${call_id}". Add a "source" column to say which.`);
    return call.id;
  };
}

/** Returns the number stored. Duplicate rows count once, and each rater's first spelling is used. */
function storeLabels(labels: ImportedLabel[]): number {
  const byRater = [...Map.groupBy(labels, ({ rater }) => normalizeCell(rater)).values()];
  const distinct = byRater.flatMap((group) =>
    [...Map.groupBy(group, ({ itemId }) => itemId).values()].flatMap(([first, ...duplicates]) => {
      const conflicting = duplicates.find(({ label }) => label !== first?.label);
      if (conflicting)
        throw new InputError(
          `Lines ${first?.line} and ${conflicting.line} give one clip two labels from ${conflicting.rater}. Keep one.`,
        );
      return first ? [{ ...first, rater: group[0]?.rater }] : [];
    }),
  );
  for (const { itemId, rater, label } of distinct) insertCalibrationLabel({ itemId, rater, label });
  return distinct.length;
}

/** Adds external raters' labels to an open session, atomically. */
export function importIntoSession(sessionId: number, text: string): number {
  const rows = parseLabelRows(text, LABEL_COLUMNS);
  return runInTransaction(() => {
    const { target, closedAt } = requireCalibrationSession(sessionId);
    if (closedAt !== null) throw new InputError(`Session ${sessionId} has closed, so it accepts no more labels.`, 409);
    const items = new Map(listSessionItems(sessionId).map((item) => [item.id, item]));
    const names = loadRaterNames();
    const ownRaters = new Set(
      [...items.values()].flatMap((item) => item.raters).map((id) => normalizeCell(names.get(id) ?? "")),
    );
    const parseRow = ({ line, cells }: (typeof rows)[number]) => {
      const item = items.get(cells.item.toLowerCase());
      if (!item) throw new InputError(`This session has no item "${cells.item}".`);
      if (ownRaters.has(normalizeCell(cells.rater)))
        throw new InputError(`${cells.rater} labels this session here. Use another name.`);
      const label = parseImportedLabel(target.task, cells.label, isReferenceFirst(item, EXTERNAL_VIEWER_ID));
      return { line, itemId: item.id, rater: parseRaterName(cells.rater), label };
    };
    return storeLabels(rows.map((row) => withLineNumber(row.line, () => parseRow(row))));
  });
}

const getJudgedSpan = (candidate: CalibrationCandidate) => candidate.focus ?? getEnclosingSpan(candidate.spans);

function isSameTurn(a: Span, b: Span): boolean {
  return getOverlapMs(a, b) >= MIN_TURN_OVERLAP_RATIO * Math.max(getDurationMs(a), getDurationMs(b));
}

/** Creates a closed session from labels located by call and time, each paired with the machine's answer there. */
export async function importAsSession(
  session: { name: string; target: CalibrationTarget; createdBy: string },
  text: string,
): Promise<number> {
  const { target } = session;
  const rows = parseLabelRows(text, { ...LOCATED_LABEL_COLUMNS, ch: { optional: true } });
  const resolveCallId = createCallIdResolver(rows);
  const candidates = new Map<number, ReturnType<typeof loadCallCandidates>>();
  const parseRow = ({ line, cells }: (typeof rows)[number]) => {
    const [callId, span] = [resolveCallId(cells), parseSpanCells(cells)];
    const inCall = candidates.get(callId) ?? loadCallCandidates(target, callId, "none");
    if (candidates.set(callId, inCall).size > MAX_SESSION_ITEMS)
      throw new InputError("A session can have 1,000 items at most.");
    const possible = inCall.filter(({ ch }) => !ch || !cells.ch || ch === normalizeCell(cells.ch));
    const candidate = findMostOverlapping(possible, getJudgedSpan, span);
    if (!candidate) throw new InputError(`${target.name} has no answer at that time in "${cells.call_id}".`);
    if (target.task === "type" && !isSameTurn(getJudgedSpan(candidate), span)) {
      const { start_ms, end_ms } = getJudgedSpan(candidate);
      throw new InputError(`A transcript must cover one whole turn. The nearest runs from ${start_ms} to ${end_ms}.`);
    }
    return { line, candidate, rater: parseRaterName(cells.rater), label: parseImportedLabel(target.task, cells.label) };
  };
  const labels: ReturnType<typeof parseRow>[] = [];
  await runInBatches(rows, (row) => labels.push(withLineNumber(row.line, () => parseRow(row))));

  const byItem = [...Map.groupBy(labels, ({ candidate }) => candidate)];
  if (byItem.length > MAX_SESSION_ITEMS) throw new InputError("A session can have 1,000 items at most.");
  const versions = [...new Set(byItem.map(([candidate]) => candidate.version))];
  return runInTransaction(() => {
    const version = versions.length === 1 ? versions[0] : null;
    const id = insertCalibrationSession({ ...session, version });
    storeLabels(
      byItem.flatMap(([candidate, group], position) => {
        const itemId = storeSessionItem(id, position, { ...candidate, stratum: "all", probability: 1, raters: [] });
        return group.map((label) => ({ ...label, itemId }));
      }),
    );
    closeCalibrationSession(id);
    return id;
  });
}
