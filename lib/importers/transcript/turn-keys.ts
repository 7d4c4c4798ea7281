import { isRecord } from "../fields";
import type { TurnField } from "../types";

const createKeyList = (keys: string) => keys.split(" ");

/** The usual names of each part of a turn, in `normalizeKey` form and in order of preference. */
export const TURN_KEYS: Record<TurnField, string[]> = {
  speaker: createKeyList(
    "speaker role speakerrole speakerlabel speakername ch who party author participant participantrole sender actor " +
      "side speakerid speakertag spk from channel channeltag track",
  ),
  text: createKeyList(
    "text transcript utterance message content words txt transcription msg said speech sentence line dialogue parts " +
      "body value punctuatedword word",
  ),
  start: createKeyList(
    "tms startms starttimems timems offsetms timestampms elapsedms beginoffsetmillis start starttime starts startsec " +
      "startsecs startseconds begin secondsfromstart timeincallsecs elapsed elapseds elapsedsec elapsedseconds time " +
      "timestamp offset offsets offsetsec offsetseconds ts t times timesec seconds at startedat createdat datetime",
  ),
  end: createKeyList("endms endtimems endoffsetmillis end endtime ends endsec endsecs endseconds stop endedat"),
};

/** Case and punctuation do not matter, nor does the object that a nested key such as "data.text" is in. */
export function normalizeKey(key: string): string {
  return key
    .replace(/^\w+\.(?=\w)/, "")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** Returns those of `keys` that are usual names for `field`, the preferred one first. */
export function findKeysByName(keys: string[], field: TurnField): string[] {
  const getRank = (key: string) => TURN_KEYS[field].indexOf(normalizeKey(key));
  return keys.filter((key) => getRank(key) >= 0).sort((a, b) => getRank(a) - getRank(b));
}

/** Whether a streaming recognizer marked `record` as a result that a later one replaces. */
export function isInterimRecord(record: unknown): boolean {
  if (!isRecord(record)) return false;
  return Object.entries(record).some(([key, value]) => {
    if (typeof value === "object") return false;
    const name = normalizeKey(key);
    if (/^(?:is)?final$/.test(name)) return /^false$/i.test(String(value));
    if (/^(?:is)?(?:partial|interim)$/.test(name)) return /^true$/i.test(String(value));
    return /^(?:transcript|message)?(?:type|event|kind|status)$/.test(name) && /partial|interim/i.test(String(value));
  });
}
