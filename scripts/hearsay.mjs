import { buildCommandLine, buildPages, installPackages } from "./set-up.mjs";

installPackages();
await buildCommandLine();
if (process.argv[2] === "serve" && !process.argv.includes("--dev")) buildPages();
// npm runs scripts in the checkout; paths on the command line are meant from where it was called.
process.chdir(process.env.npm_lifecycle_event === "hearsay" ? (process.env.INIT_CWD ?? ".") : ".");
await import("../bin/hearsay.mjs");
