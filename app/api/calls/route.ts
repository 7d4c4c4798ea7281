import { createLoader } from "nuqs/server";
import { callListParams } from "@/lib/features/calls/filter";
import { loadCallListPage } from "@/lib/features/calls/queries/call-list";
import { defineUserRoute } from "@/lib/server/auth/guard-route";

const readQuery = createLoader(callListParams);

export const GET = defineUserRoute("reviewer", (request) => loadCallListPage(readQuery(request.nextUrl.searchParams)));
