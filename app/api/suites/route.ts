import { listSuitesForFlag } from "@/lib/features/suites/queries";
import { defineUserRoute } from "@/lib/server/auth/guard-route";

export const GET = defineUserRoute("reviewer", ({ nextUrl }) =>
  listSuitesForFlag(Number(nextUrl.searchParams.get("flag")) || 0),
);
