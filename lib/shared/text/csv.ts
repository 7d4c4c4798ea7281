import { stringify } from "csv-stringify/sync";
import { maskLongNumbers } from "./mask";

export type CsvCell = string | number | boolean | null | undefined;

/**
 * CSV that is safe to open in a spreadsheet: no cell runs as a formula, and long numbers in text are masked.
 * Pass measurements as numbers, which are written as they are. Columns named in `unmasked` hold ids.
 */
export function toCsv(
  header: readonly string[],
  rows: readonly (readonly CsvCell[])[],
  { unmasked = [] }: { unmasked?: readonly string[] } = {},
): string {
  const isMaskedByColumn = header.map((name) => !unmasked.includes(name));
  const maskedRows = rows.map((row) =>
    row.map((cell, index) => (typeof cell === "string" && isMaskedByColumn[index] ? maskLongNumbers(cell) : cell)),
  );
  return stringify([header, ...maskedRows], {
    // Without a byte order mark, Excel decodes the file as Windows-1252.
    bom: true,
    record_delimiter: "windows",
    quoted_match: /[\r\n;]/,
    escape_formulas: true,
    cast: { boolean: String, number: (value) => ({ value: String(value), escape_formulas: false }) },
  });
}
