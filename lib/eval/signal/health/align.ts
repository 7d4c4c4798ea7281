import { formatDuration, formatPercent } from "@/lib/shared/format";
import type { CallLog } from "../../call-log";
import type { Span } from "../../span";
import { ALIGNMENT_MIN_ANCHOR_COUNT } from "../parameters";
import type { Clock, HealthFinding, StatedAlignment } from "../types";
import { findBestAlignment } from "./alignment-hypotheses";
import { extractAnchors, SpeechEdges } from "./anchors";
import { isTurnOrderSwapped } from "./turn-order";

export interface ChannelClockInput {
  /** Each channel's speech: one list where the speakers share a channel. */
  speech: Span[][];
  durationMs: number;
  log: CallLog | null;
  alignment: StatedAlignment;
}

export interface ChannelClockAlignment {
  caller_channel: number;
  clock: Clock;
  health: HealthFinding[];
}

/** The caller's channel according to a user, the call's source or its log, in that order. */
export function getStatedCallerChannel(alignment: StatedAlignment, log: CallLog | null): number | undefined {
  return alignment.caller_channel ?? alignment.default_caller_channel ?? log?.caller_channel;
}

/** Estimates the caller's channel and the log's clock. Applies a clear correction, and suggests an uncertain one. */
export function alignChannelsAndClock({
  speech,
  durationMs,
  log,
  alignment,
}: ChannelClockInput): ChannelClockAlignment {
  const hasSeparateChannels = speech.length === 2;
  const statedChannel = hasSeparateChannels ? (getStatedCallerChannel(alignment, log) ?? 0) : 0;
  const statedAlignment = {
    caller_channel: statedChannel,
    clock: { offset_ms: alignment.offset_ms ?? alignment.default_offset_ms ?? 0, rate: 1 },
    health: [],
  };
  const speechBySpeaker = {
    caller: speech[statedChannel] ?? [],
    agent: speech[hasSeparateChannels ? 1 - statedChannel : 0] ?? [],
  };
  const maySwap = hasSeparateChannels && alignment.caller_channel === undefined;
  const anchors = extractAnchors(log);
  if (anchors.length < ALIGNMENT_MIN_ANCHOR_COUNT) {
    return log && maySwap && isTurnOrderSwapped(log, speechBySpeaker)
      ? { ...statedAlignment, health: [createSwapFinding(1 - statedChannel, false)] }
      : statedAlignment;
  }

  const edges = {
    caller: new SpeechEdges(speechBySpeaker.caller, durationMs),
    agent: new SpeechEdges(speechBySpeaker.agent, durationMs),
  };
  const result = findBestAlignment(anchors, edges, {
    maySwap,
    offsetMs: alignment.offset_ms,
    initialOffsetMs: statedAlignment.clock.offset_ms,
  });
  if (!result) return statedAlignment;
  const { best, isDecisive } = result;
  const { clock, swapped } = best;
  const health = [
    ...(swapped ? [createSwapFinding(1 - statedChannel, isDecisive)] : []),
    ...(clock.offset_ms !== statedAlignment.clock.offset_ms ? [createOffsetFinding(clock.offset_ms, isDecisive)] : []),
    ...(clock.rate !== 1 ? [createDriftFinding(clock.rate, isDecisive)] : []),
  ];
  return isDecisive
    ? { caller_channel: swapped ? 1 - statedChannel : statedChannel, clock, health }
    : { ...statedAlignment, health };
}

function createSwapFinding(caller_channel: number, corrected: boolean): HealthFinding {
  const side = caller_channel === 0 ? "left" : "right";
  const kind = "swapped-channels";
  return corrected
    ? {
        kind,
        corrected,
        message: `The channels were swapped: the log puts the caller on the ${side}, so we read them that way.`,
      }
    : {
        kind,
        corrected,
        message: `The caller may be on the ${side} channel, but the log does not settle it. Listen, and swap them if so.`,
        suggestion: { caller_channel },
      };
}

function createOffsetFinding(offset_ms: number, corrected: boolean): HealthFinding {
  const offsetText = `${formatDuration(Math.abs(offset_ms))} ${offset_ms < 0 ? "late" : "early"}`;
  const kind = "clock-offset";
  return corrected
    ? { kind, corrected, message: `The log's times were ${offsetText}, and have been moved to fit the speech.` }
    : {
        kind,
        corrected,
        message: `The log's times may be ${offsetText}, but too few lines fit to be sure. Listen, and set the offset if so.`,
        suggestion: { offset_ms },
      };
}

function createDriftFinding(rate: number, corrected: boolean): HealthFinding {
  const error = 1 / rate - 1;
  const driftText = `${formatPercent(Math.abs(error), Math.abs(error) < 0.01 ? 2 : 1)} ${error > 0 ? "fast" : "slow"}`;
  const message = corrected
    ? `The log's clock ran ${driftText} against the recording, and its times have been scaled to fit the speech.`
    : `The log's clock may run ${driftText} against the recording, but too few lines fit to be sure. Check the later lines.`;
  return { kind: "clock-drift", corrected, message };
}
