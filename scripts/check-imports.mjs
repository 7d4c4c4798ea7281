// Enforces the import direction. Biome's path rules cannot express an order of directories without listing every pair.
import { globSync, readFileSync } from "node:fs";
import { posix } from "node:path";

const FEATURES =
  "calls evaluation ingestion review judges calibration trends alerts test-calls suites accounts public-api operations";
const COMPONENTS =
  "ui calibration judges evaluation alerts trends suites review ingestion calls test-calls accounts operations shell";

/** A directory may import only from those before it, so there is no cycle between any two. */
const DIRECTORY_ORDER = [
  ..."shared stats providers eval importers worker server".split(" ").map((name) => `lib/${name}/`),
  ...FEATURES.split(" ").map((name) => `lib/features/${name}/`),
  "cli/",
  ...COMPONENTS.split(" ").map((name) => `components/${name}/`),
  "app/",
];

/** Each rule applies to an `importer` that matches and an `imported` module that matches. */
const FORBIDDEN_IMPORTS = [
  {
    importer: /^(?!lib\/server\/(db\/|app-context|jobs\/queue)|lib\/.*\/(queries|schema)[./])/,
    imported: /^(drizzle-orm|better-sqlite3|lib\/server\/db\/client)/,
    reason: "Only queries and schemas access the database.",
  },
  {
    importer: /^lib\/(shared|stats|providers|eval|importers|worker)\//,
    imported: /^(next|react)(\/|$)/,
    reason: "This code runs without a server.",
  },
  {
    importer: /^(app|components)\//,
    imported: /^(cli\/|lib\/eval\/evaluate$|lib\/worker\/evaluate-assignment|onnxruntime-node)/,
    reason: "Models run in workers, never in the web process.",
  },
];

const IMPORT_SPECIFIER = /(?:\bfrom |^import |\bimport\()"([^"]+)"/gm;

const getDirectoryIndex = (path) => DIRECTORY_ORDER.findIndex((directory) => path.startsWith(directory));

function findViolations(file) {
  const ownIndex = getDirectoryIndex(file);
  if (ownIndex < 0) return [`${file}: its directory is not in DIRECTORY_ORDER.`];
  return [...readFileSync(file, "utf8").matchAll(IMPORT_SPECIFIER)].flatMap(([, specifier]) => {
    const path = specifier.startsWith(".") ? posix.join(posix.dirname(file), specifier) : specifier.replace(/^@\//, "");
    const reason =
      getDirectoryIndex(path) > ownIndex
        ? `${DIRECTORY_ORDER[ownIndex]} may import only from directories before it in DIRECTORY_ORDER.`
        : FORBIDDEN_IMPORTS.find(({ importer, imported }) => importer.test(file) && imported.test(path))?.reason;
    return reason ? `${file} imports ${specifier}. ${reason}` : [];
  });
}

const violations = globSync("{app,cli,components,lib}/**/*.{ts,tsx}").flatMap((file) =>
  findViolations(file.replaceAll("\\", "/")),
);
for (const violation of violations) console.error(violation);
process.exitCode = violations.length > 0 ? 1 : 0;
