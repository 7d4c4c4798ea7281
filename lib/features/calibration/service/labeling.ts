import { encodeWav } from "@/lib/eval/audio/wav";
import { concatenateClipAudio } from "@/lib/eval/judges/audio/concatenate";
import type { Span } from "@/lib/eval/span";
import { readClip, readClipWav } from "@/lib/features/calls/clip";
import { requireCall } from "@/lib/features/calls/queries/calls";
import { hasRole, type User } from "@/lib/server/auth/roles";
import { runInTransaction } from "@/lib/server/db/transaction";
import { InputError } from "@/lib/shared/errors";
import { isInRandomSample } from "@/lib/stats/random";
import { compareLabels, type RatingLabel } from "@/lib/stats/rated-items";
import { convertAnswerToLabel, convertLabelToAnswer } from "../answers";
import {
  insertCalibrationLabel,
  listSessionItems,
  listSessionLabels,
  requireCalibrationItem,
  requireCalibrationSession,
} from "../queries/sessions";
import type { CalibrationItem } from "../schema";
import type { DisplayedLogLine } from "../types";
import { loadResolvedItems, publishResults } from "./sessions";

/** The item as sent to the browser, without its call, time in the call, stratum or machine answer. */
export interface BlindItem {
  id: string;
  /** From the start of the clip. */
  focus: Span | null;
  /** Whose voice each channel of the clip holds. */
  ch: CalibrationItem["ch"];
  lines: DisplayedLogLine[];
  /** The viewer's answer. Undefined if unanswered; null is "can't tell". */
  answer?: RatingLabel | null;
  /** For an adjudicator: what the raters answered, without their names. */
  disputed?: RatingLabel[];
}

/** Whether `viewer` hears the reference first. The hash includes the call and time, which viewers never receive. */
export function isReferenceFirst(item: CalibrationItem, viewer: string): boolean {
  return isInRandomSample(`${item.id} ${viewer} ${item.callId} ${item.spans[0]?.start_ms}`, 0.5);
}

export function toBlindItem({ id, spans, focus, ch, lines }: CalibrationItem): BlindItem {
  const offset = spans[0]?.start_ms ?? 0;
  return { id, ch, lines, focus: focus && { start_ms: focus.start_ms - offset, end_ms: focus.end_ms - offset } };
}

export function listItemsToLabel(sessionId: number, user: User): BlindItem[] {
  const { target } = requireCalibrationSession(sessionId);
  const ownLabels = listSessionLabels(sessionId).filter((row) => row.userId === user.id && !row.ruling);
  const latest = new Map(ownLabels.map((row) => [row.itemId, row.label]));
  return listSessionItems(sessionId)
    .filter((item) => item.raters.includes(user.id))
    .map((item) => {
      const label = latest.get(item.id);
      return {
        ...toBlindItem(item),
        answer: label && convertLabelToAnswer(target.task, label, isReferenceFirst(item, user.id)),
      };
    });
}

/** Omits the machine's answer, which would bias the adjudications that it is measured against. */
export function listItemsToAdjudicate(sessionId: number, user: User): BlindItem[] {
  const session = requireCalibrationSession(sessionId);
  return loadResolvedItems(session)
    .filter((item) => item.disputed)
    .map(({ source, labels }) => {
      const toViewerAnswer = (label: RatingLabel) =>
        convertLabelToAnswer(session.target.task, label, isReferenceFirst(source, user.id));
      const disputed = [...labels.values()].map(toViewerAnswer).sort(compareLabels);
      return { ...toBlindItem(source), answer: source.ruling && toViewerAnswer(source.ruling), disputed };
    });
}

/** Records a rater's label while the session is open or, with `ruling`, an adjudication after it has closed. */
export function saveAnswer(
  itemId: string,
  answer: RatingLabel | null,
  user: User,
  { ruling }: { ruling: boolean },
): void {
  runInTransaction(() => {
    const item = requireCalibrationItem(itemId);
    const session = requireCalibrationSession(item.sessionId);
    const closed = session.closedAt !== null;
    if (ruling && !closed) throw new InputError("Close the session before adjudicating.", 409);
    if (!ruling && closed) throw new InputError(`Session ${session.id} has closed, so it accepts no more labels.`, 409);
    if (!ruling && !item.raters.includes(user.id)) throw new InputError(`Item ${itemId} is not one of yours.`, 403);

    if (ruling && !listSessionLabels(session.id).some((row) => row.itemId === itemId && row.label !== null)) {
      throw new InputError(`Item ${itemId} has no labels to adjudicate.`);
    }

    const label =
      answer === null ? null : convertAnswerToLabel(session.target.task, answer, isReferenceFirst(item, user.id));
    insertCalibrationLabel({ itemId, userId: user.id, ruling, label });
    if (ruling) publishResults(session, itemId);
  });
}

export async function loadClipForUser(itemId: string, side: "a" | "b", user: User): Promise<Uint8Array> {
  const item = requireCalibrationItem(itemId);
  if (!item.raters.includes(user.id) && !hasRole(user, "manager"))
    throw new InputError(`Item ${itemId} is not one of yours.`, 403);
  return loadSideAudio(item, side, user.id);
}

/** An item without a reference has only side "a". */
export function loadSideAudio(item: CalibrationItem, side: "a" | "b", viewer: string): Promise<Uint8Array> {
  const isReference = item.referenceSpans !== null && isReferenceFirst(item, viewer) === (side === "a");
  return loadItemAudio(item, isReference ? "reference" : "clip");
}

/** Returns a WAV file without metadata. Multiple spans are joined as they were for the judge. */
export async function loadItemAudio(item: CalibrationItem, part: "clip" | "reference"): Promise<Uint8Array> {
  const [callId, spans] =
    part === "clip" ? [item.callId, item.spans] : [item.referenceCallId, item.referenceSpans ?? []];
  const call = requireCall(callId ?? 0);
  const { ch } = item;
  if (ch === null) return readClipWav(call, spans[0] ?? { start_ms: 0, end_ms: 0 });

  const { samples, sampleRate } = await concatenateClipAudio(spans, async (span) => {
    const { channels, sampleRate } = await readClip(call, span, ch);
    return { samples: channels[0] ?? new Int16Array(), sampleRate };
  });
  return encodeWav([samples], sampleRate);
}
