import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** The browser on PATH; undefined leaves it to Playwright's own download. */
export const chromiumPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => NAMES.map((name) => join(folder, name)))
  .find(existsSync);

export const CHROMIUM_ARGS = ["--disable-gpu", "--disable-quic", "--autoplay-policy=no-user-gesture-required"];
