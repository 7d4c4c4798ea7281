import { type TranscriptMapping, TURN_FIELDS, type TurnField } from "../types";
import { classifyLabel, normalizeLabel } from "./labels";
import { parseTimestamp } from "./timestamps";
import { findKeysByName, normalizeKey } from "./turn-keys";

/** A table's row or a flattened JSON record. */
export interface TurnRecord {
  values: Map<string, string>;
  /** For messages, such as "Line 4" or "turns[3]". */
  location: string;
}

export interface FieldSelection {
  selected: Partial<Record<TurnField, string>>;
  /** The non-empty values of each key. */
  columns: Map<string, string[]>;
  /** Keys that are themselves speaker labels, as in `{ agent: "…", patient: "…" }`. */
  labelKeys: string[];
  /** Whether the text key was chosen by its values, or the speaker key by its few distinct values. */
  isInferred: boolean;
}

const MAX_SAMPLED_VALUES = 200;
const MAX_SPEAKER_COUNT = 4;

export const isEventTypeKey = (key = "") => /^(?:type|event|eventtype|kind)$/.test(normalizeKey(key));

function getFraction(values: string[], predicate: (value: string) => unknown): number {
  const sample = values.slice(0, MAX_SAMPLED_VALUES);
  return sample.filter(predicate).length / Math.max(1, sample.length);
}

export const isRoleLabel = (value: string) =>
  value.length <= 40 && !/[.?!]$/.test(value) && classifyLabel(normalizeLabel(value)).kind === "role";
export const isProse = (value: string) => /\p{L}[,.?!]? \p{L}|\p{L}[.?!]$/u.test(value.slice(0, 200));
const isTimestamp = (value: string) =>
  /^[\d:.[\]T Z+s-]{1,40}$/.test(value) && /^\[?\d{1,4}[-:.]|^\d{1,13}s?$/.test(value) && parseTimestamp(value);

/** Chooses the key for each part of a turn: from `mapping`, else by its name, else by its values. */
export function selectFields(records: TurnRecord[], mapping: TranscriptMapping): FieldSelection {
  const columns = new Map<string, string[]>();
  for (const { values } of records) {
    for (const [key, value] of values) {
      const column = columns.getOrInsert(key, []);
      if (value.trim() !== "") column.push(value);
    }
  }
  const keys = [...columns.keys()];
  const getValues = (key: string) => columns.get(key) ?? [];
  const hasRoles = (key: string) => getValues(key).slice(0, MAX_SAMPLED_VALUES).some(isRoleLabel);
  const selected: FieldSelection["selected"] = {};
  for (const field of TURN_FIELDS) {
    const name = mapping.fields?.[field];
    const key =
      name === undefined
        ? undefined
        : (keys.find((key) => key === name) ?? keys.find((key) => normalizeKey(key) === normalizeKey(name)));
    if (key !== undefined) selected[field] = key;
  }
  const getUnusedKeys = () => keys.filter((key) => getValues(key).length > 0 && !Object.values(selected).includes(key));
  const select = (field: TurnField, key: string | undefined) => {
    if (key !== undefined) selected[field] ??= key;
  };

  const speakerKeys = findKeysByName(getUnusedKeys(), "speaker");
  const textKeys = findKeysByName(getUnusedKeys(), "text");
  // Other records may share the list, so the text key is the one that occurs beside a speaker most often.
  const countTurns = (key: string) =>
    records.filter(({ values }) => values.get(key) && speakerKeys.some((name) => values.get(name))).length;
  const turnCounts = new Map(
    textKeys.map((key) => [key, /\p{L}/u.test(getValues(key).join("")) ? countTurns(key) : -1]),
  );
  select("text", textKeys.toSorted((a, b) => (turnCounts.get(b) ?? 0) - (turnCounts.get(a) ?? 0))[0]);
  select("speaker", speakerKeys.find(hasRoles));
  select(
    "speaker",
    getUnusedKeys().find(
      (key) =>
        getFraction(getValues(key), isRoleLabel) > 0.4 &&
        new Set(getValues(key).filter(isRoleLabel)).size > Number(speakerKeys.length > 0 || !/^\d$/.test(key)),
    ),
  );
  select("speaker", speakerKeys[0]);
  select(
    "speaker",
    getUnusedKeys().find((key) => isEventTypeKey(key) && hasRoles(key)),
  );
  for (const field of ["start", "end"] as const) select(field, findKeysByName(getUnusedKeys(), field)[0]);

  const labelKeys = selected.speaker
    ? []
    : keys.filter((key) => isRoleLabel(getLabelForKey(key)) && getValues(key).some((value) => /\p{L}/u.test(value)));
  if (labelKeys.length >= 2 && labelKeys.some((key) => getValues(key).some(isProse))) {
    return { selected: { start: selected.start, end: selected.end }, columns, labelKeys, isInferred: false };
  }

  const namedFieldCount = Object.keys(selected).length;
  select(
    "speaker",
    getUnusedKeys().find((key) => isAlternating(getValues(key))),
  );
  const proseKeys = getUnusedKeys().filter((key) => getFraction(getValues(key), isProse) >= 0.5);
  if (selected.speaker && proseKeys.length === 1) select("text", proseKeys[0]);
  const isPositional = keys.every((key) => /^\d+$/.test(key));
  const isInferred = !isPositional && Object.keys(selected).length > namedFieldCount;
  if (isPositional) {
    const isCounter = (key: string) =>
      getValues(key).every((value, index, values) => Number(value) === Number(values[0]) + index);
    const [startKey, endKey] = getUnusedKeys().filter((key) => getValues(key).every(isTimestamp) && !isCounter(key));
    select("start", startKey);
    select("end", endKey);
  }
  return { selected, columns, labelKeys: [], isInferred };
}

/** "agent_text", "Agent text" and "agentText" label the agent. */
export function getLabelForKey(key: string): string {
  return normalizeLabel(key.replace(/(\p{Ll})(\p{Lu})/gu, "$1_$2").replaceAll(" ", "_"));
}

/** Whether `values` are a few short labels that take turns. */
function isAlternating(values: string[]): boolean {
  const labels = new Set(values);
  const changeCount = values.filter((value, index) => index > 0 && value !== values[index - 1]).length;
  const areLabels = labels.values().every((label) => label.length <= 30 && !/[.?!]$|^(?:true|false)$/.test(label));
  return labels.size <= Math.min(MAX_SPEAKER_COUNT, values.length - 2) && changeCount * 2 >= values.length && areLabels;
}
