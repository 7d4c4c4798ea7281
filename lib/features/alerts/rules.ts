import { z } from "zod";
import { formatLimit } from "@/lib/eval/metrics/format";
import { getLimitError, isPastLimit, METRIC_NAMES, METRICS } from "@/lib/eval/metrics/metrics";
import { splitTag } from "@/lib/features/calls/tags";
import { HOUR_MS } from "@/lib/features/trends/period";

export const ALERT_WINDOWS = { 1: "hour", 6: "6 hours", 24: "24 hours", 168: "7 days" } as const;

/** How long a metric must stay within its limit before its alert clears. Prevents flapping. */
const RECOVERY_PERIOD_MS = HOUR_MS;

export const alertRuleSchema = z
  .object({
    metric: z.enum(METRIC_NAMES),
    limit: z.number("Give the limit as a number."),
    windowHours: z
      .int()
      .refine(
        (hours) => hours in ALERT_WINDOWS,
        `The window must be one of ${Object.keys(ALERT_WINDOWS).join(", ")} hours.`,
      ),
    minCalls: z.int("Give a whole number of calls.").min(1, "An alert needs at least one call.").max(1_000_000),
    tags: z.array(z.string().max(300)).max(50),
  })
  .superRefine(({ metric, limit }, context) => {
    const message = getLimitError(metric, limit);
    if (message) context.addIssue({ code: "custom", message });
  });

export type AlertRule = z.infer<typeof alertRuleSchema>;

export interface AlertState {
  value: number | null;
  calls: number;
  firingSince: number | null;
  recoveringSince: number | null;
}

/** Computes the state after a check. With fewer than `minCalls` calls, an alert neither fires nor clears. */
export function computeNextAlertState(
  alert: AlertRule & AlertState,
  value: number | null,
  calls: number,
  now: number,
): AlertState {
  const observation = { value, calls };
  if (value === null || calls < alert.minCalls)
    return { ...observation, firingSince: alert.firingSince, recoveringSince: null };
  if (isPastLimit(alert.metric, value, alert.limit))
    return { ...observation, firingSince: alert.firingSince ?? now, recoveringSince: null };
  const recoveringSince = alert.recoveringSince ?? now;
  const isCleared = alert.firingSince === null || now - recoveringSince >= RECOVERY_PERIOD_MS;
  return isCleared
    ? { ...observation, firingSince: null, recoveringSince: null }
    : { ...observation, firingSince: alert.firingSince, recoveringSince };
}

/** Formats a title, such as "Response gap p95 (agent: refills)". */
export function formatAlertTitle({ metric, tags }: AlertRule): string {
  const scope = tags.map((tag) => splitTag(tag).join(": ")).join(", ");
  return scope ? `${METRICS[metric].label} (${scope})` : METRICS[metric].label;
}

export function formatAlertWindow({ windowHours }: AlertRule): string {
  return `the last ${ALERT_WINDOWS[windowHours as keyof typeof ALERT_WINDOWS]}`;
}

export function formatAlertCondition(alert: AlertRule): string {
  return `${formatLimit(alert.metric, alert.limit)} over ${formatAlertWindow(alert)}`;
}

/** Builds the path of the Trends page that charts the alert's metric. */
export function buildAlertPath({ metric, tags, windowHours }: AlertRule): string {
  const query = new URLSearchParams({
    range: windowHours < 24 ? "24h" : windowHours === 24 ? "7d" : "30d",
    show: metric,
  });
  for (const tag of tags) query.append("tag", tag);
  return `/trends?${query}`;
}
