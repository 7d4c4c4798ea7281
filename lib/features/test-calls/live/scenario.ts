import { z } from "zod";

export const SCENARIO_LIMITS = { turns: 50, clipMs: 120_000 };

/** How long a scripted caller waits for a reply before going on. */
export const REPLY_TIMEOUT_MS = 15_000;

export const MAX_BARGE_IN_MS = 60_000;

export const scenarioNameSchema = z.string().trim().min(1, "Give the scenario a name.").max(60);

/** A clip's playback options, in the database and in scenario files. */
export const clipOptionsSchema = z.strictObject({
  text: z.string().trim().max(5000).optional().describe("What the clip really says."),
  barge_in_ms: z
    .int()
    .min(0)
    .max(MAX_BARGE_IN_MS)
    .optional()
    .describe("Speak this long after the agent starts, instead of waiting for it to finish."),
  noise_snr_db: z.number().min(-10).max(60).optional().describe("Add background noise this far below the speech."),
});

export type ClipOptions = z.infer<typeof clipOptionsSchema>;

export interface ScenarioClip extends ClipOptions {
  /** Mono, at the caller's rate. */
  samples: Int16Array;
}

export interface Scenario {
  name: string;
  clips: ScenarioClip[];
}

/** True WER needs the text of every turn: the words of a turn without text would count as insertions. */
export function hasReferenceText(clips: readonly ClipOptions[]): boolean {
  return clips.every((clip) => clip.text);
}
