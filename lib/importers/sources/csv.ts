import { InputError } from "@/lib/shared/errors";
import { readHeaderlessTable, readMarkdownTables, readTable, SEPARATORS } from "@/lib/shared/text/table";
import type { TranscriptFormat } from "../transcript/build-log";
import { parseHeaderLines } from "../transcript/header";
import { getLabelForKey, isRoleLabel, type TurnRecord } from "../transcript/record-fields";
import { readRecords } from "../transcript/records";
import { findKeysByName, normalizeKey } from "../transcript/turn-keys";
import type { RawTranscript } from "../transcript/types";
import { type TranscriptMapping, TURN_FIELDS } from "../types";
import { splitLines } from "./labeled-text";

const MAX_HEADER_LINE_INDEX = 50;
const MAX_HEADING_LENGTH = 40;
const MAX_COLUMN_COUNT = 200;

export const markdownTableFormat: TranscriptFormat<string> = {
  format: "Markdown table",

  parse(text, mapping) {
    const table = readMarkdownTables(text).find(
      ({ headings, rows }) =>
        isTurnHeader(headings, mapping) || (hasRoleColumn(rows.map(({ cells }) => cells)) && headings.some(Boolean)),
    );
    if (!table) return null;
    const records = table.rows.map(({ line, cells }) => createRecord(table.headings, cells, line));
    return readTableRecords(records, splitLines(text).slice(0, table.line - 1), mapping);
  },
};

export const csvFormat: TranscriptFormat<string> = {
  format: "CSV transcript",

  parse(text, mapping) {
    const lines = text.split(/\r\n|\r|\n/, MAX_HEADER_LINE_INDEX);
    const headers = lines.flatMap((line, index) =>
      SEPARATORS.map((separator) => ({
        index,
        headings: line.split(separator, MAX_COLUMN_COUNT).map((cell) => cell.replaceAll('"', "").trim()),
      })),
    );
    const header = headers.find(({ headings }) => isTurnHeader(headings, mapping));
    if (!header) return null;
    // `readTable` refuses a repeated heading, which matters only if that column is used.
    const counts = Map.groupBy(header.headings, normalizeKey);
    const isTurnKey = (heading: string) => TURN_FIELDS.some((field) => findKeysByName([heading], field).length > 0);
    const headings = header.headings.filter(
      (heading) => normalizeKey(heading) && (isTurnKey(heading) || counts.get(normalizeKey(heading))?.length === 1),
    );
    const rows = readTable(text, Object.fromEntries(headings.map((heading) => [heading, {}])));
    const records = rows.map(({ line, cells }) => ({
      values: new Map(Object.entries(cells)),
      location: `Line ${line}`,
    }));
    return readTableRecords(records, lines.slice(0, header.index), mapping);
  },
};

/** A table with unfamiliar headings or none, recognized by a column of role labels. */
export const headerlessCsvFormat: TranscriptFormat<string> = {
  format: csvFormat.format,

  parse(text, mapping) {
    const rows = readHeaderlessTable(text);
    const [firstRow] = rows;
    if (!firstRow || !hasRoleColumn(rows.map(({ cells }) => cells))) return null;
    const hasHeader = !firstRow.cells.some(isRoleLabel);
    const headings = hasHeader ? firstRow.cells : firstRow.cells.map((_, index) => String(index + 1));
    return readTableRecords(
      rows.slice(Number(hasHeader)).map(({ line, cells }) => createRecord(headings, cells, line)),
      [],
      mapping,
    );
  },
};

function isTurnHeader(cells: string[], { fields = {} }: TranscriptMapping): boolean {
  const headings = cells.filter((cell) => cell.length <= MAX_HEADING_LENGTH && !/[:?!]|\.$/.test(cell));
  const keys = headings.map(normalizeKey);
  const [hasSpeaker, hasText, hasStart] = TURN_FIELDS.map(
    (field) => findKeysByName(headings, field).length > 0 || keys.includes(normalizeKey(fields[field] ?? "") || " "),
  );
  // A line of speech can hold two such words between commas, but is not made of them.
  const isAllHeadings = headings.length === cells.length;
  if (hasText)
    return Boolean(hasSpeaker || (isAllHeadings && (hasStart || keys.some((key) => /^(?:id|index|turn)$/.test(key)))));
  return (
    isAllHeadings &&
    ((hasSpeaker && hasStart) ||
      (new Set(headings.map(getLabelForKey).filter((label) => !label.includes("_") && isRoleLabel(label))).size === 2 &&
        headings.every((heading) => heading.split(" ").length <= 2)))
  );
}

/** Whether one column holds role labels that recur, unlike the keys of a two-column key-value table. */
function hasRoleColumn(rows: string[][]): boolean {
  const sample = rows.slice(0, MAX_HEADER_LINE_INDEX);
  return (sample[0] ?? []).slice(0, MAX_COLUMN_COUNT).some((_, index) => {
    const labels = sample.map((cells) => cells[index] ?? "").filter((cell) => !cell.includes(":") && isRoleLabel(cell));
    return labels.length * 2 > sample.length && new Set(labels).size < labels.length;
  });
}

function createRecord(headings: string[], cells: string[], line: number): TurnRecord {
  const values = new Map(headings.slice(0, MAX_COLUMN_COUNT).map((heading, index) => [heading, cells[index] ?? ""]));
  return { values, location: `Line ${line}` };
}

function readTableRecords(records: TurnRecord[], preamble: string[], mapping: TranscriptMapping): RawTranscript {
  const transcript = readRecords(records, mapping);
  const hasEmptyTextColumn = findKeysByName([...(records[0]?.values.keys() ?? ["text"])], "text").length > 0;
  if (transcript.turns.length === 0 && hasEmptyTextColumn)
    throw new InputError("The table has no row with anything in its text column.");
  return { ...transcript, header: [...transcript.header, ...parseHeaderLines(preamble)] };
}
