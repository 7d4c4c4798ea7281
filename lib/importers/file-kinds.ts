export type FileKind = "audio" | "log" | "chunk" | "archive";

// Includes containers that the decoder refuses, so that such a recording is reported instead of skipped.
const CONTAINER_EXTENSIONS = new Set(
  `wav wave rf64 w64 bwf mp3 mp2 mpga ogg oga ogv opus spx flac m4a m4b m4r m4v mp4 mov qt 3gp 3gpp 3g2 3ga aac webm weba
  mka mkv aif aiff aifc au snd caf amr awb gsm wma wmv asf avi flv mpg mpeg ac3 ape wv sph dss g722 g723 g726 g729 vox
  ilbc silk`.split(/\s+/),
);

/** In order of preference, for a call that has several logs. */
export const LOG_EXTENSIONS = "json vcon jsonl ndjson csv tsv vtt srt txt text md markdown log".split(" ");

export const ADK_CHUNK_PATH = /^(.*?)(?:^|\/)adk_live_audio_storage_(?:in|out)put_audio_\d+\./;

/** Hidden files, the resource forks that macOS adds to a zip, and the video frames of an ADK session. */
const EXCLUDED_PATH = /(^|[\\/])(\.[^\\/]*$|__MACOSX[\\/]|adk_live_visual_storage_)/;

/** Mono samples with no header. `sampleRate` is absent where the extension does not determine it. */
export interface HeaderlessFormat {
  encoding: "mulaw" | "alaw" | "s16le";
  sampleRate?: number;
}

export function splitPath(path: string): { directories: string[]; stem: string; extension: string } {
  const directories = path.split(/[\\/]/);
  const name = directories.pop() ?? "";
  const dotIndex = name.includes(".") ? name.lastIndexOf(".") : name.length;
  return { directories, stem: name.slice(0, dotIndex), extension: name.slice(dotIndex + 1).toLowerCase() };
}

export function getHeaderlessFormat(path: string): HeaderlessFormat | undefined {
  const { extension } = splitPath(path);
  if (/^(m?u-?law|ul|pcmu|g711u)$/.test(extension)) return { encoding: "mulaw", sampleRate: 8000 };
  if (/^(a-?law|pcma|g711a)$/.test(extension)) return { encoding: "alaw", sampleRate: 8000 };
  const match = /^(?:sli?n(\d+)?|(?:pcm|pcm16|raw|l16|s16|s16le)(?:;rate=(\d+))?)$/.exec(extension);
  if (!match) return undefined;
  const [, kilohertz, hertz] = match;
  // Asterisk's `.sln44` is 44.1 kHz.
  const sampleRate = kilohertz === "44" ? 44_100 : Number(hertz) || Number(kilohertz) * 1000;
  return { encoding: "s16le", sampleRate: sampleRate || undefined };
}

export function getFileKind(path: string): FileKind | undefined {
  if (EXCLUDED_PATH.test(path)) return undefined;
  if (ADK_CHUNK_PATH.test(path.replaceAll("\\", "/"))) return "chunk";
  const { extension } = splitPath(path);
  if (CONTAINER_EXTENSIONS.has(extension) || getHeaderlessFormat(path)) return "audio";
  if (LOG_EXTENSIONS.includes(extension)) return "log";
  return extension === "zip" ? "archive" : undefined;
}

/** Whether files with this extension are more often documents or application logs than transcripts. */
export function hasGeneralPurposeExtension(path: string): boolean {
  return /\.(md|markdown|log)$/i.test(path);
}
