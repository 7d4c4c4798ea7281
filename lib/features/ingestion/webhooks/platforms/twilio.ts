import { createTags } from "@/lib/importers/events";
import { parseInstant } from "@/lib/importers/times";
import { InputError } from "@/lib/shared/errors";
import { computeHmac, isEqualInConstantTime, type WebhookReceiver } from "../receiver";

/** Twilio's own SDK accepts a signature over the URL with its port or without. */
function getUrlVariants(url: string): string[] {
  const { protocol, hostname, port, pathname, search } = new URL(url);
  const defaultPort = protocol === "https:" ? 443 : 80;
  return [`:${port || defaultPort}`, ""].map((suffix) => `${protocol}//${hostname}${suffix}${pathname}${search}`);
}

export const twilioReceiver: WebhookReceiver = {
  isSigned({ url, headers, body }, secret) {
    const form = new URLSearchParams(body.toString());
    form.sort();
    const signedFields = [...form].flat().join("");
    const algorithm = /HMAC_SHA256/i.test(headers.get("x-twilio-webhooks-signature-settings") ?? "")
      ? "sha256"
      : "sha1";
    const signature = headers.get("x-twilio-signature");
    return getUrlVariants(url).some((urlVariant) =>
      isEqualInConstantTime(signature, computeHmac(algorithm, secret, urlVariant, signedFields).toString("base64")),
    );
  },

  read(body) {
    const form = Object.fromEntries(new URLSearchParams(body.toString()));
    const { RecordingSid: externalId, RecordingUrl: url, RecordingStatus: status, RecordingStartTime: start } = form;
    const event = status ? `recording ${status}` : "call status";
    if (status === "absent") return { event, skipped: "Twilio made no recording of the call." };
    if (status !== "completed") return { event };
    if (!externalId || !url)
      throw new InputError(`The callback has no ${externalId ? "RecordingUrl" : "RecordingSid"}.`);
    return {
      event,
      // One Twilio call can have several recordings, so each is stored as a separate call.
      call: {
        source: "twilio",
        externalId,
        startedAt: start ? parseInstant(start) : undefined,
        tags: createTags({ call_sid: form.CallSid }),
      },
      // Two channels are often stored even where the callback says one. If not, Twilio answers 400.
      recordingUrls: [2, 1].map((channels) => `${url}.wav?RequestedChannels=${channels}`),
    };
  },

  getAuthHeaders({ secret, apiKey }, url) {
    const credentials = apiKey || `${/\/Accounts\/(\w+)/.exec(url.pathname)?.[1]}:${secret}`;
    return { authorization: `Basic ${Buffer.from(credentials).toString("base64")}` };
  },
};
