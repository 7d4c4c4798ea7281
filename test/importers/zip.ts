import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";

export function createZip(files: Record<string, Buffer | string>): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [path, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), path);
  zip.end();
  return buffer(zip.outputStream);
}

/** Sets the uncompressed size of every entry in the zip's central directory to `byteCount`. */
export function setDeclaredSizes(zip: Buffer, byteCount: number) {
  for (let offset = zip.indexOf("PK\x01\x02"); offset >= 0; offset = zip.indexOf("PK\x01\x02", offset + 1))
    zip.writeUInt32LE(byteCount, offset + 24);
  return zip;
}
