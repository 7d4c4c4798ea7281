import { cpSync, existsSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { listMissingModelFiles } from "@/lib/eval/models/store";
import { DNSMOS } from "@/lib/eval/quality/model";
import { findMatchingCallIds } from "@/lib/features/calls/queries/call-list";
import { addSamples } from "@/lib/features/ingestion/samples";
import { getConnection } from "@/lib/server/db/client";
import { TestServer } from "./server";

const CACHE_DIRECTORY = "node_modules/.cache/hearsay-sample-data";

/** False on a machine that cannot download DNSMOS. In CI the tests expect its scores, and fail without them. */
export const hasSampleQuality = () => Boolean(process.env.CI) || listMissingModelFiles(DNSMOS).length === 0;

/** Puts the samples through a real server and worker, and keeps the resulting data folder. */
export async function evaluateSamples() {
  const server = await new TestServer().start();
  await server.inside(addSamples);
  for (const id of findMatchingCallIds({})) await server.settled(id);
  await server.stop();
  getConnection().exec("delete from api_tokens; pragma wal_checkpoint(truncate)");
  cpSync(server.data, CACHE_DIRECTORY, { recursive: true });
  await server.remove();
}

/** A new data folder that holds the evaluated samples and no accounts. */
export async function copySampleData() {
  if (!existsSync(CACHE_DIRECTORY)) await evaluateSamples();
  const directory = mkdtempSync(join(tmpdir(), "hearsay-test-"));
  cpSync(CACHE_DIRECTORY, directory, { recursive: true });
  return directory;
}
