import { z } from "zod";
import {
  type ImportSettings,
  importSettingsSchema,
  isNamedSource,
  sourceNameSchema,
} from "@/lib/importers/import-options";
import { mergeMappings } from "@/lib/importers/mapping";
import type { User } from "@/lib/server/auth/roles";
import { defineSetting } from "@/lib/server/db/settings";
import { runInTransaction } from "@/lib/server/db/transaction";
import { listCallSources } from "../queries/calls";

export const sourceSettingsSchema = importSettingsSchema.extend({ source: sourceNameSchema });

export type SourceSettings = z.output<typeof sourceSettingsSchema>;

const importSetting = defineSetting("source-import", z.object({ sources: z.array(sourceSettingsSchema).default([]) }));

export function getSourceSettings(source: string | undefined): ImportSettings | undefined {
  const stored = importSetting.get().sources.find((entry) => entry.source === source);
  return stored && importSettingsSchema.parse(stored);
}

/** Replaces the language and agent text origin. The mapping is merged, since one batch need not have every label. */
export function saveSourceSettings(settings: SourceSettings, user: User): void {
  if (!isNamedSource(settings.source)) return;
  runInTransaction(() => {
    const mapping = mergeMappings(getSourceSettings(settings.source)?.mapping, settings.mapping);
    const otherSources = importSetting.get().sources.filter(({ source }) => source !== settings.source);
    importSetting.set({ sources: [...otherSources, { ...settings, mapping }] }, user.id);
  });
}

/** Every source that has saved settings or calls. */
export function listNamedSources(): SourceSettings[] {
  const sources = new Map([...listCallSources(), ...importSetting.get().sources].map((entry) => [entry.source, entry]));
  return [...sources.values()]
    .filter(({ source }) => isNamedSource(source))
    .sort((a, b) => a.source.localeCompare(b.source));
}
