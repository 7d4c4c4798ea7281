import { z } from "zod";
import { encodeWav } from "@/lib/eval/audio/wav";
import { computeClipDurationMs } from "@/lib/eval/judges/audio/clips";
import { concatenateClipAudio } from "@/lib/eval/judges/audio/concatenate";
import { MAX_AUDIT_CLIP_MS } from "@/lib/eval/judges/parameters";
import { requireCall } from "@/lib/features/calls/queries/calls";
import { createAgentClipReader } from "@/lib/features/judges/references";
import { defineUserRoute, type UserRouteContext } from "@/lib/server/auth/guard-route";
import { sendBytes } from "@/lib/server/http/send-file";

const spanTextSchema = z
  .string()
  .regex(/^\d{1,9}-\d{1,9}$/, "A span is written START-END, in milliseconds.")
  .transform((text) => ({ start_ms: Number(text.split("-")[0]), end_ms: Number(text.split("-")[1]) }))
  .refine(({ start_ms, end_ms }) => start_ms < end_ms, "END must be greater than START in each of `spans`.");

const spansSchema = z
  .array(spanTextSchema)
  .refine((spans) => computeClipDurationMs(spans) <= MAX_AUDIT_CLIP_MS, "A clip can be five minutes long at most.");

/** Returns the agent's audio for `spans`, concatenated as it is sent to a judge. */
export const GET = defineUserRoute("reviewer", async (request, { params }: UserRouteContext<"id">) => {
  const spans = spansSchema.parse((request.nextUrl.searchParams.get("spans") ?? "").split(","));
  const { samples, sampleRate } = await concatenateClipAudio(spans, createAgentClipReader(requireCall(params.id)));
  return sendBytes(request, encodeWav([samples], sampleRate), "audio/wav");
});
