import { saveCallLog } from "@/lib/features/calls/queries/calls";
import { setTags } from "@/lib/features/calls/queries/tags";
import { storeMeasurements } from "@/lib/features/evaluation/store-report";
import { addCall } from "./calls";

/** Stores a synthetic call as the server stores a worker's result. Returns its id. */
export function storeSynthetic({ measurements, log }, { tags = {}, ...values } = {}): number {
  const { id } = addCall(values);
  if (log) saveCallLog(id, log);
  setTags(id, tags);
  storeMeasurements(id, measurements);
  return id;
}
