import { join, resolve } from "node:path";

/** Resolves `parts` in the data directory, which holds everything that this installation stores. */
export function getDataPath(...parts: string[]): string {
  return resolve(/* turbopackIgnore: true */ process.env.HEARSAY_DATA ?? "data", ...parts);
}

/**
 * Resolves `parts` in the installed package. The launcher sets HEARSAY_ROOT, as bundled code cannot locate its package.
 */
export function getPackagePath(...parts: string[]): string {
  return join(/* turbopackIgnore: true */ process.env.HEARSAY_ROOT ?? process.cwd(), ...parts);
}
