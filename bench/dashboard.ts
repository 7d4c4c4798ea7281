import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { acceptInvitation, createInvitationLink } from "@/lib/features/accounts/invitations";
import { listChartedMetrics } from "@/lib/features/trends/charts";
import { DAY_MS } from "@/lib/features/trends/period";
import { getAuth } from "@/lib/server/auth/session";
import { getConnection } from "@/lib/server/db/client";
import { formatCount } from "@/lib/shared/format";
import { computeQuantile } from "@/lib/stats/quantile";
import { TestServer } from "@/test/support/server";
import { ensureLargeDataDirectory } from "./support/large-data";

const RUNS = 40;
const ZONES = ["America/New_York", "Europe/London", "Asia/Kolkata", "Australia/Sydney", "America/Santiago"];

const buildTrendsPath = (query: string) => (run: number) =>
  `/api/trends?${query}&tz=${ZONES[run % ZONES.length]}&metrics=${listChartedMetrics(query.includes("split"), [])}`;

const buildPointPath = (run: number) => `from=${Date.now() - (run + 7) * DAY_MS}&to=${Date.now() - run * DAY_MS}`;

const REQUESTS: Record<string, (run: number) => string> = {
  "Trends: the page itself": () => "/trends",
  "Trends: 30 days": buildTrendsPath("range=30d"),
  "Trends: 7 days by hour, split": buildTrendsPath("range=7d&step=hour&split=agent"),
  "Trends: 90 days against the 90 before": buildTrendsPath("range=90d"),
  "Trends: all time by day": buildTrendsPath("range=all&step=day"),
  "Trends: all time by day, split": buildTrendsPath("range=all&step=day&split=condition"),
  "Trends: all time, filtered, split 400 ways": buildTrendsPath(
    "range=all&tag=vendor:contoso&tag=agent:refills&split=clinic",
  ),
  "Trends: a week's worst calls": (run) => `/api/trends/calls?metric=gap_p95&${buildPointPath(run)}`,
  "Compare: two releases": () => "/api/trends/compare",
  "Compare: two vendors, all calls": () => "/api/trends/compare?by=vendor",
  "Calls: newest": () => "/api/calls",
  "Calls: worst first": () => "/api/calls?sort=flags",
  "Calls: by p95, page 1,000": () => "/api/calls?sort=p95&page=1000",
  "Calls: by name, rising": () => "/api/calls?sort=name&order=asc",
  "Calls: two tags and a kind": () => "/api/calls?tag=vendor:contoso&tag=agent:refills&kind=talk-over",
  "Calls: one tag, with open flags": () => "/api/calls?tag=vendor:contoso&review=open&sort=length",
  "Search: a word in most calls": (run) => `/api/calls?q=${["refill", "the", "inhaler", "card"][run % 4]}`,
  "Search: a phrase": () => '/api/calls?q="fifty milligrams twice"',
  "Search: as it is typed": (run) => `/api/calls?q=${"insurance changed in january".slice(0, (run % 27) + 2)}`,
  "Search: a rare word, with a tag": (run) => `/api/calls?q=${100_000 + run * 4001}&tag=vendor:contoso`,
};

async function signIn(): Promise<string> {
  const account = { name: "Benchmark", email: `${randomUUID()}@example.com`, password: randomUUID() };
  await acceptInvitation(createInvitationLink({ role: "manager", createdBy: null }).split("/").at(-1), account);
  const { headers } = await getAuth().api.signInEmail({ body: account, returnHeaders: true });
  return headers
    .getSetCookie()
    .map((cookie) => cookie.split(";")[0])
    .join("; ");
}

/** Times the real server over HTTP, one request at a time, from sending it to the last byte. */
export default async function benchmarkDashboard(): Promise<void> {
  const server = await new TestServer({ args: ["--workers", "0"] }, await ensureLargeDataDirectory()).start();
  try {
    const cookie = await server.inside(signIn);
    const time = async (path: string) => {
      const start = performance.now();
      const response = await fetch(server.url + path, { headers: { cookie }, redirect: "error" });
      const { byteLength } = await response.arrayBuffer();
      if (!response.ok) throw new Error(`${path} answered ${response.status}`);
      return { ms: performance.now() - start, byteLength };
    };
    const count = (query: string) => formatCount(getConnection().prepare(query).pluck().get());
    const first = await time(buildTrendsPath("range=30d")(0));
    console.log(
      `${count("select count(*) from calls")} calls of 20 turns each, and ${count("select count(*) from flags")} flags.`,
    );
    console.log(
      `The first Trends request after a start, which waits for the figures to load: ${formatCount(first.ms)} ms.\n`,
    );

    console.log("| Request | p50 ms | p95 ms | KB |\n| --- | ---: | ---: | ---: |");
    for (const [name, pathOf] of Object.entries(REQUESTS)) {
      const { byteLength } = await time(pathOf(0));
      const times = [];
      for (let run = 0; run < RUNS; run++) times.push((await time(pathOf(run))).ms);
      const cells = [computeQuantile(times, 0.5), computeQuantile(times, 0.95), byteLength / 1024].map(formatCount);
      console.log(`| ${[name, ...cells].join(" | ")} |`);
    }

    let busy = true;
    const heavy = (async () => {
      for (let run = 0; run < RUNS; run++) await time(REQUESTS["Trends: all time by day, split"](run));
      busy = false;
    })();
    const waits = [];
    while (busy) {
      waits.push((await time("/api/calls/99999")).ms);
      await setTimeout(20);
    }
    await heavy;
    console.log(
      `\nOpening a call while the heaviest Trends view loads without a pause: ${formatCount(computeQuantile(waits, 0.95))} ms at p95.`,
    );
    const exported = await time("/api/calls/export");
    console.log(`Exporting every call as CSV: ${formatCount(exported.ms)} ms.`);
  } finally {
    await server.stop();
  }
}
