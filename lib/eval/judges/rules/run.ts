import type { Flag } from "../../flags";
import type { Measurements } from "../../measurements";
import { expandSpan, getDurationMs, hasOverlap, type Span } from "../../span";
import type { TimelineEvent } from "../../timeline/types";
import { buildConversation, type ConversationLine, listRecognizedAgentLines } from "../lines";
import { LINE_ALIGNMENT_TOLERANCE_MS, MIN_PHRASE_SPEECH_MS } from "../parameters";
import type { Rules } from "../settings";
import type { RuleCheck, RuleResult } from "../types";
import { extractConversationWords } from "../words";
import { checkLoops } from "./loops";
import { type AgentText, checkForbiddenPhrase, checkRequiredPhrase } from "./phrases";
import { checkSlowTools, checkToolErrors } from "./tools";

function toRuleResult({ id, name, breaches, undecided }: RuleCheck): RuleResult {
  if (breaches.length > 0) return { id, name, outcome: "fail" };
  return undecided ? { id, name, outcome: "cant_tell", reason: undecided } : { id, name, outcome: "pass" };
}

function buildAgentText(
  conversation: ConversationLine[],
  events: TimelineEvent[],
  { signal, duration_ms }: Measurements,
): AgentText {
  const lines = conversation.filter(({ ch }) => ch === "agent");
  const speech = signal.speech.agent;
  const isNearLine = (span: Span, line: ConversationLine) =>
    hasOverlap(expandSpan(span, LINE_ALIGNMENT_TOLERANCE_MS), line);
  // Even without an independent transcript, a line with no speech near it was not played.
  const silentLines = new Set(
    lines.filter((line) => signal.separate_speakers && !speech.some((span) => isNearLine(span, line))),
  );
  const written = extractConversationWords(lines).map((word) =>
    word.state === "unchecked" && silentLines.has(word.line) ? { ...word, state: "unplayed" as const } : word,
  );
  const incomplete = signal.separate_speakers
    ? speech.some(
        (span) => getDurationMs(span) >= MIN_PHRASE_SPEECH_MS && !lines.some((line) => isNearLine(span, line)),
      )
    : lines.length === 0;
  return {
    written,
    recognized: extractConversationWords(listRecognizedAgentLines(events)),
    speech,
    incomplete,
    duration_ms,
  };
}

/** Applies each rule that has something to check. */
export function runRules(
  events: TimelineEvent[],
  measurements: Measurements,
  rules: Rules,
  isTruncated = false,
): { results: RuleResult[]; flags: Flag[] } {
  const { duration_ms } = measurements;
  const lines = buildConversation(events.filter((event) => !("unrecorded" in event)));
  const tools = events.filter((event) => event.src === "tool").sort((a, b) => a.t_ms - b.t_ms);
  const checks: RuleCheck[] = [];
  if (rules.phrases.length > 0) {
    const text = buildAgentText(lines, events, measurements);
    text.incomplete ||= isTruncated;
    checks.push(
      ...rules.phrases.map((rule) =>
        (rule.kind === "required" ? checkRequiredPhrase : checkForbiddenPhrase)(rule, text),
      ),
    );
  }
  if (tools.length > 0 && rules.tool_errors) checks.push(checkToolErrors(tools, duration_ms));
  if (tools.length > 0 && rules.slow_tool_ms) checks.push(checkSlowTools(tools, rules.slow_tool_ms, duration_ms));
  if (rules.loop_repeats && (tools.length > 0 || lines.some(({ ch }) => ch === "agent"))) {
    checks.push(checkLoops(lines, tools, rules.loop_repeats, duration_ms));
  }

  const flags = checks.flatMap(({ id, name, breaches }) =>
    breaches.map(
      (breach): Flag => ({
        ...breach,
        kind: "content",
        ch: "agent",
        subject: id,
        evidence: { rule: name, ...breach.evidence },
      }),
    ),
  );
  return { results: checks.map(toRuleResult), flags };
}
