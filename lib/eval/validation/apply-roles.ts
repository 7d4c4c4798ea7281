import type { LayerInput } from "../evaluate";
import type { Measurements } from "../measurements";
import { measureSignal } from "../signal/measure";
import { getOtherSpeaker } from "../span";
import type { RoleAssignment } from "./roles";

/** The measurements so far with the caller on the assigned channel, and the log's clock fitted again. No model runs. */
export async function applyRoles(input: LayerInput, { callerChannel, finding }: RoleAssignment): Promise<Measurements> {
  const { measured } = input;
  const alignment = { ...input.alignment, caller_channel: callerChannel };
  const signal = await measureSignal({ ...input, alignment, previous: measured });
  if (finding) signal.health.unshift(finding);
  if (callerChannel === measured.signal.caller_channel || !measured.quality) return { ...measured, signal };
  const windows = measured.quality.windows.map((window) => ({ ...window, ch: getOtherSpeaker(window.ch) }));
  return { ...measured, signal, quality: { ...measured.quality, windows } };
}
