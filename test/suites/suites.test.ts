import { readFileSync, rmSync } from "node:fs";
import { unzipSync } from "fflate";
import { afterAll, beforeAll, expect, it } from "vitest";
import { listCallFlags } from "@/lib/features/calls/queries/flags";
import { labelFlag } from "@/lib/features/review/label";
import { addToSuite } from "@/lib/features/suites/cases";
import { streamSuiteArchive } from "@/lib/features/suites/export";
import { getConnection } from "@/lib/server/db/client";
import { copySampleData } from "../support/sample-data";
import { getSamplePaths, TestServer } from "../support/server";
import { runGateCommand, setupTemporaryDirectory } from "./run-gate";

const { path, write } = setupTemporaryDirectory();
let server: TestServer;

beforeAll(async () => {
  server = new TestServer({}, await copySampleData());
}, 600_000);

afterAll(() => {
  getConnection().close();
  return server.remove();
});

const findCallFlag = (call: string, kind: string) =>
  listCallFlags(server.idOf(call)).find((flag) => flag.kind === kind);
const setVerdict = ({ id }, verdict) => labelFlag(id, { verdict }, { rater: "A" });

it("accepts only confirmed flags, and exports only those still confirmed", () => {
  const flag = findCallFlag("delivery-address", "talk-over");
  expect(() => addToSuite("Doubtful", flag.id, null)).toThrow("Only a confirmed failure");
  setVerdict(flag, "confirmed");
  addToSuite("Doubtful", flag.id, null);
  expect(addToSuite("DOUBTFUL", flag.id, null)).toBe("Doubtful");
  setVerdict(flag, "rejected");
  expect(() => streamSuiteArchive("Doubtful")).toThrow("no confirmed failure");
});

it("exports a directory that fails the gate until each call is replaced by one without its failure", async () => {
  const flags = [findCallFlag("inhaler-stock", "slow-response"), findCallFlag("double-charge", "content")];
  for (const flag of flags) {
    setVerdict(flag, "confirmed");
    addToSuite("Known faults", flag.id, null);
  }
  const archive = new Uint8Array(await new Response(streamSuiteArchive("Known faults")).arrayBuffer());
  for (const [name, bytes] of Object.entries(unzipSync(archive))) write(name, bytes);
  const getGateOutcomes = async () => {
    const { code, stdout } = await runGateCommand([path("known-faults"), "--json"]);
    return [code, ...JSON.parse(stdout).checks.map((check) => check.found)];
  };
  expect(await getGateOutcomes()).toEqual([1, "flagged", "flagged"]);

  const [slow, refund] = [`inhaler-stock-${flags[0].callId}`, `double-charge-${flags[1].callId}`];
  const removeCallFiles = (name: string) => ["wav", "json"].map((type) => rmSync(path(`known-faults/${name}.${type}`)));
  const writePassingCall = (name: string) => {
    const { audio, log } = getSamplePaths("flu-shot");
    write(`known-faults/${name}.ogg`, readFileSync(audio));
    write(`known-faults/${name}.json`, JSON.stringify({ ...JSON.parse(readFileSync(log, "utf8")), call_id: name }));
  };
  [slow, refund].forEach(removeCallFiles);
  writePassingCall(slow);
  expect(await getGateOutcomes()).toEqual([1, "not flagged", "no such call"]);
  writePassingCall(refund);
  expect(await getGateOutcomes()).toEqual([0, "not flagged", "not flagged"]);
});
