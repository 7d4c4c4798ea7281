import { rmSync } from "node:fs";
import { chromiumPath } from "../test/support/chromium.mjs";
import { buildCommandLine, buildPages, installPackages, runCommand } from "./set-up.mjs";

installPackages();
await buildCommandLine();
buildPages();
// Each run evaluates the samples afresh, once, for all the tests that start from them.
rmSync("node_modules/.cache/hearsay-sample-data", { recursive: true, force: true });
runCommand("npx", ["tsx", "test/support/evaluate-samples.ts"]);
runCommand("npx", ["vitest", "run"], "inherit");
if (!chromiumPath) runCommand("npx", ["playwright", "install", "chromium"]);
runCommand("npx", ["playwright", "test"], "inherit");
