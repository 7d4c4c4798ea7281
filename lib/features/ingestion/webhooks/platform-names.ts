export const PLATFORM_NAMES = ["vapi", "retell", "elevenlabs", "twilio"] as const;

export type PlatformName = (typeof PLATFORM_NAMES)[number];

interface Platform {
  label: string;
  /** Instructions for entering the webhook URL at the platform. */
  setup: string;
  secret: { label: string; hint: string };
  /** `url` is the only origin that receives the API key. `keyHint` explains what the key is for. */
  api?: { url: string; keyHint: string };
  /** Patterns for the hosts that serve its recordings. */
  hosts: string[];
}

export const PLATFORMS: Record<PlatformName, Platform> = {
  vapi: {
    label: "Vapi",
    setup: "Set this as the assistant's server URL, with end-of-call-report among its server messages.",
    secret: { label: "Server secret", hint: "Choose one, and give it to Vapi as a bearer or HMAC credential." },
    api: { url: "https://api.vapi.ai", keyHint: "Your private key. It fetches a recording whose link has expired." },
    hosts: ["*.vapi.ai", "*.r2.cloudflarestorage.com", "*.amazonaws.com"],
  },
  retell: {
    label: "Retell",
    setup: "Set this as the agent's or the account's webhook URL.",
    secret: { label: "Webhook key", hint: "The API key that has the webhook badge." },
    hosts: ["*.retellai.com", "*.cloudfront.net", "*.amazonaws.com"],
  },
  elevenlabs: {
    label: "ElevenLabs",
    setup: "Add this as a post-call webhook, with its transcript and audio events on.",
    secret: { label: "Webhook secret", hint: "ElevenLabs shows it once you have given it the URL. Add it here then." },
    api: { url: "https://api.elevenlabs.io", keyHint: "It fetches the audio if the audio event is off." },
    hosts: ["*.elevenlabs.io"],
  },
  twilio: {
    label: "Twilio",
    setup: "Set this as the recordingStatusCallback, and record with two channels.",
    secret: { label: "Auth token", hint: "Or the shared key, if you sign webhooks with one." },
    api: { url: "https://api.twilio.com", keyHint: "As SID:SECRET. Without it, the auth token fetches the recording." },
    hosts: ["*.twilio.com", "*.twiliocdn.com", "*.amazonaws.com"],
  },
};

/** `fetching`: the recording's download is pending. `ignored`: the event type has no finished call. */
export type DeliveryState = "fetching" | "stored" | "skipped" | "ignored" | "failed";
