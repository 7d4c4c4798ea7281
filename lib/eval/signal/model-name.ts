/** Stored measurements are reused only under the same name, so raise the revision when measuring changes. */
export const SIGNAL_MODEL = "Silero VAD 6, detectors revision 4";
