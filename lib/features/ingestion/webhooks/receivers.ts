import type { Source } from "../schema";
import { PLATFORMS, type PlatformName } from "./platform-names";
import { elevenLabsReceiver } from "./platforms/elevenlabs";
import { retellReceiver } from "./platforms/retell";
import { twilioReceiver } from "./platforms/twilio";
import { vapiReceiver } from "./platforms/vapi";
import type { WebhookReceiver } from "./receiver";

export const RECEIVERS: Record<PlatformName, WebhookReceiver> = {
  vapi: vapiReceiver,
  retell: retellReceiver,
  elevenlabs: elevenLabsReceiver,
  twilio: twilioReceiver,
};

export function getApiUrl({ platform, apiUrl }: Source): string | undefined {
  return apiUrl || PLATFORMS[platform].api?.url;
}
