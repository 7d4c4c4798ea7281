import { z } from "zod";
import { recordingChunkSchema } from "@/lib/features/test-calls/live/recording-chunk";
import { saveRecordingChunk } from "@/lib/features/test-calls/recordings";
import { defineUserRoute, type UserRouteContext } from "@/lib/server/auth/guard-route";
import { readRequestJson } from "@/lib/server/http/body";

const MAX_CHUNK_BYTES = 2 * 2 ** 20;

// A route, because a closing tab can send a beacon but cannot run a server action.
export const POST = defineUserRoute("manager", async (request, { params, user }: UserRouteContext<"id">) =>
  saveRecordingChunk(
    z.uuid().parse(params.id),
    recordingChunkSchema.parse(await readRequestJson(request, MAX_CHUNK_BYTES)),
    user.id,
  ),
);
