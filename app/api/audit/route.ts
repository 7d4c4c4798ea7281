import { createLoader } from "nuqs/server";
import { auditParams } from "@/lib/server/auth/audit-params";
import { defineUserRoute } from "@/lib/server/auth/guard-route";
import { listAuditEntries } from "@/lib/server/auth/queries";
import { createAttachmentResponse } from "@/lib/server/http/send-file";
import { toCsv } from "@/lib/shared/text/csv";

const MAX_EXPORTED_ENTRIES = 100_000;

const readQuery = createLoader(auditParams);

export const GET = defineUserRoute("admin", (request) => {
  const { entries } = listAuditEntries(readQuery(request.nextUrl.searchParams), MAX_EXPORTED_ENTRIES);
  const rows = entries.map(({ createdAt, actor, act, callId, detail }) => [
    new Date(createdAt).toISOString(),
    actor,
    act,
    callId,
    detail,
  ]);
  return createAttachmentResponse("audit-log", "csv", toCsv(["time", "actor", "act", "call", "path"], rows));
});
