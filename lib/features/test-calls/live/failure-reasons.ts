import type { Report } from "@/lib/eval/report";
import { compareTexts } from "@/lib/eval/text/compare";
import { formatPercent } from "@/lib/shared/format";

const MAX_WER = 0.1;

/**
 * One sentence per reason that the call fails. Minor flags and `noisy-caller`, which the agent does not cause, are
 * excluded.
 */
export function listFailureReasons(report: Report): string[] {
  const serious = report.flags.filter(({ kind, severity }) => severity !== "minor" && kind !== "noisy-caller");
  const unchecked = report.not_measured.filter(
    ({ layer, checks }) => layer === "signal" || (layer === "words" && !checks),
  );
  return [
    ...listRecognitionErrors(report),
    ...serious.map(({ message }) => message),
    ...unchecked.map(({ reason }) => reason),
  ];
}

/** Compares the live transcript with the reference text, if there is one. No independent recognizer is needed. */
function listRecognitionErrors({ events, words }: Report): string[] {
  const joinCallerText = (source: "reference" | "stt_live") =>
    events.flatMap((event) => (event.src === source && event.ch === "caller" ? event.text : [])).join("\n");
  const referenceText = joinCallerText("reference");
  if (!referenceText) return [];
  const { mismatches, counts } = compareTexts(referenceText, joinCallerText("stt_live"));
  const quoteText = ({ text }: { text: string }) => (text ? `"${text}"` : "nothing there");
  const reasons = mismatches.map(
    ({ reference, hypothesis }) =>
      `The caller said ${quoteText(reference)}, and the agent heard ${quoteText(hypothesis)}.`,
  );
  const { rate } = words.live_wer ?? counts;
  if (rate > MAX_WER)
    reasons.push(`True WER is ${formatPercent(rate, 1)}, over the limit of ${formatPercent(MAX_WER)}.`);
  return reasons;
}
