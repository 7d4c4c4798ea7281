import { rm } from "node:fs/promises";
import { z } from "zod";
import { getCallFilePath, moveToCallDirectory } from "@/lib/features/calls/files";
import { renewLeaseOrThrow } from "@/lib/features/operations/worker-leases";
import { defineTokenRoute } from "@/lib/server/auth/guard-route";
import { streamRequestBody } from "@/lib/server/http/body";
import { sendFile } from "@/lib/server/http/send-file";
import { stageFile } from "@/lib/server/staging";
import { DERIVED_FILES, ORIGINAL_FILES } from "@/lib/worker/protocol";

type Params = { lease: string; file: string };

const MAX_DERIVED_BYTES = 2 ** 31;

export const GET = defineTokenRoute<Params>("worker", (request, { params }) => {
  const file = getCallFilePath(renewLeaseOrThrow(params.lease).call, z.enum(ORIGINAL_FILES).parse(params.file));
  return sendFile(request, file, "application/octet-stream");
});

export const PUT = defineTokenRoute<Params>("worker", async (request, { params }) => {
  const file = z.enum(DERIVED_FILES).parse(params.file);
  const staged = await stageFile(streamRequestBody(request, MAX_DERIVED_BYTES), MAX_DERIVED_BYTES);
  try {
    moveToCallDirectory(staged.path, renewLeaseOrThrow(params.lease).call, file);
  } finally {
    await rm(staged.path, { force: true });
  }
});
