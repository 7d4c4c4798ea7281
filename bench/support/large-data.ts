import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { encodeWav } from "@/lib/eval/audio/wav";
import { computeCallMetrics } from "@/lib/eval/metrics/call-metrics";
import { getCallDirectory, getCallFilePath } from "@/lib/features/calls/files";
import { computeSortPriority } from "@/lib/features/calls/sort-priority";
import { DAY_MS } from "@/lib/features/trends/period";
import { getConnection } from "@/lib/server/db/client";
import { migrateDatabase } from "@/lib/server/db/migrate";
import { runInTransaction } from "@/lib/server/db/transaction";
import { createSeededRandom } from "@/lib/stats/random";
import { createSyntheticCall, reportOfSynthetic, withFindings } from "@/test/support/synthetic-call";

export const LARGE = { calls: 100_000, turns: 2_000_000, flags: 100_000, days: 180 };

/** Each release's added delay. */
const RELEASES = { "v1.0": 100, "v1.1": 0, "v1.2": 0, "v1.3": -100, "v1.4": -100, "v1.5": 200 };
const VENDORS = { northwind: 0.05, contoso: 0.08 };

/** Building a report takes milliseconds, so calls share them. */
const REPORTS_EACH = 120;
/** Older reports are stored without their timelines, which nothing that spans calls reads. */
const WITH_TIMELINE = 5000;

const SOURCES = ["bench/support/large-data.ts", "test/support/synthetic-call.ts", "lib/eval/metrics/call-metrics.ts"];

function createPrototypeCall(random: () => number, slowerMs: number, errorRate: number) {
  const call = createSyntheticCall(random, { exchanges: LARGE.turns / LARGE.calls / 2, slowerMs });
  const report = withFindings(reportOfSynthetic(call), random, { errorRate, flags: 0.77 });
  return {
    report,
    whole: [JSON.stringify(report), JSON.stringify(call.measurements)],
    lean: [JSON.stringify({ ...report, events: [] }), JSON.stringify(call.measurements)],
    log: JSON.stringify(call.log),
    metrics: JSON.stringify(computeCallMetrics(report, call.log)),
    text: call.log.events.map((event) => event.text ?? event.generated ?? event.name).join("\n"),
  };
}

function seedDatabase(now: number): void {
  const random = createSeededRandom("large");
  const pick = (items) => items[Math.floor(random() * items.length)];
  const inserter = (table: string, columns: string) =>
    getConnection().prepare(`insert into ${table} (${columns}) values (${columns.replaceAll(/\w+/g, "?")})`);
  const insert = {
    call: inserter(
      "calls",
      "id, name, source, external_id, audio_hash, folder, origin, started_at, created_at, status, revision, duration_ms, gap_p_50_ms, gap_p_95_ms, quality, flag_count, open_flags, damage",
    ),
    tag: inserter("call_tags", "call_id, key, value"),
    log: inserter("call_logs", "call_id, log"),
    evaluation: inserter("evaluations", "call_id, evaluated_at, report, measurements"),
    metrics: inserter("call_figures", "call_id, figures"),
    text: inserter("call_search", "rowid, name, text"),
    flag: inserter(
      "flags",
      "call_id, kind, ch, start_ms, end_ms, severity, confidence, message, evidence, damage, verdict, verdict_at",
    ),
  };
  const prototypes = new Map();
  const releases = Object.entries(RELEASES);

  for (let id = 1; id <= LARGE.calls; id++) {
    const age = 1 - id / LARGE.calls;
    const at = Math.round(now - age * LARGE.days * DAY_MS);
    const [release, delay] = releases[Math.floor(((id - 1) / LARGE.calls) * releases.length)];
    const [vendor, errorRate] = pick(Object.entries(VENDORS));
    const outage = Math.floor(age * LARGE.days) === 9;
    const key = `${outage ? 900 : delay} ${vendor} ${Math.floor(random() * REPORTS_EACH)}`;
    if (!prototypes.has(key)) prototypes.set(key, createPrototypeCall(random, outage ? 900 : delay, errorRate));
    const { report, whole, lean, log, metrics, text } = prototypes.get(key);

    const name = `call-${id.toString(36)}-${Math.floor(random() * 2 ** 24).toString(16)}`;
    const flags = report.flags.map((flag) => ({
      ...flag,
      verdict: random() < 0.2 + age * 0.5 ? pick(["confirmed", "confirmed", "confirmed", "rejected"]) : null,
    }));
    const open = flags.filter(({ verdict }) => !verdict);
    const { p50, p95 } = report.signal.response_gap_ms;
    insert.call.run(
      ...[id, name, "upload", name, name, "shared", "real", at, at, "done", 1, report.duration_ms, p50, p95],
      ...[JSON.stringify(report.quality), flags.length, open.length, Math.max(0, ...open.map(computeSortPriority))],
    );
    const tags = {
      release,
      vendor,
      agent: pick(["refills", "refills", "accounts", "triage"]),
      condition: pick(["home", "home", "street", "car", "speakerphone"]),
      clinic: `clinic-${Math.floor(random() * 400)}`,
    };
    for (const tag of Object.entries(tags)) insert.tag.run(id, ...tag);
    const recent = id > LARGE.calls - WITH_TIMELINE;
    if (recent) insert.log.run(id, log);
    insert.evaluation.run(id, at, ...(recent ? whole : lean));
    insert.metrics.run(id, metrics);
    insert.text.run(id, name, `${text}\nreference ${Math.floor(random() * 1e6)}`);
    for (const flag of flags) {
      const { kind, ch, start_ms, end_ms, severity, confidence, message, evidence, verdict } = flag;
      const found = [kind, ch, start_ms, end_ms, severity, confidence, message, JSON.stringify(evidence)];
      insert.flag.run(id, ...found, computeSortPriority(flag), verdict, verdict && at);
    }
  }
}

/**
 * A data directory of synthetic calls over the last 180 days. It is made once and kept for a day. All the
 * calls share one recording, of a tone, which goes if any of them is deleted.
 */
export async function ensureLargeDataDirectory(): Promise<string> {
  const recipe = createHash("sha256").update(String(Math.floor(Date.now() / DAY_MS)));
  for (const source of SOURCES) recipe.update(readFileSync(source));
  const root = resolve("node_modules/.cache/hearsay-large-data");
  const directory = `${root}/${recipe.digest("hex").slice(0, 12)}`;
  if (existsSync(directory)) return directory;

  console.error("Making 100,000 calls, once.");
  rmSync(root, { recursive: true, force: true });
  process.env.HEARSAY_DATA = `${directory}-unfinished`;
  await migrateDatabase();
  getConnection().exec("pragma journal_mode = off; pragma synchronous = off");
  runInTransaction(() => seedDatabase(Date.now()));
  getConnection().close();
  const tone = Int16Array.from({ length: 8000 * 120 }, (_, at) => 3000 * Math.sin(at / 4));
  mkdirSync(getCallDirectory({ directory: "shared" }), { recursive: true });
  writeFileSync(getCallFilePath({ directory: "shared" }, "playback.wav"), encodeWav([tone, tone], 8000));
  renameSync(process.env.HEARSAY_DATA, directory);
  return directory;
}
