import { type JudgeSettings, judgeSettingsSchema } from "./judges/settings";
import { DEFAULT_THRESHOLDS, type Thresholds } from "./thresholds";
import { type WordsSettings, wordsSettingsSchema } from "./words/settings";

export interface EvalSettings {
  thresholds: Thresholds;
  words: WordsSettings;
  judges: JudgeSettings;
}

export const DEFAULT_SETTINGS: EvalSettings = {
  thresholds: DEFAULT_THRESHOLDS,
  words: wordsSettingsSchema.parse({}),
  judges: judgeSettingsSchema.parse({}),
};
