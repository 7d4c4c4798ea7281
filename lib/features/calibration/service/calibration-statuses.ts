import { FLAG_KIND_NAMES } from "@/lib/eval/flags";
import { estimateProportion } from "@/lib/stats/proportion";
import type { CalibrationStatus } from "../calibration-status";
import { listCalibrationSessions } from "../queries/sessions";
import { countVerdictsByKind } from "../queries/sources";
import { buildOriginFilter } from "./population";

export interface JudgeCalibrationStatus extends CalibrationStatus {
  /** A target's id: "pairwise:pacing", "text:policy", "voice-audit" or "dnsmos". */
  judge: string;
  version: string;
  session_id: number;
}

/** One status per judge version: that of its latest conclusive session, else that of its latest session. */
export function listJudgeCalibrationStatuses(): JudgeCalibrationStatus[] {
  const statuses = listCalibrationSessions().flatMap(({ id, target, version, standing: status }) =>
    status && version ? [{ ...status, judge: target.id, version, session_id: id }] : [],
  );
  return [...Map.groupBy(statuses, ({ judge, version }) => `${judge} ${version}`).values()].flatMap(
    (latestFirst) => latestFirst.find(({ state }) => state !== "inconclusive") ?? latestFirst.slice(0, 1),
  );
}

/** Returns a predicate for whether a judge version may count toward a gate or an alert. Queries the sessions once. */
export function createCalibrationCheck(): (judge: string, version: string) => boolean {
  const calibrated = listJudgeCalibrationStatuses().filter(({ state }) => state === "calibrated");
  return (judge, version) => calibrated.some((status) => status.judge === judge && status.version === version);
}

/** For each kind of flag, precision from reviewers' verdicts, and recall from its latest session that gave one. */
export function computeDetectorAccuracy(withSamples: boolean) {
  const counts = countVerdictsByKind(buildOriginFilter(withSamples));
  const sessions = listCalibrationSessions().filter(({ population }) => withSamples || !population?.with_samples);
  return FLAG_KIND_NAMES.map((kind) => {
    const { raised = 0, confirmed = 0, rejected = 0, added = 0 } = counts.get(kind) ?? {};
    const session = sessions.find(
      ({ target, recall }) => target.id === `flag:${kind}` && recall && recall.value !== null,
    );
    return {
      kind,
      raised,
      added,
      precision: estimateProportion(confirmed, confirmed + rejected, "No flag has been confirmed or rejected yet."),
      recall: session?.recall ? { estimate: session.recall, session_id: session.id } : null,
    };
  });
}
