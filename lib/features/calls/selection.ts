import { createLoader } from "nuqs/server";
import { z } from "zod";
import { callFilterParams } from "./filter";
import { findMatchingCallIds } from "./queries/call-list";

/** Either explicit call `ids`, or a `filter` query string that selects all matching calls. */
export const callSelectionSchema = z.union([
  z.object({ ids: z.array(z.int()).max(10_000) }),
  z.object({ filter: z.string() }),
]);

export type CallSelection = z.infer<typeof callSelectionSchema>;

const parseFilter = createLoader(callFilterParams);

export function resolveSelectedCallIds(selection: CallSelection): number[] {
  // Parse strictly: ignoring an invalid parameter would select more calls than intended.
  return "ids" in selection ? selection.ids : findMatchingCallIds(parseFilter(selection.filter, { strict: true }));
}
