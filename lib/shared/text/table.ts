import Papa from "papaparse";
import { InputError } from "../errors";

export interface ColumnSpec {
  /** Other headings that mean this column. Case, spaces and punctuation never matter. */
  aliases?: readonly string[];
  /** When the file lacks it, its cells read as "". */
  optional?: boolean;
}

export interface TableRow<Column extends string> {
  /** Where the row starts in the file, from 1, for messages. */
  line: number;
  cells: Record<Column, string>;
}

export const SEPARATORS = [",", ";", "\t", "|"];
/** Titles and notes above the header are skipped, up to this many lines. */
const MAX_HEADER_LINE = 50;

const normalizeHeading = (heading: string) => heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/**
 * Returns the trimmed cells of the columns in `specs`. The separator is the one that yields a header with those
 * columns.
 */
export function readTable<Column extends string>(text: string, specs: Record<Column, ColumnSpec>): TableRow<Column>[] {
  const rows: TableRow<Column>[] = [];
  visitTableRows(text, specs, (row) => rows.push(row));
  return rows;
}

/** Passes the rows of `readTable` to `visit` one at a time, for a file too large to hold as objects. */
export function visitTableRows<Column extends string>(
  text: string,
  specs: Record<Column, ColumnSpec>,
  visit: (row: TableRow<Column>) => void,
): void {
  const columns = (Object.entries(specs) as [Column, ColumnSpec][]).map(([name, spec]) => ({
    name,
    required: !spec.optional,
    keys: [name, ...(spec.aliases ?? [])].map(normalizeHeading),
  }));
  const normalizedText = text.replace(/\r\n?/g, "\n");
  const { line: headerLine, offset, separator, keys, positions } = findHeader(normalizedText, columns);
  // A space before an opening quote would make the quote part of the value.
  const body = normalizedText.slice(offset).replace(new RegExp(`([${separator}]) +"(?!")`, "g"), '$1"');
  const hasQuotes = body.includes('"');
  const headings =
    normalizedText
      .slice(0, offset - 1)
      .split("\n")
      .at(-1)
      ?.split(separator) ?? [];

  let nextLine = headerLine + 1;
  const step = ({ data: record, errors: [error] }: Papa.ParseStepResult<string[]>) => {
    const line = nextLine;
    nextLine += hasQuotes ? record.join().split("\n").length : 1;
    if (error) throw new InputError(`Line ${line} is not valid CSV. ${error.message}.`);
    const lastFilled = record.findLastIndex((cell) => cell.trim() !== "");
    if (lastFilled >= headings.length) {
      throw new InputError(
        `Line ${line} has more cells than the header. Put quotes around any value that holds "${separator}".`,
      );
    }
    // Concatenated files repeat their header.
    if (
      lastFilled < 0 ||
      headings.every(
        (heading, position) =>
          heading.includes(record[position]?.trim() ?? "") &&
          normalizeHeading(record[position] ?? "") === keys[position],
      )
    )
      return;
    const cells = {} as Record<Column, string>;
    for (const [position, { name }] of columns.entries()) cells[name] = record[positions[position] ?? -1]?.trim() ?? "";
    visit({ line, cells });
  };
  Papa.parse<string[]>(body, { delimiter: separator, newline: "\n", step });
}

function findHeader(text: string, columns: { name: string; required: boolean; keys: string[] }[]) {
  const lines = text.split("\n", MAX_HEADER_LINE);
  const candidates = lines.flatMap((line, index) =>
    SEPARATORS.map((separator) => {
      const keys = line.split(separator).map(normalizeHeading);
      const positions = columns.map((column) => keys.indexOf(column.keys.find((key) => keys.includes(key)) ?? "?"));
      const missing = columns.filter((column, position) => column.required && positions[position] === -1);
      return {
        line: index + 1,
        separator,
        keys,
        positions,
        missing,
        found: positions.filter((position) => position >= 0).length,
      };
    }),
  );
  const [best] = candidates.sort((a, b) => a.missing.length - b.missing.length || b.found - a.found);
  if (!best || text.trim() === "") throw new InputError("The file is empty.");
  if (best.missing.length > 0) {
    const formatNames = (subset: typeof columns) => subset.map(({ name }) => name).join(", ");
    const required = columns.filter((column) => column.required);
    throw new InputError(
      `The file needs a header row with the columns ${formatNames(required)}. Missing: ${formatNames(best.missing)}.`,
    );
  }
  const repeated = best.positions.find(
    (position) => position >= 0 && best.keys.lastIndexOf(best.keys[position] ?? "") !== position,
  );
  if (repeated !== undefined) {
    throw new InputError(
      `The header on line ${best.line} has two "${best.keys[repeated]}" columns. Remove or rename one.`,
    );
  }
  return { ...best, offset: lines.slice(0, best.line).join("\n").length + 1 };
}

export interface PositionalRow {
  /** From 1. */
  line: number;
  cells: string[];
}

/** Returns the rows of a comma- or semicolon-separated file, or none unless all have the same number of cells. */
export function readHeaderlessTable(text: string): PositionalRow[] {
  for (const delimiter of [",", ";"]) {
    const { data, errors } = Papa.parse<string[]>(text, { delimiter });
    const rows = data
      .map((cells, index) => ({ line: index + 1, cells: cells.map((cell) => cell.trim()) }))
      .filter(({ cells }) => cells.some(Boolean));
    const cellCount = rows[0]?.cells.length ?? 0;
    if (errors.length === 0 && cellCount > 1 && rows.every(({ cells }) => cells.length === cellCount)) return rows;
  }
  return [];
}

export interface MarkdownTable {
  /** The line of the headings, from 1. */
  line: number;
  headings: string[];
  rows: PositionalRow[];
}

/** Returns the pipe tables of a Markdown document. Unlike in CSV, quotes in them are ordinary characters. */
export function readMarkdownTables(text: string): MarkdownTable[] {
  const splitCells = (line: string) =>
    line
      .replace(/^\||\|$/g, "")
      .split(/(?<!\\)\|/)
      .map((cell) => cell.trim().replaceAll("\\|", "|"));
  const lines = text
    .split(/\r\n|\r|\n/)
    .map((line) => line.trim())
    .map((content, index) => ({ content, line: index + 1 }))
    .filter(({ content }) => content !== "");
  const isDelimiterRow = (content = "") => content.includes("|") && content.includes("-") && /^[ |:-]+$/.test(content);
  const tables: MarkdownTable[] = [];
  let table: MarkdownTable | undefined;
  for (const [index, { content, line }] of lines.entries()) {
    if (!content.includes("|")) table = undefined;
    else if (isDelimiterRow(content)) continue;
    else if (isDelimiterRow(lines[index + 1]?.content)) {
      table = { line, headings: splitCells(content).map((heading) => heading.replaceAll("*", "")), rows: [] };
      tables.push(table);
    } else table?.rows.push({ line, cells: splitCells(content) });
  }
  return tables;
}
