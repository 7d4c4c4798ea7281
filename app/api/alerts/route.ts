import { listAlerts, listRecentAlertEvents } from "@/lib/features/alerts/queries";
import { defineUserRoute } from "@/lib/server/auth/guard-route";
import { createAttachmentResponse } from "@/lib/server/http/send-file";
import { toCsv } from "@/lib/shared/text/csv";

const MAX_EXPORTED_EVENTS = 10_000;

/** Returns the firing alerts or, with the `csv` parameter, the alert history. */
export const GET = defineUserRoute("reviewer", ({ nextUrl }) => {
  if (!nextUrl.searchParams.has("csv")) return listAlerts().filter(({ firingSince }) => firingSince !== null);
  const rows = listRecentAlertEvents(MAX_EXPORTED_EVENTS).map(({ createdAt, message, delivery, error }) => [
    new Date(createdAt).toISOString(),
    message,
    delivery,
    error,
  ]);
  return createAttachmentResponse("alerts", "csv", toCsv(["time", "alert", "webhook", "error"], rows));
});
