import { readdir } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { getFileKind } from "../file-kinds";
import { isKindDirectory, parseName } from "./file-names";

/** Enough for `recordings/2027-01/x.wav` to reach `transcripts/2027-01/x.txt`. */
const MAX_ASCENT = 2;
const MAX_DESCENT = 3;

/**
 * The recordings and text files that can pair with files in `directory`: its own, and those of the directories whose
 * paths differ from it only by kind directories. Recordings are included because they compete for the text files.
 */
export async function findNeighbors(directory: string): Promise<string[]> {
  let root = directory;
  let callKeys: string[] = [];
  const ascendedKeys: string[] = [];
  for (let level = 0, current = directory; level < MAX_ASCENT; level++, current = join(current, "..")) {
    const name = basename(resolve(current));
    if (isKindDirectory(name)) [root, callKeys] = [join(current, ".."), [...ascendedKeys]];
    else ascendedKeys.unshift(parseName(name).key);
    if (dirname(resolve(current)) === resolve(current)) break;
  }
  return listFiles(root, callKeys, MAX_DESCENT);
}

/** Descends into kind directories, and into the directories that `callKeys` names in order. */
async function listFiles(directory: string, callKeys: string[], depth: number): Promise<string[]> {
  const entries = await readdir(directory, { withFileTypes: true }).catch(() => []);
  const paths = entries.map(async (entry) => {
    const path = join(directory, entry.name);
    if (!entry.isDirectory()) {
      const kind = getFileKind(entry.name);
      return (kind === "audio" || kind === "log") && (entry.isFile() || entry.isSymbolicLink()) ? [path] : [];
    }
    if (depth === 0 || entry.name.startsWith(".")) return [];
    if (isKindDirectory(entry.name)) return listFiles(path, callKeys, depth - 1);
    return parseName(entry.name).key === callKeys[0] ? listFiles(path, callKeys.slice(1), depth - 1) : [];
  });
  return (await Promise.all(paths)).flat();
}
