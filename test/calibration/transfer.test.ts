import { describe, expect, test } from "vitest";
import { computeInterRaterAgreement, computeMachineAgreement } from "@/lib/features/calibration/agreement-metrics";
import { parseLabelTable } from "@/lib/features/calibration/label-table";
import {
  listCalibrationSessions,
  listSessionLabels,
  requireCalibrationSession,
} from "@/lib/features/calibration/queries/sessions";
import { computeDetectorAccuracy } from "@/lib/features/calibration/service/calibration-statuses";
import {
  buildBlankExport,
  buildSessionExport,
  buildVerdictExport,
  createExportResponse,
} from "@/lib/features/calibration/service/export";
import { importAsSession, importIntoSession } from "@/lib/features/calibration/service/import";
import { importVerdicts } from "@/lib/features/calibration/service/import-verdicts";
import { saveAnswer } from "@/lib/features/calibration/service/labeling";
import { requireCalibrationTarget } from "@/lib/features/calibration/service/population";
import { closeCalibrationSession } from "@/lib/features/calibration/service/sessions";
import { listCallFlags } from "@/lib/features/calls/queries/flags";
import { labelFlag } from "@/lib/features/review/label";
import { callIds, loadResults, startSession, users, withStoredCalls } from "./fixtures";

withStoredCalls();

const exportSession = (id, format) =>
  createExportResponse(buildSessionExport(requireCalibrationSession(id)), format).text();
const importAs = (target, text) =>
  importAsSession({ name: "Imported", target: requireCalibrationTarget(target), createdBy: "lead" }, text);

async function createLabeledSession() {
  const session = await startSession("flag:dropout", { size: 12 });
  for (const [index, item] of session.items.entries()) {
    saveAnswer(item.id, index % 5 === 0 ? "yes" : item.machine.label, users.ann, { ruling: false });
    saveAnswer(item.id, index === 1 ? null : index % 3 === 0 ? "yes" : item.machine.label, users.bo, { ruling: false });
  }
  closeCalibrationSession(session.id);
  saveAnswer(session.items[5].id, "yes", users.lead, { ruling: true });
  return session;
}

describe("export", () => {
  test("the exported CSV reproduces the session's agreement metrics", async () => {
    const { id } = await createLabeledSession();
    const { items } = parseLabelTable(await exportSession(id, "csv"));
    expect(new Set(items.map(({ weight }) => weight)).size).toBe(2);
    expect(computeInterRaterAgreement(items)).toEqual(loadResults(id).people);
    expect(computeMachineAgreement(items, ["yes", "no"])).toEqual(loadResults(id).machine);
  });

  test("every clip that a row names is in the archive", async () => {
    const { rows, files } = buildSessionExport(requireCalibrationSession((await createLabeledSession()).id));
    const clips = new Map(files);
    expect(rows).toHaveLength(24);
    for (const { clip, start_ms, end_ms } of rows) {
      const wav = Buffer.from(await clips.get(clip)());
      expect(((wav.length - 44) / wav.readUInt32LE(28)) * 1000).toBeGreaterThan(end_ms - start_ms);
    }
  });

  test("an open session exports only a blank label sheet", async () => {
    const { id, items } = await startSession("flag:dropout");
    saveAnswer(items[0].id, "yes", users.ann, { ruling: false });
    expect(() => buildSessionExport(requireCalibrationSession(id))).toThrow("hidden until");
    expect(await createExportResponse(buildBlankExport(requireCalibrationSession(id)), "csv").text()).not.toMatch(
      /yes|no\b|ann|flagged|double-charge/,
    );
  });
});

describe("import", () => {
  test.each(["csv", "jsonl"])(
    "a %s export imports with the same labels, unweighted and excluded from recall",
    async (format) => {
      const { id } = await createLabeledSession();
      const copy = await importAs("flag:dropout", await exportSession(id, format));
      expect(loadResults(copy).people).toEqual(loadResults(id).people_unweighted);
      expect(computeDetectorAccuracy(false).find(({ kind }) => kind === "dropout").recall.session_id).toBe(id);
    },
  );

  test("imports external raters' labels into an open session and normalizes their spelling", async () => {
    const { id, items } = await startSession("flag:dropout");
    const buildSheet = (...labels) =>
      [
        "Item;Rater;Label",
        ...labels.map((label, index) => `${items[index].id};${index % 2 ? "CY" : "Cy"};${label}`),
      ].join("\r\n");
    expect(() => importIntoSession(id, buildSheet("yes", "perhaps"))).toThrow(/^Line 3: "perhaps" is not an answer/);
    expect(() => importIntoSession(id, buildSheet("yes").replace("Cy", "Ann"))).toThrow("Ann labels this session here");
    expect(() => importIntoSession(id, `${buildSheet("yes")}\n${items[0].id};cy;no`)).toThrow("Lines 2 and 3");
    expect(listSessionLabels(id)).toEqual([]);
    expect(importIntoSession(id, buildSheet("Yes", "FALSE", "", "Can't tell"))).toBe(3);
    expect(listSessionLabels(id).map(({ rater, label }) => [rater, label])).toEqual([
      ["Cy", "yes"],
      ["Cy", "no"],
      ["Cy", null],
    ]);
    closeCalibrationSession(id);
    expect(() => importIntoSession(id, buildSheet("no"))).toThrow("has closed");
  });

  test.each([
    ["flag:dropout", "nowhere,0,900,cy,yes", /Line 2: There is no call "nowhere"/],
    ["flag:dropout", "tax-receipt,1.5,2.5,cy,yes", /"1.5" is not a time in whole milliseconds/],
    ["flag:dropout", "tax-receipt,900000,900500,cy,yes", /no answer at that time/],
    ["transcription", "tax-receipt,0,30000,cy,hello", /must cover one whole turn/],
  ])("rejects the whole import for %s with row %s", async (target, row, message) => {
    await expect(importAs(target, `call_id,start_ms,end_ms,rater,label\n${row}`)).rejects.toThrow(message);
    expect(listCalibrationSessions()).toEqual([]);
  });

  test("imports exported verdicts without overwriting existing ones", async () => {
    const [first, second] = listCallFlags(callIds["inhaler-stock"]);
    labelFlag(first.id, { verdict: "confirmed", note: "=1+1" }, { userId: "ann" });
    labelFlag(second.id, { verdict: "rejected" }, { userId: "bo" });
    const csv = await createExportResponse(buildVerdictExport(), "csv").text();
    expect(csv).toContain("'=1+1");

    labelFlag(second.id, { verdict: null }, { userId: "bo" });
    const unmatchedRow = csv.split("\r\n")[1].replace("inhaler-stock", "tax-receipt");
    expect(await importVerdicts(csv.replace("confirmed", "rejected") + unmatchedRow)).toEqual({
      imported: 1,
      already_judged: 1,
      unmatched_lines: [4],
    });
    expect(buildVerdictExport().rows).toMatchObject([
      { rater: "ann", label: "confirmed" },
      { rater: "bo", label: "rejected" },
    ]);
  });
});
