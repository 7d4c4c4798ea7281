import type { z } from "zod";
import type { Layer } from "./layers";
import type { flagSchema } from "./schemas";

export const FLAG_KINDS = {
  "slow-response": { layer: "signal", label: "Slow response" },
  "talk-over": { layer: "signal", label: "Talk-over" },
  "slow-barge-in": { layer: "signal", label: "Slow barge-in" },
  "false-stop": { layer: "signal", label: "False stop" },
  "mid-turn-silence": { layer: "signal", label: "Mid-turn silence" },
  dropout: { layer: "signal", label: "Dropout" },
  "repeated-audio": { layer: "signal", label: "Repeated audio" },
  "stuck-tone": { layer: "signal", label: "Stuck tone" },
  clipping: { layer: "signal", label: "Clipping" },
  level: { layer: "signal", label: "Level" },
  "noisy-caller": { layer: "signal", label: "Noisy caller" },
  echo: { layer: "signal", label: "Echo" },
  "misheard-entity": { layer: "words", label: "Misheard entity" },
  "misspoken-entity": { layer: "words", label: "Misspoken entity" },
  "unplayed-text": { layer: "words", label: "Unplayed text" },
  "missed-speech": { layer: "words", label: "Missed speech" },
  "invented-speech": { layer: "words", label: "Invented speech" },
  pace: { layer: "words", label: "Pace" },
  "wrong-language": { layer: "words", label: "Wrong language" },
  delivery: { layer: "judges", label: "Delivery" },
  content: { layer: "judges", label: "Content" },
} as const satisfies Record<string, { layer: Layer; label: string }>;

export type FlagKind = keyof typeof FLAG_KINDS;

export const FLAG_KIND_NAMES = Object.keys(FLAG_KINDS) as [FlagKind, ...FlagKind[]];

/** Most severe first. */
export const SEVERITIES = ["critical", "major", "minor"] as const;

export type Severity = (typeof SEVERITIES)[number];

export type Flag = z.infer<typeof flagSchema>;

export type Evidence = Flag["evidence"];
