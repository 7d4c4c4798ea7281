import { buildCommandLine, buildPages, installPackages } from "./set-up.mjs";

installPackages();
await buildCommandLine();
buildPages();
