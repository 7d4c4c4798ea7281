import { mkdirSync, writeFileSync } from "node:fs";
import { beforeAll, beforeEach } from "vitest";
import { generatePlaybackWav } from "@/lib/eval/audio/playback";
import { calibrationPlanSchema } from "@/lib/features/calibration/plan";
import { listSessionItems, requireCalibrationSession } from "@/lib/features/calibration/queries/sessions";
import { computeSessionResults } from "@/lib/features/calibration/results";
import { createCalibrationSession, loadResolvedItems } from "@/lib/features/calibration/service/sessions";
import { getCallDirectory, getCallFilePath } from "@/lib/features/calls/files";
import { saveCallLog } from "@/lib/features/calls/queries/calls";
import { setTags } from "@/lib/features/calls/queries/tags";
import { storeMeasurements } from "@/lib/features/evaluation/store-report";
import { evaluateSample } from "../judges/calls";
import { addCall } from "../support/calls";
import { addUser, setupDataDirectory } from "../support/data-directory";

const SAMPLE_NAMES = ["inhaler-stock", "double-charge", "tax-receipt", "transfer-prescription"];

export const samples = {};
export const callIds: Record<string, number> = {};
export const users = {};

/** Stores four sample calls evaluated by the signal layer, the manager "lead", and the reviewers "ann" and "bo". */
export function withStoredCalls() {
  beforeAll(async () => {
    for (const name of SAMPLE_NAMES) samples[name] = await evaluateSample(name);
  });
  setupDataDirectory();
  beforeEach(() => {
    Object.assign(users, { lead: addUser("lead", "manager"), ann: addUser("ann"), bo: addUser("bo") });
    for (const name of SAMPLE_NAMES) {
      const { recording, log, measurements } = samples[name];
      const call = addCall({ name });
      mkdirSync(getCallDirectory(call), { recursive: true });
      writeFileSync(getCallFilePath(call, "playback.wav"), Buffer.concat([...generatePlaybackWav(recording, 0)]));
      saveCallLog(call.id, log);
      setTags(call.id, log.tags);
      storeMeasurements(call.id, measurements);
      callIds[name] = call.id;
    }
  });
}

export const POPULATION = { version: null, condition: "none", days: null, tags: [], with_samples: false, seed: "1" };

export async function startSession(target: string, changes = {}) {
  const plan = { ...POPULATION, target, name: "Test", size: 8, raters: ["ann", "bo"], labels_per_item: 2, ...changes };
  const id = await createCalibrationSession(calibrationPlanSchema.parse(plan), "lead");
  return { id, items: listSessionItems(id) };
}

export function loadResults(id: number) {
  const session = requireCalibrationSession(id);
  return computeSessionResults(session.target.task, loadResolvedItems(session));
}
