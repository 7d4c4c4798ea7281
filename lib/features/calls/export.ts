import { setImmediate } from "node:timers/promises";
import type { Call } from "@/lib/server/db/schema/calls";
import { getPublicUrl } from "@/lib/server/public-url";
import { type CsvCell, toCsv } from "@/lib/shared/text/csv";
import type { CallListQuery } from "./filter";
import { findCallsByIds, listOrderedCallIds } from "./queries/call-list";
import { getTagsByCallId, listTagValues } from "./queries/tags";

const CALLS_PER_BATCH = 250;
const MAX_TAG_COLUMNS = 200;

const COLUMNS: Record<string, (call: Call) => CsvCell> = {
  id: (call) => call.id,
  call: (call) => call.name,
  time: (call) => new Date(call.startedAt).toISOString(),
  source: (call) => call.source,
  origin: (call) => call.origin,
  status: (call) => call.status,
  duration_ms: (call) => call.durationMs,
  gap_p50_ms: (call) => call.gapP50Ms,
  gap_p95_ms: (call) => call.gapP95Ms,
  dnsmos_caller: (call) => call.quality?.caller?.ovrl,
  dnsmos_agent: (call) => call.quality?.agent?.ovrl,
  flags: (call) => (call.revision > 0 ? call.flagCount : null),
  open_flags: (call) => (call.revision > 0 ? call.openFlags : null),
  link: (call) => getPublicUrl(`/calls/${call.id}`),
};

/** Streams all calls that match `query` in list order, `CALLS_PER_BATCH` at a time, with one column per tag key. */
export async function* streamCallsCsv(query: CallListQuery): AsyncGenerator<Uint8Array> {
  const ids = listOrderedCallIds(query);
  const tagKeys = Object.keys(listTagValues()).slice(0, MAX_TAG_COLUMNS);
  const formatRows = (rows: CsvCell[][]) =>
    toCsv([...Object.keys(COLUMNS), ...tagKeys.map((key) => `tag:${key}`)], rows, { unmasked: ["time", "link"] });
  const header = formatRows([]);
  yield Buffer.from(header);

  for (let start = 0; start < ids.length; start += CALLS_PER_BATCH) {
    const batchIds = ids.slice(start, start + CALLS_PER_BATCH);
    const tags = getTagsByCallId(batchIds);
    const rows = findCallsByIds(batchIds).map((call) => {
      const callTags = new Map(Object.entries(tags.get(call.id) ?? {}));
      return [...Object.values(COLUMNS).map((getCell) => getCell(call)), ...tagKeys.map((key) => callTags.get(key))];
    });
    yield Buffer.from(formatRows(rows).slice(header.length));
    await setImmediate();
  }
}
