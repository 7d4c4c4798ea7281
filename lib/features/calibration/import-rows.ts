import { z } from "zod";
import type { Span } from "@/lib/eval/span";
import { InputError, isInputError } from "@/lib/shared/errors";
import { formatCount } from "@/lib/shared/format";
import { type ColumnSpec, readTable, type TableRow } from "@/lib/shared/text/table";
import type { RatingLabel } from "@/lib/stats/rated-items";
import { convertAnswerToLabel, TASK_LABELS } from "./answers";
import { LABEL_COLUMNS, normalizeCell, parseLabelCell } from "./label-table";
import type { LabelingTask } from "./types";

export const MAX_IMPORT_BYTES = 16 * 2 ** 20;

const MAX_IMPORT_ROWS = 20_000;

/** The columns of a label that is located by call and time span. */
export const LOCATED_LABEL_COLUMNS = {
  call_id: { aliases: ["call"] },
  source: { optional: true },
  start_ms: {},
  end_ms: {},
  rater: LABEL_COLUMNS.rater,
  label: LABEL_COLUMNS.label,
};

const YES_NO_ALIASES = new Map<RatingLabel, RatingLabel>([
  ...["y", "true", "confirmed", 1].map((word): [RatingLabel, RatingLabel] => [word, "yes"]),
  ...["n", "false", "rejected", 0].map((word): [RatingLabel, RatingLabel] => [word, "no"]),
]);

const CANT_TELL_ALIASES = ["unsure", "can't tell", "can’t tell", "cant tell", "cant_tell", "?"];

/** The rows that have a label, from a CSV file or from JSON Lines with the columns as keys. */
export function parseLabelRows<Column extends string>(text: string, columns: Record<Column | "label", ColumnSpec>) {
  const rows = text.trimStart().startsWith("{") ? parseJsonLines(text, columns) : readTable(text, columns);
  if (rows.length > MAX_IMPORT_ROWS)
    throw new InputError(
      `The file has ${formatCount(rows.length)} rows. The maximum is ${formatCount(MAX_IMPORT_ROWS)}.`,
    );
  const labeledRows = rows.filter(({ cells }) => cells.label !== "");
  if (labeledRows.length === 0) throw new InputError("The file has no labels under its header.");
  return labeledRows;
}

function parseJsonLines<Column extends string>(text: string, columns: Record<Column, ColumnSpec>): TableRow<Column>[] {
  return text.split(/\r\n|\r|\n/).flatMap((json, index) => {
    if (json.trim() === "") return [];
    return withLineNumber(index + 1, () => {
      const record = parseRecord(json);
      const cells = Object.entries<ColumnSpec>(columns).map(([name, { optional }]) => {
        const value = record[name];
        if (value === undefined && !optional) throw new InputError(`The key "${name}" is missing.`);
        if (value && typeof value === "object") throw new InputError(`"${name}" must be a string or a number.`);
        return [name, String(value ?? "").trim()];
      });
      return { line: index + 1, cells: Object.fromEntries(cells) };
    });
  });
}

function parseRecord(json: string): Record<string, unknown> {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(json));
  } catch {
    throw new InputError("Expected a JSON object. JSON Lines has one object on each line.");
  }
}

/** Runs `read`, and prefixes the message of any `InputError` with `line`. */
export function withLineNumber<Result>(line: number, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw isInputError(error) ? new InputError(`Line ${line}: ${error.message}`) : error;
  }
}

export function parseRaterName(cell: string): string {
  if (cell === "" || cell.length > 100)
    throw new InputError(`"rater" must have 1 to 100 characters, but has ${cell.length}.`);
  return cell;
}

export function parseSpanCells(cells: Record<keyof Span, string>): Span {
  const [start_ms, end_ms] = [cells.start_ms, cells.end_ms].map((cell) => {
    // "1,500" and "1.500" could each be milliseconds or seconds.
    if (!/^\d{1,9}(\.0)?$/.test(cell))
      throw new InputError(`"${cell}" is not a time in whole milliseconds, such as 1500.`);
    return Number(cell);
  }) as [number, number];
  if (end_ms < start_ms) throw new InputError(`end_ms (${end_ms}) is less than start_ms (${start_ms}).`);
  return { start_ms, end_ms };
}

/**
 * Parses `cell` into the stored label, or null for "can't tell". A pair's "a" and "b" are valid only for exported
 * clips, whose order is passed as `referenceFirst`.
 */
export function parseImportedLabel(task: LabelingTask, cell: string, referenceFirst?: boolean): RatingLabel | null {
  if (CANT_TELL_ALIASES.includes(normalizeCell(cell))) return null;
  if (task === "type") {
    if (cell.includes("•"))
      throw new InputError("This transcript has masked digits. Import the JSON Lines export instead.");
    return convertAnswerToLabel(task, cell, false);
  }
  const parsed = parseLabelCell(cell);
  if (parsed === null) return null;
  const label = (task === "yes-no" && YES_NO_ALIASES.get(parsed)) || parsed;
  if (TASK_LABELS[task].includes(label)) return label;
  if (referenceFirst !== undefined) return convertAnswerToLabel(task, label, referenceFirst);
  throw new InputError(`"${cell}" is not a label here. Use ${TASK_LABELS[task].join(", ")}.`);
}
