import { randomBytes } from "node:crypto";
import { findCall } from "@/lib/features/calls/queries/calls";
import { runInTransaction } from "@/lib/server/db/transaction";
import { InputError } from "@/lib/shared/errors";
import { sumWeighted } from "@/lib/stats/estimate";
import { computeCalibrationStatus } from "../calibration-status";
import { resolveConsensus } from "../consensus";
import { computeDetectionMetrics } from "../machine-metrics";
import { type CalibrationPlan, drawItems } from "../plan";
import {
  deleteCalibrationSessionRow,
  insertCalibrationItem,
  insertCalibrationSession,
  listRaterAccounts,
  listSessionItems,
  listSessionLabels,
  requireCalibrationSession,
  updateCalibrationSession,
  upsertTranscribedTurn,
} from "../queries/sessions";
import type { CalibrationItem, CalibrationSession } from "../schema";
import { scoreTurns } from "../transcription-metrics";
import type { AnsweredItem, CalibrationCandidate } from "../types";
import { loadPopulation } from "./population";

export type NewCalibrationItem = CalibrationCandidate &
  Pick<CalibrationItem, "callId" | "condition" | "stratum" | "probability" | "raters">;

export function storeSessionItem(
  sessionId: number,
  position: number,
  { reference, ...item }: NewCalibrationItem,
): string {
  // The letter keeps a spreadsheet from reading an id as a number.
  const id = `c${randomBytes(10).toString("hex")}`;
  const referenceCallId = reference && findCall(Number(reference.call_id))?.id;
  insertCalibrationItem({ ...item, id, sessionId, position, referenceCallId, referenceSpans: reference?.spans });
  return id;
}

export async function createCalibrationSession(plan: CalibrationPlan, createdBy: string): Promise<number> {
  const { name, size: _size, raters, labels_per_item: _labelsPerItem, ...population } = plan;
  const active = new Set(listRaterAccounts().flatMap((user) => (user.active ? user.id : [])));
  const inactiveId = raters.find((id) => !active.has(id));
  if (inactiveId !== undefined) throw new InputError(`Rater ${inactiveId} has no active account.`);
  const { target, version, items } = await loadPopulation(population);

  return runInTransaction(() => {
    const drawn = drawItems(items, plan).filter((item) => findCall(item.callId));
    if (drawn.length === 0) throw new InputError("The chosen calls have nothing of this kind to label.");
    const id = insertCalibrationSession({ name, target, version, population, createdBy });
    for (const [position, item] of drawn.entries()) storeSessionItem(id, position, item);
    return id;
  });
}

/** Display names by user id. The email address is appended where two users share a name. */
export function loadRaterNames(): Map<string, string> {
  const byName = Map.groupBy(listRaterAccounts(), ({ name }) => name.toLowerCase());
  return new Map(
    [...byName.values()].flatMap((namesakes) =>
      namesakes.map(({ id, name, email }) => [id, namesakes.length > 1 ? `${name} (${email})` : name]),
    ),
  );
}

/** The only accessor for other raters' labels and the machine's answers. Throws 409 while the session is open. */
function loadAnsweredItems(session: CalibrationSession) {
  if (session.closedAt === null) throw new InputError("Labels and answers stay hidden until the session closes.", 409);
  const names = loadRaterNames();
  const labels = Map.groupBy(listSessionLabels(session.id), (label) => label.itemId);
  return listSessionItems(session.id).map((item): CalibrationItem & AnsweredItem => {
    const rows = labels.get(item.id) ?? [];
    const raterLabels = rows.filter((row) => !row.ruling);
    return {
      ...item,
      answers: new Map(raterLabels.map(({ userId, rater, label }) => [rater ?? names.get(userId ?? "") ?? "", label])),
      ruling: rows.findLast((row) => row.ruling)?.label,
    };
  });
}

export function loadResolvedItems(session: CalibrationSession) {
  return resolveConsensus(session.target.task, loadAnsweredItems(session));
}

/** Ends blind labeling permanently: labels given after the answers are visible would not be independent. */
export function closeCalibrationSession(id: number): void {
  runInTransaction(() => {
    if (requireCalibrationSession(id).closedAt !== null) return;
    updateCalibrationSession(id, { closedAt: Date.now() });
    publishResults(requireCalibrationSession(id));
  });
}

/** Refreshes a closed session's denormalized results. Skips imported sessions, which are not random samples. */
export function publishResults(session: CalibrationSession, adjudicatedItemId?: string): void {
  if (!session.population) return;
  const { task } = session.target;
  if (task === "type") {
    storeTurns(loadAnsweredItems(session).filter(({ id }) => id === (adjudicatedItemId ?? id)));
    return;
  }
  const items = loadResolvedItems(session);
  const metrics = {
    standing: computeCalibrationStatus(task, items),
    recall: task === "yes-no" ? computeDetectionMetrics(items).recall : null,
  };
  updateCalibrationSession(session.id, metrics);
}

/** A turn keeps the weight computed when the session closed; an adjudication changes only its error counts. */
function storeTurns(items: (CalibrationItem & AnsweredItem)[]): void {
  const turns = scoreTurns(resolveConsensus("type", items));
  const meanWeight = sumWeighted(turns, () => 1) / turns.length;
  for (const { source, weight, live, independent } of turns) {
    upsertTranscribedTurn({
      itemId: source.id,
      callId: source.callId,
      weight: weight / meanWeight,
      referenceWords: live.reference_words,
      liveErrors: live.errors,
      independentErrors: independent?.errors,
    });
  }
}

/** Whether any user has labeled in the session. Imported labels do not count, since they can be imported again. */
export function hasUserLabels(sessionId: number): boolean {
  return listSessionLabels(sessionId).some((label) => label.userId !== null);
}

export function deleteCalibrationSession(id: number): void {
  runInTransaction(() => {
    if (hasUserLabels(id))
      throw new InputError(`Session ${id} has labels from users, so it can be closed but not deleted.`, 409);
    deleteCalibrationSessionRow(id);
  });
}
