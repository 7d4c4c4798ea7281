import { describe, expect, it } from "vitest";
import { HOUR_MS, resolvePeriod } from "@/lib/features/trends/period";

const NOW = Date.parse("2026-11-03T15:20:00Z");
const CALLS = { from: Date.parse("2026-01-10T12:00Z"), to: NOW, count: 5000 };
const createPeriod = (query, calls = CALLS) =>
  resolvePeriod({ range: "7d", tz: "America/New_York", ...query }, NOW, calls);
const listPointHours = ({ edges }) => edges.slice(1).map((edge, index) => (edge - edges[index]) / HOUR_MS);

describe("a period", () => {
  it("consists of local days, including a 25-hour day at a DST transition", () => {
    expect(listPointHours(createPeriod({}))).toEqual([24, 24, 24, 24, 25, 24, 24]);
    expect(createPeriod({}).to).toBe(Date.parse("2026-11-04T00:00-05:00"));
    expect(createPeriod({}).previous.to).toBe(createPeriod({}).from);
  });

  it("aligns hourly points to the local hour", () => {
    expect(createPeriod({ range: "24h", tz: "Asia/Kolkata" }).to).toBe(Date.parse("2026-11-03T15:30Z"));
  });

  it("uses a longer step when the requested one exceeds the point limit", () => {
    expect(createPeriod({ range: "90d", step: "hour" }).step).toBe("day");
    const sinceEpoch = createPeriod({ range: "all" }, { ...CALLS, from: 0 });
    expect(sinceEpoch).toMatchObject({ step: "month", previous: null });
    expect(createPeriod({ from: -9e15, to: 9e15 }).edges.length).toBeLessThan(1600);
  });

  it("defaults to a longer step for a low call count", () => {
    expect([12, 5000].map((count) => createPeriod({ range: "90d" }, { ...CALLS, count }).step)).toEqual([
      "week",
      "day",
    ]);
  });

  it("handles a calendar day that the time zone skipped", () => {
    const apia = createPeriod({
      tz: "Pacific/Apia",
      step: "day",
      from: Date.parse("2011-12-28T10:00Z"),
      to: Date.parse("2012-01-01T10:00Z"),
    });
    expect(listPointHours(apia)).toEqual([24, 24, 24, 24]);
  });

  it("rejects an unknown time zone, and a from that is after to", () => {
    expect(() => createPeriod({ tz: "Mars/Olympus" })).toThrow("is not a time zone");
    expect(() => createPeriod({ from: 2000, to: 1000 })).toThrow("must end after it starts");
  });
});
