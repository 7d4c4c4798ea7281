import { getErrorMessage, InputError } from "@/lib/shared/errors";
import { checkCount, MAX_JSON_DEPTH } from "./limits";

/** Whether `text` starts as an object, or a list of objects, lists or strings. False for "[00:03] Agent: ...". */
export function isLikelyJson(text: string): boolean {
  return /^\s*(\{(?![\w :.]{1,40}\})|\[\s*[{[\]"])/.test(text);
}

/** Parses JSON within the limits. Several documents in a row, as in JSON Lines, become a list. */
export function parseJson(text: string): unknown {
  const documents = splitDocuments(text);
  const values = documents.map((document, index): unknown => {
    try {
      return JSON.parse(document);
    } catch (error) {
      const subject = documents.length > 1 ? `Record ${index + 1}` : "It";
      const cause = getErrorMessage(error).replace(/\s+/g, " ").replace(" is not valid JSON", "");
      throw new InputError(`${subject} is not valid JSON: ${cause}.`);
    }
  });
  return values.length === 1 ? values[0] : values;
}

/** Parses `value` if it is a string that holds a JSON object or array, and otherwise returns it unchanged. */
export function parseEmbeddedJson(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*[{[]/.test(value)) return value;
  try {
    return parseJson(value);
  } catch {
    return value;
  }
}

/**
 * Checks the depth and value limits without allocating per value, so that an oversized file is rejected before
 * parsing.
 */
function splitDocuments(text: string): string[] {
  const documents: string[] = [];
  let start = 0;
  let depth = 0;
  let values = 0;
  for (let offset = 0; offset < text.length; offset++) {
    const character = text[offset];
    if (character === '"') {
      for (offset++; offset < text.length && text[offset] !== '"'; offset++) if (text[offset] === "\\") offset++;
    } else if (character === "}" || character === "]") {
      if (--depth > 0) continue;
      documents.push(text.slice(start, offset + 1));
      start = offset + 1;
      if (depth < 0) break;
    } else if (character === "{" || character === "[" || character === ",") {
      if (character !== "," && ++depth > MAX_JSON_DEPTH) {
        throw new InputError(`The JSON is nested deeper than the limit of ${MAX_JSON_DEPTH} levels.`);
      }
      checkCount(++values, "JSON values");
    }
  }
  const rest = text.slice(start);
  return rest.trim() || documents.length === 0 ? [...documents, rest] : documents;
}
