import { z } from "zod";
import type { LogEvent } from "@/lib/eval/call-log";
import type { Speaker } from "@/lib/eval/span";
import { InputError } from "@/lib/shared/errors";
import { createSpeechEvent, createTags, moveCallerTimestampsToEnd, shiftEvents } from "../events";
import {
  createListSchema,
  createObjectSchema,
  displayTextSchema,
  hasKeys,
  keywordSchema,
  numberSchema,
  parsePayload,
  textSchema,
  timestampSchema,
  unknownSchema,
} from "../fields";
import { parseEmbeddedJson, parseJson } from "../json";
import { getUnknownRoleCaveats, parseSpeakerRole } from "../speakers";
import { convertSecondsToMs, toUtc } from "../times";
import type { Importer } from "../types";
import { deepgramImporter, readDeepgram } from "./deepgram";

const DIALOG_TYPES = /^(recording(_set)?|text|transfer|incomplete)$/;

const partySchema = createObjectSchema({ type: displayTextSchema, role: displayTextSchema, name: displayTextSchema });
const channelPartiesSchema = z.union([z.number(), z.array(z.number()), z.null()]);
const inlineContentFields = { body: unknownSchema, encoding: textSchema };

const dialogSchema = createObjectSchema({
  ...inlineContentFields,
  type: keywordSchema,
  start: timestampSchema,
  duration: numberSchema,
  parties: z
    .union(
      [z.array(channelPartiesSchema), z.number().transform((partyIndex) => [partyIndex])],
      "expected a party's index, or a list of them",
    )
    .default([]),
  originator: numberSchema,
  disposition: displayTextSchema,
});

const vconSchema = createObjectSchema({
  uuid: textSchema,
  critical: createListSchema(textSchema),
  must_support: createListSchema(textSchema),
  parties: z.array(partySchema),
  dialog: createListSchema(dialogSchema),
  analysis: createListSchema(
    createObjectSchema({ ...inlineContentFields, type: keywordSchema, vendor: displayTextSchema }),
  ),
});

type VconDialog = z.infer<typeof dialogSchema>;

export const vconImporter: Importer<unknown> = {
  format: "vCon",
  speechOnly: true,

  recognizes: (content) =>
    hasKeys(content, "parties", "dialog") ||
    hasKeys(content, "vcon", "parties") ||
    hasKeys(content, "payload", "signatures") ||
    hasKeys(content, "ciphertext"),

  read(content) {
    if (hasKeys(content, "ciphertext")) throw new InputError("This vCon is encrypted. Decrypt it first.");
    const signedPayload = hasKeys(content, "payload") ? parseJson(decodeBase64(content.payload).toString()) : undefined;
    const body = parsePayload(vconSchema, signedPayload ?? content);
    const [requiredExtension] = [...body.critical, ...body.must_support];
    if (requiredExtension)
      throw new InputError(
        `This vCon can only be read with its "${requiredExtension}" extension, which is not supported.`,
      );

    const [recording, ...otherRecordings] = body.dialog.filter(({ type }) => type === "recording");
    const texts = body.dialog.filter(({ type }) => type === "text").sort((a, b) => (a.start ?? 0) - (b.start ?? 0));
    const originator = getSpeakingPartyIndex(recording ?? texts[0]) ?? 0;
    const getRole = createRoleResolver(body.parties, originator);
    const channels =
      recording?.parties.map((channelParties) => [channelParties ?? []].flat().map(getRole).join()) ?? [];
    const callerChannel = channels.length === 2 && channels.includes("caller") ? channels.indexOf("caller") : undefined;
    const start = (recording ?? texts[0])?.start;

    const transcripts = body.analysis.filter(({ type }) => type === "transcript");
    const deepgramTranscript = transcripts.map(parseInlineContent).find(deepgramImporter.recognizes);
    const answeredBy = getRole(originator) === "caller" ? "agent" : "caller";
    const transcript: ReturnType<typeof readDeepgram> =
      texts.length === 0 && deepgramTranscript
        ? readDeepgram(deepgramTranscript, { callerChannel: callerChannel ?? 0, answeredBy })
        : {
            events: shiftEvents(
              moveCallerTimestampsToEnd(texts.map((entry) => readTextDialog(entry, getRole))),
              start ?? 0,
            ),
            caveats: [],
          };
    const unsupportedTranscript = texts.length === 0 && !deepgramTranscript ? transcripts[0] : undefined;
    const failure = recording || texts.length > 0 ? undefined : body.dialog.find(({ type }) => type === "incomplete");

    return {
      skipped: failure && `The call never connected (${failure.disposition ?? "no reason given"}).`,
      audio: recording?.body ? decodeBase64(recording.body) : undefined,
      log: {
        source: "vcon",
        call_id: body.uuid,
        t0_utc: toUtc(start),
        caller_channel: callerChannel,
        agent_text_origin: transcript.agent_text_origin,
        caveats: [
          ...(transcript.caveats ?? []),
          ...getUnknownRoleCaveats(
            body.dialog.flatMap(({ type }) => type ?? []),
            DIALOG_TYPES,
          ),
          signedPayload !== undefined && "The vCon is signed, and its signature was not checked.",
          otherRecordings.length > 0 &&
            `The vCon holds ${otherRecordings.length + 1} recordings, and only the first was read.`,
          unsupportedTranscript &&
            `The vCon's transcript by ${unsupportedTranscript.vendor ?? "an unnamed vendor"} is in a shape that cannot be read.`,
        ].filter((caveat) => typeof caveat === "string"),
        tags: createTags({ agent: body.parties.find(({ type }) => type === "bot")?.name }),
        events: transcript.events,
      },
    };
  },
};

/** Node reads base64 and base64url alike. */
const decodeBase64 = (body: unknown) => Buffer.from(String(body), "base64url");

function parseInlineContent({ body, encoding }: { body?: unknown; encoding?: string }): unknown {
  return parseEmbeddedJson(encoding === "base64url" ? decodeBase64(body).toString() : body);
}

function getSpeakingPartyIndex(entry: VconDialog | undefined): number | undefined {
  return entry?.originator ?? entry?.parties.flat().find((index) => index !== null);
}

/** On an outbound call the bot is the originator, so `originator` is used only if no party states a role. */
function createRoleResolver(parties: z.infer<typeof partySchema>[], originator: number): (index: number) => Speaker {
  const statedRoles = parties.map(({ type, role }) => parseSpeakerRole(role) ?? parseSpeakerRole(type));
  const defaultRole = statedRoles.includes("agent") ? "caller" : statedRoles.includes("caller") ? "agent" : undefined;
  return (index) => statedRoles[index] ?? defaultRole ?? (index === originator ? "caller" : "agent");
}

function readTextDialog(entry: VconDialog, getRole: (index: number) => Speaker): LogEvent {
  const words = entry.encoding === "base64url" ? decodeBase64(entry.body).toString() : entry.body;
  const durationMs = convertSecondsToMs(entry.duration);
  return createSpeechEvent({
    ch: getRole(getSpeakingPartyIndex(entry) ?? 0),
    text: typeof words === "string" ? words : "",
    t_ms: entry.start,
    end_ms: entry.start && durationMs ? entry.start + durationMs : undefined,
  });
}
