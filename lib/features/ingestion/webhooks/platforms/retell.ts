import { createObjectSchema, displayTextSchema, parsePayload } from "@/lib/importers/fields";
import { parseJson } from "@/lib/importers/json";
import { readJsonLog } from "@/lib/importers/read-log";
import { computeHmac, isEqualInConstantTime, type WebhookReceiver } from "../receiver";

const MAX_CLOCK_SKEW_MS = 5 * 60_000;

const envelopeSchema = createObjectSchema({
  event: displayTextSchema,
  call: createObjectSchema({
    recording_multi_channel_url: displayTextSchema,
    scrubbed_recording_multi_channel_url: displayTextSchema,
    recording_url: displayTextSchema,
    scrubbed_recording_url: displayTextSchema,
  }).optional(),
});

export const retellReceiver: WebhookReceiver = {
  isSigned({ headers, body }, secret) {
    const [, timestamp = "", digest] = /^v=(\d+),d=(\w+)$/.exec(headers.get("x-retell-signature") ?? "") ?? [];
    const isRecent = Math.abs(Date.now() - Number(timestamp)) <= MAX_CLOCK_SKEW_MS;
    return isEqualInConstantTime(digest, computeHmac("sha256", secret, body, timestamp).toString("hex")) && isRecent;
  },

  read(body) {
    const payload = parseJson(body.toString());
    const { event = "unknown", call } = parsePayload(envelopeSchema, payload);
    if (event !== "call_ended" && event !== "call_analyzed") return { event };
    const recordingUrl =
      call?.recording_multi_channel_url ||
      call?.scrubbed_recording_multi_channel_url ||
      call?.recording_url ||
      call?.scrubbed_recording_url;
    return { event, imported: readJsonLog(payload), recordingUrls: [recordingUrl] };
  },
};
