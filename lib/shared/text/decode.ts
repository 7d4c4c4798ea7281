import { isUtf8 } from "node:buffer";

function detectEncoding(bytes: Uint8Array): string {
  const prefix = bytes.subarray(0, 3).toHex();
  if (prefix.startsWith("fffe")) return "utf-16le";
  if (prefix.startsWith("feff")) return "utf-16be";
  return prefix === "efbbbf" || isUtf8(bytes) ? "utf-8" : "windows-1252";
}

/** Decodes by the byte order mark, as a browser does. Without one, `bytes` are UTF-8 if valid, else Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(detectEncoding(bytes)).decode(bytes);
}
