import type { TimeSpan } from "./period";
import { listSettingChanges } from "./queries";
import { type CachedCall, getTagValue } from "./store";

/** With more releases than this in a period, the tag probably changes per call, so none is marked. */
const MAX_RELEASES = 60;

const SETTING_CHANGE_LABELS: Record<string, string> = {
  thresholds: "Thresholds changed",
  words: "Transcription settings changed",
  judges: "Rules or judges changed",
};

export interface TrendMarker {
  at: number;
  /** "release" is a change in the agent; "measuring" is a change in models or settings. */
  of: "release" | "measuring";
  label: string;
}

/** Lists each value of `getValue` with the timestamp of its first call, in ascending order. */
export function listFirstOccurrences<Call extends { at: number }, Value>(
  calls: readonly Call[],
  getValue: (call: Call) => Value | undefined,
) {
  const firstTimestamps = new Map<Value, number>();
  for (const call of calls) {
    const value = getValue(call);
    if (value && call.at < (firstTimestamps.get(value) ?? Number.POSITIVE_INFINITY))
      firstTimestamps.set(value, call.at);
  }
  return [...firstTimestamps].map(([value, at]) => ({ value, at })).sort((a, b) => a.at - b.at);
}

/**
 * Returns the markers in [`from`, `to`) and the newest release before `to`, or null if that is the first release.
 * `calls` must cover all time, so that only a value's first occurrence is marked.
 */
export function listTrendMarkers({ from, to }: TimeSpan, calls: readonly CachedCall[]) {
  const isChange = ({ at }: { at: number }, index: number) => index > 0 && at < to;
  const isInPeriod = ({ at }: { at: number }) => at >= from;
  const releaseHistory = listFirstOccurrences(calls, (call) => getTagValue(call, "release")).filter(isChange);
  const releases = releaseHistory.filter(isInPeriod);
  const modelSets = listFirstOccurrences(calls, (call) => call.models);
  const models = ["signal", "quality", "words"]
    .flatMap((layer) => listFirstOccurrences(modelSets, ({ value }) => value[layer]).filter(isChange))
    .filter(isInPeriod);
  const settings = listSettingChanges(Object.keys(SETTING_CHANGE_LABELS), { from, to });

  const markers = [
    ...(releases.length > MAX_RELEASES ? [] : releases).map(
      ({ value, at }): TrendMarker => ({ at, of: "release", label: value }),
    ),
    ...models.map(({ value, at }): TrendMarker => ({ at, of: "measuring", label: `Measured with ${value}` })),
    ...settings.map(
      ({ key, createdAt: at }): TrendMarker => ({ at, of: "measuring", label: SETTING_CHANGE_LABELS[key] ?? key }),
    ),
  ];
  return { markers, release: releaseHistory.at(-1)?.value ?? null };
}
