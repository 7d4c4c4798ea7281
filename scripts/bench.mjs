import { buildCommandLine, buildPages, installPackages, runCommand } from "./set-up.mjs";

installPackages();
await buildCommandLine();
buildPages();
runCommand("npx", ["tsx", "bench/main.ts", ...process.argv.slice(2)], "inherit");
