import type { LogEventOf } from "../call-log";
import { normalizeText } from "./normalize";
import { MAX_ARGUMENT_DEPTH_LEVELS, MIN_PARTIAL_MATCH_CHARACTERS } from "./parameters";
import { MONTHS } from "./phrases/date";
import type { Entity } from "./types";

type ToolCall = LogEventOf<"tool">;

export interface ToolUse<Tool extends ToolCall = ToolCall> {
  tool: Tool;
  /** Such as "patient.phones[0]". */
  path: string;
  value: string | number;
  /** The entity is only a part of the argument, as when a phone number is said over several turns. */
  partial: boolean;
}

/** The tool arguments that contain the value of `entity`, in any format. */
export function findToolUses<Tool extends ToolCall>(
  entity: Pick<Entity, "kind" | "value">,
  tools: readonly Tool[],
): ToolUse<Tool>[] {
  return tools.flatMap((tool) =>
    listArgumentLeaves(tool.args, "", 0).flatMap(({ path, value }) => {
      const use = matchArgument(entity, String(value), path);
      return use ? [{ tool, path, value, partial: use === "part" }] : [];
    }),
  );
}

function listArgumentLeaves(value: unknown, path: string, depth: number): { path: string; value: string | number }[] {
  if (typeof value === "string" || typeof value === "number") return [{ path, value }];
  if (typeof value !== "object" || value === null || depth > MAX_ARGUMENT_DEPTH_LEVELS) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    listArgumentLeaves(inner, Array.isArray(value) ? `${path}[${key}]` : path ? `${path}.${key}` : key, depth + 1),
  );
}

function matchArgument(
  { kind, value }: Pick<Entity, "kind" | "value">,
  argument: string,
  path: string,
): "whole" | "part" | null {
  // The "T" of a timestamp would read as a letter in a code.
  const { tokens, entities } = normalizeText(argument.replace(/(?<=\d{4}-\d\d-\d\d)T(\d\d:\d\d)\S*/, " $1"));
  if (entities.some((other) => other.value === value))
    return entities.length === 1 || kind === "date" || kind === "time" ? "whole" : "part";
  const values = entities.map((other) => other.value);
  if (kind === "date") return values.some((argumentValue) => isMatchingDate(argumentValue, value)) ? "whole" : null;
  if (kind === "time")
    return values.some(
      (argumentValue) => argumentValue.startsWith(`${value} `) || value.startsWith(`${argumentValue} `),
    )
      ? "whole"
      : null;
  if (kind === "amount" || kind === "dose" || kind === "quantity") {
    const number = Number.parseFloat(value) / (value.endsWith(" cents") && !/cent/i.test(path) ? 100 : 1);
    const argumentValue = Number(argument.replaceAll(",", "") || Number.NaN);
    // Payment systems count in cents.
    return argumentValue === number || (kind === "amount" && argumentValue === Math.round(number * 100))
      ? "whole"
      : null;
  }

  const toAlphanumeric = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const expected = toAlphanumeric(value);
  const forms = [toAlphanumeric(argument), toAlphanumeric(tokens.map(({ text }) => text).join(""))];
  if (kind === "number" && /[.-]/.test(value + argument)) return Number(value) === Number(argument) ? "whole" : null;
  if (forms.includes(expected)) return "whole";
  if (kind === "name" || kind === "proper-noun" || kind === "key-term") {
    const argumentValue = tokens.map(({ text }) => text).join(" ");
    // A full name may be split over two arguments, or sit inside a longer one.
    if (argumentValue.length > 1 && ` ${value} `.includes(` ${argumentValue} `)) return "whole";
    return ` ${argumentValue} `.includes(` ${value} `) ? "part" : null;
  }
  return expected.length >= MIN_PARTIAL_MATCH_CHARACTERS && forms.some((form) => form.includes(expected))
    ? "part"
    : null;
}

/** Whether `fullDate`, such as "june 3 2026", matches `spokenDate`, which may lack the year or be only a weekday. */
function isMatchingDate(fullDate: string, spokenDate: string): boolean {
  if (`${fullDate} `.startsWith(`${spokenDate} `)) return true;
  const [month = "", day, year] = fullDate.split(" ");
  if (!MONTHS.includes(month) || !year) return false;
  const date = new Date(Date.UTC(Number(year), MONTHS.indexOf(month), Number(day)));
  return spokenDate.endsWith(date.toLocaleDateString("en-US", { weekday: "long", timeZone: "UTC" }).toLowerCase());
}
