import { InputError } from "@/lib/shared/errors";
import type { EvaluationInput } from "../evaluate";
import { SPEAKERS } from "../span";
import { measureChannels } from "./channels";
import { alignChannelsAndClock, getStatedCallerChannel } from "./health/align";
import { findSharedChannel } from "./health/shared-channel";
import { findSilence } from "./health/silence";
import { SIGNAL_MODEL } from "./model-name";
import type { ChannelMeasurements, SignalMeasurements } from "./types";

type SignalSource = Pick<EvaluationInput, "recording" | "log" | "alignment" | "previous">;

const EMPTY_CHANNEL: ChannelMeasurements = { speech: [], not_speech: [], holes: [], repeats: [] };

/** Measures each channel, then assigns the speakers. With `previous`, a new log or alignment runs no model. */
export async function measureSignal({
  recording,
  log,
  alignment,
  previous,
}: SignalSource): Promise<SignalMeasurements> {
  const statedChannel = getStatedCallerChannel(alignment, log) ?? 0;
  if (statedChannel !== 0 && statedChannel !== 1)
    throw new InputError(`The caller's channel must be 0 or 1, not ${statedChannel}.`);

  const sharedChannelFinding = findSharedChannel(recording);
  const channels =
    previous?.signal.model === SIGNAL_MODEL
      ? toChannelMeasurements(previous.signal)
      : await measureChannels(recording, sharedChannelFinding ? 1 : 2);
  const speech = channels.map((channel) => channel.speech);
  const { caller_channel, clock, health } = alignChannelsAndClock({
    speech,
    durationMs: recording.duration_ms,
    log,
    alignment,
  });
  const caller = channels[caller_channel] ?? EMPTY_CHANNEL;
  const agent = channels[1 - caller_channel] ?? EMPTY_CHANNEL;

  return {
    model: SIGNAL_MODEL,
    caller_channel,
    separate_speakers: !sharedChannelFinding,
    clock,
    health: [
      ...(sharedChannelFinding ? [sharedChannelFinding] : []),
      ...findSilence(recording, speech, caller_channel),
      ...health,
    ],
    speech: { caller: caller.speech, agent: agent.speech },
    not_speech: { caller: caller.not_speech, agent: agent.not_speech },
    holes: { caller: caller.holes, agent: agent.holes },
    repeats: { caller: caller.repeats, agent: agent.repeats },
  };
}

/** Stored measurements, back in the file's order. */
function toChannelMeasurements({
  speech,
  not_speech,
  holes,
  repeats,
  ...signal
}: SignalMeasurements): ChannelMeasurements[] {
  const speakers = signal.caller_channel === 0 ? SPEAKERS : SPEAKERS.toReversed();
  return speakers
    .slice(0, signal.separate_speakers ? 2 : 1)
    .map((ch) => ({ speech: speech[ch], not_speech: not_speech[ch], holes: holes[ch], repeats: repeats[ch] }));
}
