import type { Step } from "@/lib/features/trends/params";
import { DAY_MS, type Period } from "@/lib/features/trends/period";

const DAY = { day: "numeric", month: "short" } as const;
const HOUR = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const;

const POINT_FORMATS: Record<Step, Intl.DateTimeFormat> = {
  hour: new Intl.DateTimeFormat(undefined, { weekday: "short", ...DAY, ...HOUR }),
  day: new Intl.DateTimeFormat(undefined, { weekday: "short", ...DAY, year: "numeric" }),
  week: new Intl.DateTimeFormat(undefined, { ...DAY, year: "numeric" }),
  month: new Intl.DateTimeFormat(undefined, { month: "long", year: "numeric" }),
};

const TIME_TICK_FORMATS = {
  hour: new Intl.DateTimeFormat(undefined, HOUR),
  day: new Intl.DateTimeFormat(undefined, DAY),
  month: new Intl.DateTimeFormat(undefined, { month: "short", year: "numeric" }),
};

const MAX_TICKS = 6;

/** The time that a point covers, in the viewer's zone. */
export function formatPointLabel({ edges, step }: Period, point: number): string {
  const [from = 0, to = 1] = edges.slice(point, point + 2);
  return step === "week" ? POINT_FORMATS.week.formatRange(from, to - 1) : POINT_FORMATS[step].format(from);
}

/** The points to label along the axis, with their labels. */
export function computeAxisTicks({ edges, step, from, to }: Period): Map<number, string> {
  const days = (to - from) / DAY_MS;
  const isMidnightOnly = step === "hour" && days > 2;
  const format =
    step === "hour" && !isMidnightOnly
      ? TIME_TICK_FORMATS.hour
      : step === "month" || days > 400
        ? TIME_TICK_FORMATS.month
        : TIME_TICK_FORMATS.day;
  const starts = [...edges.slice(0, -1).entries()].filter(
    ([, timestamp]) => !isMidnightOnly || new Date(timestamp).getHours() === 0,
  );
  const stride = Math.ceil(starts.length / MAX_TICKS);
  return new Map(
    starts.filter((_, index) => index % stride === 0).map(([point, timestamp]) => [point, format.format(timestamp)]),
  );
}
