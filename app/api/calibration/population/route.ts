import { populationSchema } from "@/lib/features/calibration/plan";
import { describePopulation } from "@/lib/features/calibration/service/population";
import { defineUserRoute } from "@/lib/server/auth/guard-route";
import { readRequestJson } from "@/lib/server/http/body";

export const POST = defineUserRoute("manager", async (request) =>
  describePopulation(populationSchema.parse(await readRequestJson(request))),
);
