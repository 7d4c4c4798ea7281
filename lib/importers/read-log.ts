import { stripVTControlCharacters } from "node:util";
import { InputError, isInputError } from "@/lib/shared/errors";
import { formatCount } from "@/lib/shared/format";
import { decodeText } from "@/lib/shared/text/decode";
import { hasKeys } from "./fields";
import { isLikelyJson, parseJson } from "./json";
import { checkCount, checkLogSize } from "./limits";
import { normalizeLog } from "./normalize-log";
import { adkImporter } from "./sources/adk";
import { csvFormat, headerlessCsvFormat, markdownTableFormat } from "./sources/csv";
import { deepgramImporter } from "./sources/deepgram";
import { elevenLabsImporter } from "./sources/elevenlabs";
import { genericJsonFormat } from "./sources/generic-json";
import { labeledTextFormat } from "./sources/labeled-text";
import { liveKitImporter } from "./sources/livekit";
import { nativeImporter } from "./sources/native";
import { openAiRealtimeImporter } from "./sources/openai-realtime";
import { pipecatImporter } from "./sources/pipecat";
import { retellImporter } from "./sources/retell";
import { srtFormat, webVttFormat } from "./sources/subtitles";
import { vapiImporter } from "./sources/vapi";
import { vconImporter } from "./sources/vcon";
import { SPEAKER_ADVICE } from "./speakers";
import { buildTranscriptLog, type TranscriptFormat } from "./transcript/build-log";
import type { RawTranscript } from "./transcript/types";
import type { ImportedLog, Importer, TranscriptMapping } from "./types";

// Each list is tried in order, and the first entry that recognizes the content reads it.
const PLATFORM_IMPORTERS: Importer<unknown>[] = [
  vapiImporter,
  retellImporter,
  elevenLabsImporter,
  liveKitImporter,
  vconImporter,
  deepgramImporter,
  openAiRealtimeImporter,
  adkImporter,
  nativeImporter,
  pipecatImporter,
];
const TEXT_FORMATS: TranscriptFormat<string>[] = [
  webVttFormat,
  srtFormat,
  markdownTableFormat,
  csvFormat,
  headerlessCsvFormat,
  labeledTextFormat,
];

/**
 * Reads a log of any known format, recognized by its content; `fileName` only goes into messages. Throws
 * `MappingRequiredError` for a transcript whose speakers or fields need a `mapping`.
 */
export function readLog(bytes: Uint8Array, fileName: string, mapping: TranscriptMapping = {}): ImportedLog {
  return withFileNameInErrors(fileName, () => {
    const text = decodeLogText(bytes);
    if (!isLikelyJson(text)) return readTextLog(text, mapping);
    const content = parseJson(text);
    const imported = readJsonLog(content, mapping);
    return imported.preview ? imported : addMissingSpeech(imported, content, mapping);
  });
}

export function readJsonLog(content: unknown, mapping: TranscriptMapping = {}): ImportedLog {
  const importer = PLATFORM_IMPORTERS.find((candidate) => candidate.recognizes(content));
  if (importer) {
    const imported = importer.read(content, mapping);
    return {
      ...imported,
      format: importer.format,
      log: normalizeLog({ speech_only: importer.speechOnly, ...imported.log }),
    };
  }
  if (Array.isArray(content) && isPlatformLog(content)) {
    if (content.length === 1) return readJsonLog(content[0], mapping);
    throw new InputError(`The file is a list of ${formatCount(content.length)} calls. Save each in a file of its own.`);
  }
  const imported = readTranscript(content, mapping);
  if (imported) return imported;
  const formats = PLATFORM_IMPORTERS.map(({ format }) => format).join(", ");
  throw new InputError(
    `This JSON is none of the formats that can be read: ${formats}, or a list of speakers and text.`,
  );
}

/** Whether `content` is a platform's log, or a list of them. */
export function isPlatformLog(content: unknown): boolean {
  const isRecognized = (value: unknown) => PLATFORM_IMPORTERS.some((importer) => importer.recognizes(value));
  if (isRecognized(content)) return true;
  // Each record in a list of turns may carry the call's ids, as a platform's log does.
  return (
    Array.isArray(content) &&
    content.length > 0 &&
    content.every(isRecognized) &&
    !content.some((item) => hasKeys(item, "text"))
  );
}

/** Parses text, or JSON that is no platform's log, without resolving its roles and times. */
export function parseTranscript(
  content: unknown,
  mapping: TranscriptMapping,
): { format: string; transcript: RawTranscript } | undefined {
  const results =
    typeof content === "string"
      ? TEXT_FORMATS.values().map(({ format, parse }) => ({ format, transcript: parse(content, mapping) }))
      : [{ format: genericJsonFormat.format, transcript: genericJsonFormat.parse(content, mapping) }];
  for (const { format, transcript } of results) if (transcript) return { format, transcript };
  return undefined;
}

function readTranscript(content: unknown, mapping: TranscriptMapping): ImportedLog | undefined {
  const parsed = parseTranscript(content, mapping);
  if (!parsed) return undefined;
  const imported = buildTranscriptLog(parsed.transcript, mapping);
  return { ...imported, format: parsed.format, log: normalizeLog(imported.log) };
}

/** A team's own JSON can share a platform's identifying keys, and keep its turns where that platform does not. */
function addMissingSpeech(imported: ImportedLog, content: unknown, mapping: TranscriptMapping): ImportedLog {
  if (imported.audio || imported.log.events.length > 0) return imported;
  const turns = genericJsonFormat.parse(content, mapping)?.turns ?? [];
  const transcript = turns.filter(({ label }) => label).length > 1 ? readTranscript(content, mapping) : undefined;
  if (!transcript?.log.events.length) return imported;
  const { caveats: _, ...identity } = imported.log;
  return { ...transcript, log: { ...identity, ...transcript.log, tags: identity.tags } };
}

function readTextLog(text: string, mapping: TranscriptMapping): ImportedLog {
  const hasEmbeddedJson = /^[{[]\s*[{"]/m.test(text.slice(0, 1000));
  const imported =
    hasEmbeddedJson && !labeledTextFormat.parse(text, mapping) ? undefined : readTranscript(text, mapping);
  if (imported) return imported;
  if (hasEmbeddedJson)
    throw new InputError("This looks like JSON with a comment or a code fence before it. Remove that.");
  throw new InputError(
    `No line says who is speaking. ${SPEAKER_ADVICE} A table needs speaker and text columns. If it is a person's transcript of the caller, name it like call.reference.txt.`,
  );
}

/** Decodes `bytes`. Throws `InputError` if the file is empty, binary, or over a size or line limit. */
export function decodeLogText(bytes: Uint8Array): string {
  checkLogSize(bytes.length);
  const text = decodeText(bytes);
  if (text.trim() === "") throw new InputError("The file is empty.");
  if (text.includes("\0")) throw new InputError("The file is not text. If it is UTF-16, save it again as UTF-8.");
  if (isLikelyJson(text)) return text;
  let lineCount = 0;
  for (const [line] of text.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)) {
    checkCount(line.length, "characters on one line");
    checkCount(lineCount++, "lines");
  }
  // A transcript copied from a terminal contains ANSI color codes.
  return text.includes("\u001b") ? stripVTControlCharacters(text) : text;
}

/** Calls `read`, and prefixes `fileName` to the message of any `InputError` that it throws. */
export function withFileNameInErrors<Result>(fileName: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (isInputError(error)) error.message = `${fileName}: ${error.message}`;
    throw error;
  }
}
