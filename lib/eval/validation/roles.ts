import type { CallLog } from "../call-log";
import { getStatedCallerChannel } from "../signal/health/align";
import {
  ROLE_DECISIVE_NATS,
  ROLE_MIN_AGENT_CUE_SCORE,
  ROLE_MIN_OPENING_MS,
  ROLE_MIN_SPEECH_MS,
  ROLE_OPENING_NATS,
  ROLE_SUPPORTING_NATS,
} from "../signal/parameters";
import { sumDurationsMs } from "../signal/spans";
import type { HealthFinding, SignalMeasurements, StatedAlignment } from "../signal/types";
import { getDurationMs, SPEAKERS, type Speaker } from "../span";
import { computeAgentLogOdds, scoreRoleCues } from "../text/role-cues";
import type { TextOptions } from "../text/types";
import type { WordsMeasurements } from "../words/types";
import { countSharedBigrams, getLoggedTexts, getRecognizedTexts, hasDecisiveMargin } from "./word-overlap";

export interface RoleInput {
  /** With the roles that the log's timestamps suggested. */
  signal: SignalMeasurements;
  transcript: WordsMeasurements["transcript"];
  log: CallLog | null;
  alignment: StatedAlignment;
  options: TextOptions;
}

export interface RoleAssignment {
  callerChannel: number;
  /** Absent when the caller is on the stated or default channel and no evidence contradicts that. */
  finding?: HealthFinding;
}

export const formatChannelSide = (channel: number) => (channel === 0 ? "left" : "right");

/** Decides which channel is the caller's from the words on each. Null if they add nothing to the timestamps' result. */
export function assignRoles(input: RoleInput): RoleAssignment | null {
  const { signal, transcript, log, alignment, options } = input;
  if (!signal.separate_speakers || alignment.caller_channel !== undefined) return null;
  if (SPEAKERS.every((ch) => transcript[ch] === undefined)) return null;
  const statedChannel = getStatedCallerChannel(alignment, log);
  const createAssignment = (isSwapped: boolean, evidence: string): RoleAssignment => {
    const callerChannel = isSwapped ? 1 - signal.caller_channel : signal.caller_channel;
    if (callerChannel === (statedChannel ?? 0)) return { callerChannel };
    const message = `Swapped the channels: the file's ${formatChannelSide(callerChannel)} channel is the caller's, judging by ${evidence}.`;
    return { callerChannel, finding: { kind: "swapped-channels", corrected: true, message } };
  };

  const { straight, crossed } = countSharedBigrams(log, transcript, options);
  if (hasDecisiveMargin(straight, crossed) || hasDecisiveMargin(crossed, straight)) {
    return createAssignment(crossed > straight, "which side of the transcript each channel says");
  }
  const [agentTexts, callerTexts] = [getRecognizedTexts(transcript, "agent"), getRecognizedTexts(transcript, "caller")];
  const logOdds = computeAgentLogOdds(agentTexts, callerTexts) + scoreOpening(signal);
  const bothTalkLikeAgents =
    Math.min(scoreRoleCues(agentTexts), scoreRoleCues(callerTexts)) >= ROLE_MIN_AGENT_CUE_SCORE;
  if (Math.abs(logOdds) >= ROLE_DECISIVE_NATS && !bothTalkLikeAgents)
    return createAssignment(logOdds < 0, "what each channel says");

  const hasLoggedText = SPEAKERS.some((ch) => getLoggedTexts(log, ch).length > 0);
  const isLongEnough = sumDurationsMs([...signal.speech.caller, ...signal.speech.agent]) >= ROLE_MIN_SPEECH_MS;
  if (hasLoggedText || statedChannel !== undefined || !isLongEnough || logOdds > ROLE_SUPPORTING_NATS) return null;
  return {
    callerChannel: signal.caller_channel,
    finding: {
      kind: "unknown-roles",
      corrected: false,
      message: "What is said does not show which channel is the caller's. Listen, then confirm or swap the channels.",
      suggestion: { caller_channel: 1 - signal.caller_channel },
    },
  };
}

function scoreOpening({ speech }: SignalMeasurements): number {
  const findOpeningMs = (ch: Speaker) =>
    speech[ch].find((span) => getDurationMs(span) >= ROLE_MIN_OPENING_MS)?.start_ms ?? Number.MAX_SAFE_INTEGER;
  return ROLE_OPENING_NATS * Math.sign(findOpeningMs("caller") - findOpeningMs("agent"));
}
