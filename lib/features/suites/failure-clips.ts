import { expandSpan } from "@/lib/eval/span";
import { readClipWav } from "@/lib/features/calls/clip";
import { getCallReport, requireCall } from "@/lib/features/calls/queries/calls";
import { findFlag } from "@/lib/features/calls/queries/flags";
import { addScenarioClip } from "@/lib/features/test-calls/clips";
import { findTriggeringTurn } from "@/lib/features/test-calls/live/triggering-turn";
import type { ScenarioClipView } from "@/lib/features/test-calls/queries/scenarios";
import { InputError } from "@/lib/shared/errors";

const MARGIN_MS = 150;

/** Creates a test-call clip from the caller turn that triggered the flag `flagId`. */
export async function createFailureClip(flagId: number): Promise<ScenarioClipView> {
  const flag = findFlag(flagId);
  const report = flag && getCallReport(flag.callId);
  if (!flag || !report)
    throw new InputError(`Flag ${flagId} or its report does not exist. Its call may have been deleted.`, 404);
  if (!report.separate_speakers)
    throw new InputError(
      `Call ${flag.callId} has both speakers on one channel, so the caller's audio cannot be extracted.`,
    );
  const turn = findTriggeringTurn(report, flag);
  if (!turn) throw new InputError(`No caller turn precedes flag ${flagId}, so there is nothing to replay.`);
  const wav = await readClipWav(requireCall(flag.callId), expandSpan(turn.span, MARGIN_MS), "caller");
  return addScenarioClip([wav], { directions: turn.directions, callId: flag.callId });
}
