import { stripVTControlCharacters, styleText } from "node:util";
import type { Flag, Severity } from "@/lib/eval/flags";
import type { Report } from "@/lib/eval/report";
import { formatClock, formatMs, formatPercent, formatPlural } from "@/lib/shared/format";

type Style = Parameters<typeof styleText>[0];

const SEVERITY_STYLE: Record<Severity, Style> = { critical: "red", major: "yellow", minor: "dim" };

const applyStyle = (style: Style, text: string) => (process.stdout.hasColors?.() ? styleText(style, text) : text);

/** Messages quote the log, so control characters are removed before printing. */
const stripControlCharacters = (text: string) => stripVTControlCharacters(text).replace(/\p{Cc}/gu, " ");

/** A report for a person to read in a terminal. */
export function formatReport(report: Report): string {
  const { flags, health, not_measured: missing } = report;
  const count = flags.length === 0 ? "no flags" : formatPlural(flags.length, "flag");
  const kindWidth = Math.max(0, ...flags.map(({ kind }) => kind.length));
  return [
    `${applyStyle("bold", stripControlCharacters(report.call_id))}  ${formatClock(report.duration_ms)}, ${count}`,
    ...flags.map((flag) => formatFlag(flag, kindWidth)),
    ...(report.started_at ? [applyStyle("dim", `Started: ${report.started_at}`)] : []),
    ...formatMetrics(report).map((entry) => applyStyle("dim", entry)),
    ...health.map(({ message }) => `${applyStyle("yellow", "Note")}: ${stripControlCharacters(message)}`),
    ...missing.map(({ layer, checks, reason }) =>
      applyStyle("dim", `Not measured (${checks?.join(", ") ?? layer}): ${stripControlCharacters(reason)}`),
    ),
  ].join("\n  ");
}

function formatFlag({ start_ms, severity, kind, message }: Flag, kindWidth: number): string {
  const clock = formatClock(start_ms, { tenths: true }).padStart(7);
  return `${clock}  ${applyStyle(SEVERITY_STYLE[severity], severity.padEnd(8))}  ${kind.padEnd(kindWidth)}  ${stripControlCharacters(message)}`;
}

function formatMetrics({ signal, words }: Report): string[] {
  const gaps = signal.response_gap_ms;
  const rates = [
    ["live WER", words.live_wer],
    ["independent WER", words.independent_wer],
    ["recognisers disagree on", words.disagreement],
  ] as const;
  const measured = rates.flatMap(([name, entry]) => (entry ? [`${name} ${formatPercent(entry.rate, 1)}`] : []));
  return [
    gaps &&
      `Response gaps: p50 ${formatMs(gaps.p50)}, p95 ${formatMs(gaps.p95)}, over ${formatPlural(gaps.count, "turn")}`,
    measured.length > 0 && `Caller's words: ${measured.join(", ")}`,
  ].filter((line) => typeof line === "string");
}
