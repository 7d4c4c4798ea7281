import type { Span } from "../../span";
import type { TimelineEventOf } from "../../timeline/types";
import { type ConversationLine, getEventSpan, isPlayed, joinPartTexts } from "../lines";
import {
  MAX_LOOP_PERIOD_STEPS,
  MIN_LOOP_REPLY_WORDS,
  REPLY_LOOP_CONFIDENCE,
  TOOL_LOOP_CONFIDENCE,
} from "../parameters";
import type { RuleCheck, RuleViolation } from "../types";
import { tokenizeText } from "../words";

interface LoopStep extends Span {
  key: string;
  label: string;
  /** False for a reply shorter than `MIN_LOOP_REPLY_WORDS`, which cannot form a loop by itself. */
  isSignificant: boolean;
}

/**
 * Finds runs in which a cycle of up to `MAX_LOOP_PERIOD_STEPS` steps occurs at least `minRepeats` times consecutively.
 */
function findLoops(steps: LoopStep[], minRepeats: number): (Span & { label: string; rounds: number })[] {
  const loops = [];
  for (let from = 0; from < steps.length; from++) {
    for (let period = 1; period <= MAX_LOOP_PERIOD_STEPS; period++) {
      let to = from + period;
      while (to < steps.length && steps[to]?.key === steps[to - period]?.key) to++;
      const rounds = Math.floor((to - from) / period);
      if (rounds < minRepeats) continue;
      const [first, last] = [steps[from], steps[to - 1]];
      const significantStep = steps.slice(from, from + period).find(({ isSignificant }) => isSignificant);
      if (first && last && significantStep)
        loops.push({ start_ms: first.start_ms, end_ms: last.end_ms, label: significantStep.label, rounds });
      from = to - 1;
      break;
    }
  }
  return loops;
}

function buildReplySteps(lines: ConversationLine[]): LoopStep[] {
  return lines.flatMap(({ ch, parts, start_ms, end_ms }) => {
    const label = ch === "agent" ? joinPartTexts(parts.filter(isPlayed)) : "";
    const tokens = tokenizeText(label);
    return tokens.length > 0
      ? [{ start_ms, end_ms, label, key: tokens.join(" "), isSignificant: tokens.length >= MIN_LOOP_REPLY_WORDS }]
      : [];
  });
}

/** The key includes the last caller line and the result, since repeating a tool call is valid after either changes. */
function buildToolSteps(tools: TimelineEventOf<"tool">[], lines: ConversationLine[], durationMs: number): LoopStep[] {
  const callerStarts = lines.filter(({ ch }) => ch === "caller").map(({ start_ms }) => start_ms);
  return tools.map((call) => ({
    ...getEventSpan(call, durationMs),
    key: JSON.stringify([
      callerStarts.findLast((start) => start <= call.t_ms),
      call.name,
      call.args,
      call.result,
      call.error,
    ]),
    label: call.name,
    isSignificant: true,
  }));
}

export function checkLoops(
  lines: ConversationLine[],
  tools: TimelineEventOf<"tool">[],
  minRepeats: number,
  durationMs: number,
): RuleCheck {
  const replies = findLoops(buildReplySteps(lines), minRepeats).map(
    ({ label, rounds, ...span }): RuleViolation => ({
      ...span,
      severity: "major",
      confidence: REPLY_LOOP_CONFIDENCE,
      message: `The agent went round in a loop, saying “${label}” ${rounds} times.`,
      evidence: { said: label, repeats: rounds },
    }),
  );
  const calls = findLoops(buildToolSteps(tools, lines, durationMs), minRepeats).map(
    ({ label, rounds, ...span }): RuleViolation => ({
      ...span,
      severity: "minor",
      confidence: TOOL_LOOP_CONFIDENCE,
      message: `The agent called ${label} ${rounds} times running, with the same arguments and the same result.`,
      evidence: { tool: label, repeats: rounds },
    }),
  );
  return { id: "loop", name: "Loops", breaches: [...replies, ...calls] };
}
