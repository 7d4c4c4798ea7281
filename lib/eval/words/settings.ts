import { z } from "zod";
import { formatPercent } from "@/lib/shared/format";
import { isInRandomSample } from "@/lib/stats/random";
import type { Speaker } from "../span";
import { remoteRecognizerSchema } from "./remote/settings";

const fractionSchema = z.number().min(0).max(1);

export const wordsSettingsSchema = z.object({
  /** The team's own vocabulary, treated as entities. */
  key_terms: z.array(z.string().trim().min(1).max(80)).max(500).default([]),
  /** The random fraction of calls that is transcribed. Calls with a noisy caller always are. */
  call_share: fractionSchema.default(1),
  /** Of those calls, the fraction whose agent channel is also transcribed. */
  agent_share: fractionSchema.default(1),
  /** A recognizer to use in place of the local one. */
  remote: remoteRecognizerSchema,
});

export type WordsSettings = z.infer<typeof wordsSettingsSchema>;

/** Why the settings leave a channel of this call untranscribed; null if they do not. */
export function getTranscriptionSkipReason(
  ch: Speaker,
  callId: string,
  isNoisy: boolean,
  settings: WordsSettings,
): string | null {
  const { call_share, agent_share } = settings;
  if (!isNoisy && !isInRandomSample(`words ${callId}`, call_share)) {
    return `Only noisy calls and ${formatPercent(call_share)} of the rest are transcribed again, and this is not one.`;
  }
  if (ch === "agent" && !isInRandomSample(`agent words ${callId}`, agent_share)) {
    return `The agent's channel is transcribed on ${formatPercent(agent_share)} of calls, and this is not one.`;
  }
  return null;
}
