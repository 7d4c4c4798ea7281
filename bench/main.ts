import { existsSync, readdirSync } from "node:fs";
import { cpus } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({ options: { corpus: { type: "string" } }, allowPositionals: true });
const available = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(".ts") && file !== "main.ts")
  .map((file) => file.slice(0, -3));

// Anything that is not a benchmark's name is taken as the corpus's path.
const selectedNames = positionals.filter((word) => available.includes(word));
const corpusArgument = values.corpus ?? positionals.find((word) => !available.includes(word));
// The corpus itself, or the folder that holds it.
const corpus =
  corpusArgument && resolve(corpusArgument, existsSync(resolve(corpusArgument, "corpus")) ? "corpus" : ".");

console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}`);
for (const name of selectedNames.length > 0 ? selectedNames : available) {
  console.log(`\n## ${name}\n`);
  await (await import(`./${name}.ts`)).default({ corpus });
}
