import { readLog } from "@/lib/importers/read-log";
import type { TranscriptMapping } from "@/lib/importers/types";

/** Imports text, or a value as JSON. */
export const importLog = (content: unknown, mapping?: TranscriptMapping) =>
  readLog(
    Buffer.isBuffer(content) ? content : Buffer.from(typeof content === "string" ? content : JSON.stringify(content)),
    "x.log",
    mapping,
  );

export const importEvents = (content: unknown, mapping?: TranscriptMapping) => importLog(content, mapping).log.events;

/** Each line as "ch: text". */
export const importLines = (content: unknown, mapping?: TranscriptMapping) =>
  importEvents(content, mapping).flatMap((event) =>
    event.src === "tool" ? [] : `${event.ch}: ${"text" in event ? event.text : event.generated}`,
  );
