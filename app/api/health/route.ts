import { definePublicRoute } from "@/lib/server/auth/guard-route";
import { assertDatabaseReadable } from "@/lib/server/db/maintenance";

export const GET = definePublicRoute(() => {
  assertDatabaseReadable();
  return { status: "ok" };
});
