import { InputError } from "@/lib/shared/errors";
import { NON_SPEECH_LABEL, quoteNames } from "../speakers";
import type { TranscriptMapping } from "../types";
import { CALL_ID_KEYS } from "./header";
import { classifyLabel, normalizeLabel, splitWords } from "./labels";
import {
  type FieldSelection,
  getLabelForKey,
  isEventTypeKey,
  isRoleLabel,
  selectFields,
  type TurnRecord,
} from "./record-fields";
import { MAX_SAMPLE_LENGTH } from "./roles";
import { findKeysByName, isInterimRecord } from "./turn-keys";
import type { HeaderField, RawTranscript, RawTurn } from "./types";

const NON_SPEECH_EVENT = /tool|function|error|debug|metric|status|state|thought|thinking|reasoning|prompt|dtmf|^log$/i;
const MAX_PREVIEW_KEYS = 50;

/** Reads turns from the rows of a table or the records of a JSON list. There are none if no key holds the text. */
export function readRecords(records: TurnRecord[], mapping: TranscriptMapping): RawTranscript {
  const selection = selectFields(records, mapping);
  const { selected, columns, labelKeys, isInferred } = selection;
  const speechRecords = selectSpeechRecords(records, selection);
  const turns = speechRecords.flatMap((record) =>
    labelKeys.length > 0 ? readPairedTurns(record, selection) : readTurn(record, selection),
  );
  const firstIndex = speechRecords[0] ? records.indexOf(speechRecords[0]) : 0;
  const available = [...columns.keys()].slice(0, MAX_PREVIEW_KEYS).map((key) => ({
    key,
    // From speech only: other records hold prompts.
    sample:
      speechRecords
        .find(({ values }) => values.get(key) && !NON_SPEECH_LABEL.test(values.get(selected.speaker ?? "") ?? ""))
        ?.values.get(key)
        ?.slice(0, MAX_SAMPLE_LENGTH) ?? "",
  }));
  return {
    turns,
    header: [
      ...readCallId(speechRecords, [...columns.keys()]),
      ...records.slice(0, firstIndex).flatMap(({ values }) => [...values]),
    ],
    fields: { selected, available, isInferred },
    caveats: isInferred
      ? [
          `The speaker was read from "${selected.speaker}" and the text from "${selected.text}", judging by their values.`,
        ]
      : [],
  };
}

/** Removes interim results, and the other events that share a list with the turns. */
function selectSpeechRecords(records: TurnRecord[], { selected, columns, labelKeys }: FieldSelection): TurnRecord[] {
  const finalRecords = records.filter(({ values }) => !isInterimRecord(Object.fromEntries(values)));
  if (labelKeys.length > 0) return finalRecords.filter(({ values }) => labelKeys.some((key) => values.has(key)));
  const { speaker: speakerKey, text: textKey } = selected;
  if (textKey === undefined) return records;

  const typeKeys = [...columns.keys()].filter(isEventTypeKey);
  const getType = ({ values }: TurnRecord) => typeKeys.map((key) => values.get(key) ?? "").join("");
  const hasSpeaker = ({ values }: TurnRecord) => {
    if (speakerKey === undefined) return true;
    const label = values.get(speakerKey);
    return isEventTypeKey(speakerKey) ? isRoleLabel(label ?? "") : label !== undefined;
  };
  const candidates = (finalRecords.some(({ values }) => values.get(textKey)) ? finalRecords : records).filter(
    (record) => !NON_SPEECH_EVENT.test(getType(record)),
  );
  const turnTypes = new Set(
    candidates.filter((record) => hasSpeaker(record) && record.values.has(textKey)).map(getType),
  );
  return candidates.filter((record) => {
    if (!hasSpeaker(record))
      return turnTypes.has(getType(record)) && record.values.has(textKey) && !record.values.has("level");
    return turnTypes.has(getType(record)) || findKeysByName([...record.values.keys()], "text").length > 0;
  });
}

function readTurn({ values, location }: TurnRecord, { selected }: FieldSelection): RawTurn[] {
  if (selected.text === undefined) return [];
  const keys = [...values.keys()];
  const rawLabel = selected.speaker === undefined ? undefined : values.get(selected.speaker);
  // An empty cell is an error. A diarizer leaves out the key for speech that it could not attribute.
  const label = rawLabel === undefined ? selected.speaker && "(no speaker)" : normalizeLabel(rawLabel) || undefined;
  const text = values.get(selected.text) ?? values.get(findKeysByName(keys, "text")[0] ?? "");
  if (text === undefined) {
    if (classifyLabel(label ?? "").kind === "annotation" || keys.some((key) => /tool|function/i.test(key))) return [];
    throw new InputError(`${location} has no "${selected.text}" field. Its fields are ${quoteNames(keys)}.`);
  }
  if (text === "") return [];
  return [
    {
      label,
      text,
      location,
      ...readTimes(values, selected),
      interrupted: values.get("interrupted")?.toLowerCase() === "true",
    },
  ];
}

/** A record's timestamp is that of its first turn. */
function readPairedTurns({ values, location }: TurnRecord, { selected, labelKeys }: FieldSelection): RawTurn[] {
  return [...values]
    .filter(([key, text]) => labelKeys.includes(key) && text.trim() !== "")
    .map(([key, text], index) => ({
      label: getLabelForKey(key),
      text,
      location,
      start: index === 0 ? readTimes(values, selected).start : undefined,
    }));
}

function readTimes(values: Map<string, string>, { start, end }: FieldSelection["selected"]) {
  return {
    start: start === undefined ? undefined : values.get(start),
    end: end === undefined ? undefined : values.get(end),
  };
}

function readCallId(records: TurnRecord[], keys: string[]): HeaderField[] {
  const key = CALL_ID_KEYS.flatMap((pattern) => keys.filter((name) => pattern.test(splitWords(name).join(" "))))[0];
  if (key === undefined) return [];
  const ids = new Set(records.flatMap(({ values }) => values.get(key)?.trim() || []));
  if (ids.size > 1) throw new InputError(`The file holds ${ids.size} calls. Save each in a file of its own.`);
  return [...ids].map((id) => [key, id]);
}
