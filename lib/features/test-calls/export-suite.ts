import { makeZip } from "client-zip";
import { InputError } from "@/lib/shared/errors";
import { loadScenarioClipWav } from "./clips";
import type { AgentProfile } from "./live/profile";
import { listScenarios } from "./queries/scenarios";

const createJsonEntry = (name: string, value: unknown) => ({ name, input: `${JSON.stringify(value, null, 2)}\n` });

/** Streams a ZIP of `suite` and `profile` in the layout that `hearsay call --suite` reads. */
export function createScenarioSuiteZip(suite: string, profile: AgentProfile): ReadableStream<Uint8Array> {
  const suiteScenarios = listScenarios().filter((scenario) => scenario.suite === suite && scenario.clips.length > 0);
  if (suiteScenarios.length === 0)
    throw new InputError(`There is no suite called "${suite}", or it has no turns.`, 404);
  function* generateEntries() {
    yield createJsonEntry("profile.json", profile);
    yield createJsonEntry("suite.json", {
      name: suite,
      scenarios: suiteScenarios.map(({ slug }) => `${slug}/scenario.json`),
    });
    for (const { name, slug, clips } of suiteScenarios) {
      const turns = clips.map(({ directions }, index) => ({ audio: `${index + 1}.wav`, ...directions }));
      yield createJsonEntry(`${slug}/scenario.json`, { name, turns });
      for (const [index, { id }] of clips.entries())
        yield { name: `${slug}/${index + 1}.wav`, input: loadScenarioClipWav(id) };
    }
  }
  return makeZip(generateEntries());
}
