"use client";

import { useSyncExternalStore } from "react";

const DAY_FORMAT = { day: "numeric", month: "short", year: "numeric" } as const;
const FORMATTERS = {
  day: new Intl.DateTimeFormat(undefined, DAY_FORMAT),
  minute: new Intl.DateTimeFormat(undefined, { ...DAY_FORMAT, hour: "2-digit", minute: "2-digit", hourCycle: "h23" }),
};

const subscribeToNothing = () => () => {};

/**
 * Formats `timestamp` in the browser's time zone. The server does not know that zone, so it is empty until hydration.
 */
export function LocalTime({
  timestamp,
  precision = "minute",
}: {
  timestamp: number;
  precision?: keyof typeof FORMATTERS;
}) {
  const text = useSyncExternalStore(
    subscribeToNothing,
    () => FORMATTERS[precision].format(timestamp),
    () => "",
  );
  return (
    <time dateTime={new Date(timestamp).toISOString()} className="whitespace-nowrap tabular-nums">
      {text}
    </time>
  );
}
