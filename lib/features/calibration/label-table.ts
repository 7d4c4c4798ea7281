import { InputError } from "@/lib/shared/errors";
import { formatCount } from "@/lib/shared/format";
import { visitTableRows } from "@/lib/shared/text/table";
import type { RatingLabel } from "@/lib/stats/rated-items";
import type { LabeledItem } from "./agreement-metrics";

export const MAX_LABEL_FILE_BYTES = 64 * 1024 * 1024;

const MAX_CATEGORIES = 1000;

export const LABEL_COLUMNS = {
  item: { aliases: ["item id", "clip", "clip id"] },
  rater: { aliases: ["rater id", "annotator", "coder", "reviewer"] },
  label: { aliases: ["rating", "answer"] },
};

const SESSION_COLUMNS = {
  sampling_weight: { optional: true },
  machine_label: { optional: true },
  settled_label: { optional: true },
};

/** How R, pandas, SQL and spreadsheets write an empty cell. "n/a" is excluded, since raters use it as an answer. */
const MISSING_VALUES = new Set(["", "NA", "NaN", "nan", "NULL", "#N/A"]);

/** Normalizes case, whitespace and a trailing period, so that labels and rater names compare equal. */
export function normalizeCell(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .replace(/(?<=[^.])\.$/, "");
}

/** "Yes" is "yes", and "4.0" and "4,0" are 4. Null is a missing label. */
export function parseLabelCell(cell: string): RatingLabel | null {
  if (MISSING_VALUES.has(cell)) return null;
  const text = normalizeCell(cell);
  // "1,000" could be one or a thousand, so it stays a word.
  return /^[+-]?\d{1,15}(\.\d+|,\d{1,2})?(e[+-]?\d{1,2})?$/.test(text) ? Number(text.replace(",", ".")) + 0 : text;
}

export interface LabelTable {
  items: LabeledItem[];
  /** Rows whose label is empty. */
  missing: number;
  /** Rows that repeat an earlier one, and count once. */
  repeated: number;
  /** The distinct labels. */
  categories: RatingLabel[];
}

/** Parses a CSV with one label per row. The labels of the rater named `judge` become the machine's answers. */
export function parseLabelTable(text: string, judge?: string): LabelTable {
  const items = new Map<string, LabeledItem>();
  const table = { missing: 0, repeated: 0 };
  const categories = new Set<RatingLabel>();
  const judgeName = judge === undefined ? undefined : normalizeCell(judge);
  const parseRater = cacheByCell(normalizeCell);
  const parseLabel = cacheByCell(parseLabelCell);

  visitTableRows(text, { ...LABEL_COLUMNS, ...SESSION_COLUMNS }, ({ line, cells }) => {
    const label = parseLabel(cells.label);
    if (label === null) {
      table.missing++;
      return;
    }
    const rater = parseRater(cells.rater);
    if (cells.item === "" || rater === "") {
      throw new InputError(
        `Line ${line} has a label but no ${rater === "" ? "rater" : "item"}. Fill it in on every row.`,
      );
    }
    if (categories.add(label).size > MAX_CATEGORIES) {
      throw new InputError(
        `There are over ${formatCount(MAX_CATEGORIES)} different labels. Is "label" the right column?`,
      );
    }
    const known = items.get(cells.item);
    const item: LabeledItem = known ?? {
      labels: new Map(),
      weight: parseWeight(cells.sampling_weight, line),
    };
    if (!known) items.set(cells.item, item);
    item.consensus ??= parseLabel(cells.settled_label);
    if (judgeName === undefined) item.machine ??= parseLabel(cells.machine_label);

    const earlier = rater === judgeName ? item.machine : item.labels.get(rater);
    if (earlier === label) table.repeated++;
    else if (earlier !== undefined) {
      throw new InputError(
        `Line ${line}: ${cells.rater} labels item ${cells.item} "${label}", but "${earlier}" on an earlier line. Keep one.`,
      );
    } else if (rater === judgeName) item.machine = label;
    else item.labels.set(rater, label);
  });

  if (items.size === 0) throw new InputError("The file has no labels under its header.");
  if (judge !== undefined && ![...items.values()].some((item) => item.machine !== undefined)) {
    throw new InputError(`No row has the rater "${judge}".`);
  }
  return { ...table, items: [...items.values()], categories: [...categories] };
}

function parseWeight(cell: string, line: number): number {
  const weight = cell === "" ? 1 : Number(cell.replace(",", "."));
  if (weight > 0 && weight < 1e15) return weight;
  throw new InputError(`Line ${line}: the sampling weight "${cell}" must be a number above 0.`);
}

/** Caches `read` by cell, since a large file has few distinct raters and labels. */
function cacheByCell<Result>(read: (cell: string) => Result): (cell: string) => Result {
  const known = new Map<string, Result>();
  return (cell) => {
    const cached = known.get(cell);
    if (cached !== undefined) return cached;
    const result = read(cell);
    known.set(cell, result);
    return result;
  };
}
