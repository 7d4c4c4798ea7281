import { getFlags } from "@/lib/server/api/flags";
import { routeFor } from "@/lib/server/api/operation";

export const GET = routeFor(getFlags);
