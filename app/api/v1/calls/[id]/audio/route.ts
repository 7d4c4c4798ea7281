import { getAudio } from "@/lib/features/public-api/calls";
import { routeFor } from "@/lib/features/public-api/operation";

export const GET = routeFor(getAudio);
