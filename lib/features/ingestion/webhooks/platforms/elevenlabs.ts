import { createObjectSchema, displayTextSchema, parsePayload } from "@/lib/importers/fields";
import { parseJson } from "@/lib/importers/json";
import { readJsonLog } from "@/lib/importers/read-log";
import { computeHmac, isEqualInConstantTime, type WebhookReceiver } from "../receiver";

const MAX_SIGNATURE_AGE_MS = 30 * 60_000;
const EVENTS = ["post_call_transcription", "post_call_audio", "call_initiation_failure"];

export const elevenLabsReceiver: WebhookReceiver = {
  isSigned({ headers, body }, secret) {
    const parts = new URLSearchParams(headers.get("elevenlabs-signature")?.replace(/,\s*/g, "&"));
    const timestamp = parts.get("t");
    const isRecent = Date.now() - Number(timestamp) * 1000 <= MAX_SIGNATURE_AGE_MS;
    return (
      isEqualInConstantTime(parts.get("v0"), computeHmac("sha256", secret, `${timestamp}.`, body).toString("hex")) &&
      isRecent
    );
  },

  read(body, apiUrl) {
    const payload = parseJson(body.toString());
    const event = parsePayload(createObjectSchema({ type: displayTextSchema }), payload).type ?? "unknown";
    if (!EVENTS.includes(event)) return { event };
    const imported = readJsonLog(payload);
    const id = encodeURIComponent(imported.log.call_id ?? "");
    return { event, imported, recordingUrls: [apiUrl && `${apiUrl}/v1/convai/conversations/${id}/audio`] };
  },

  getAuthHeaders: ({ apiKey }): Record<string, string> => (apiKey ? { "xi-api-key": apiKey } : {}),
};
