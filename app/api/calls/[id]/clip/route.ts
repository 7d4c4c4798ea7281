import { z } from "zod";
import { getDurationMs } from "@/lib/eval/span";
import { readClipWav } from "@/lib/features/calls/clip";
import { requireCall } from "@/lib/features/calls/queries/calls";
import { defineUserRoute, type UserRouteContext } from "@/lib/server/auth/guard-route";
import { sendBytes } from "@/lib/server/http/send-file";

const MAX_CLIP_MS = 5 * 60_000;

const clipQuerySchema = z
  .object({ start_ms: z.coerce.number(), end_ms: z.coerce.number(), ch: z.enum(["caller", "agent"]).optional() })
  .refine((span) => getDurationMs(span) <= MAX_CLIP_MS, "A clip can be five minutes long at most.");

export const GET = defineUserRoute("reviewer", async (request, { params }: UserRouteContext<"id">) => {
  const { ch, ...span } = clipQuerySchema.parse(Object.fromEntries(request.nextUrl.searchParams));
  return sendBytes(request, await readClipWav(requireCall(params.id), span, ch), "audio/wav");
});
