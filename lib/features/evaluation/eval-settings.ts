import { z } from "zod";
import { judgeSettingsSchema } from "@/lib/eval/judges/settings";
import type { EvalSettings } from "@/lib/eval/settings";
import type { StatedAlignment } from "@/lib/eval/signal/types";
import { DEFAULT_THRESHOLDS, thresholdChangesSchema } from "@/lib/eval/thresholds";
import { wordsSettingsSchema } from "@/lib/eval/words/settings";
import { NO_SOURCE } from "@/lib/importers/import-options";
import { defineSetting } from "@/lib/server/db/settings";
import { alignmentSchema } from "./alignment-schema";

/** Only what differs from the defaults is stored: for every agent, then for agents by their `agent` tag. */
export const thresholdSettingSchema = z.object({
  all: thresholdChangesSchema.default({}),
  agents: z.array(z.object({ agent: z.string(), changes: thresholdChangesSchema })).default([]),
});

export const thresholdSetting = defineSetting("thresholds", thresholdSettingSchema);

export type ThresholdSetting = ReturnType<typeof thresholdSetting.get>;

export const wordsSetting = defineSetting("words", wordsSettingsSchema);

export const judgesSetting = defineSetting("judges", judgeSettingsSchema);

export function loadEvalSettings(agent: string | undefined, thresholds = thresholdSetting.get()): EvalSettings {
  const overrides = thresholds.agents.find((entry) => entry.agent === agent)?.changes;
  return {
    thresholds: { ...DEFAULT_THRESHOLDS, ...thresholds.all, ...overrides },
    words: wordsSetting.get(),
    judges: judgesSetting.get(),
  };
}

/** The alignment that a source's calls start with. */
export const sourceAlignmentSetting = defineSetting("source-alignment", z.record(z.string(), alignmentSchema));

/** `NO_SOURCE` has no defaults, since its uploads may come from different systems. */
export function getSourceDefaults(source: string): StatedAlignment {
  const saved = source === NO_SOURCE ? undefined : sourceAlignmentSetting.get()[source];
  return { default_caller_channel: saved?.caller_channel, default_offset_ms: saved?.offset_ms };
}
