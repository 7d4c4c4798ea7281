import { createObjectSchema, displayTextSchema, parsePayload } from "@/lib/importers/fields";
import { parseJson } from "@/lib/importers/json";
import { readJsonLog } from "@/lib/importers/read-log";
import { computeHmac, isEqualInConstantTime, type WebhookReceiver } from "../receiver";

const ALGORITHM_BY_HEX_LENGTH: Record<number, string> = { 40: "sha1", 64: "sha256", 128: "sha512" };

const envelopeSchema = createObjectSchema({ message: createObjectSchema({ type: displayTextSchema }) });

const artifactSchema = createObjectSchema({
  presigned_stereo_url: displayTextSchema,
  presigned_mono_url: displayTextSchema,
  stereo_recording_url: displayTextSchema,
  recording: createObjectSchema({
    stereo_url: displayTextSchema,
    mono: createObjectSchema({ combined_url: displayTextSchema }).optional(),
  }).optional(),
});

const reportSchema = createObjectSchema({ message: createObjectSchema({ artifact: artifactSchema.optional() }) });

export const vapiReceiver: WebhookReceiver = {
  isSigned({ headers, body }, secret) {
    const sentSecrets = [headers.get("x-vapi-secret"), headers.get("authorization")?.replace(/^Bearer\s+/i, "")];
    if (sentSecrets.some((sentSecret) => isEqualInConstantTime(sentSecret, secret))) return true;
    const signature = headers.get("x-signature")?.replace(/^sha\d+=/, "") ?? "";
    const algorithm = ALGORITHM_BY_HEX_LENGTH[signature.length] ?? "sha256";
    return isEqualInConstantTime(
      signature,
      computeHmac(algorithm, secret, `${headers.get("x-timestamp")}.`, body).toString("hex"),
    );
  },

  read(body, apiUrl) {
    const payload = parseJson(body.toString());
    const event = parsePayload(envelopeSchema, payload).message.type ?? "unknown";
    if (event !== "end-of-call-report") return { event };
    const imported = readJsonLog(payload);
    const artifact = parsePayload(reportSchema, payload).message.artifact;
    const stereo = artifact?.recording?.stereo_url ?? artifact?.stereo_recording_url;
    const mono = artifact?.recording?.mono?.combined_url;
    const getApiRecordingUrl = (kind: string) =>
      apiUrl && `${apiUrl}/call/${encodeURIComponent(imported.log.call_id ?? "")}/${kind}-recording`;
    // Mono is used only if no stereo recording exists. It is not a fallback, since a stored recording is never
    // replaced.
    const recordingUrls =
      (stereo ?? artifact?.presigned_stereo_url)
        ? [artifact?.presigned_stereo_url, getApiRecordingUrl("stereo"), stereo]
        : [artifact?.presigned_mono_url, mono && getApiRecordingUrl("mono"), mono];
    return { event, imported, recordingUrls };
  },

  getAuthHeaders: ({ apiKey }): Record<string, string> => (apiKey ? { authorization: `Bearer ${apiKey}` } : {}),
};
