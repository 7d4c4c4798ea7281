import type { Severity } from "../../flags";
import { findToolUses } from "../../text/tool-links";
import { findCorrection } from "../corrections";
import {
  buildContradictionEvidence,
  type Contradiction,
  describeContradiction,
  findContradictions,
} from "./contradictions";
import type { WordsDetector, WordsDetectorContext } from "./detector";

export const detectMisheardEntity: WordsDetector = (context, ch) =>
  findContradictions(context, ch).map((contradiction) => {
    const { line, entity, span, confidence } = contradiction;
    const laterTools = context.tools.filter(({ t_ms, index }) =>
      t_ms === undefined ? index > line.index : t_ms >= span.start_ms,
    );
    const [use] = findToolUses(entity, laterTools);
    const value = use && (typeof use.value === "string" ? use.value : JSON.stringify(use.value));
    const outcome: { severity: Severity; clause: string } = use
      ? { severity: "critical", clause: `; ${use.tool.name} used ${value}` }
      : isRetracted(context, contradiction)
        ? { severity: "minor", clause: "; the caller then corrected it" }
        : { severity: "major", clause: "" };
    return {
      ...span,
      ch,
      severity: outcome.severity,
      confidence,
      message: `Transcript says ${describeContradiction(contradiction)}${outcome.clause}.`,
      evidence: {
        ...buildContradictionEvidence(contradiction),
        ...(use && { tool: use.tool.name, argument: use.path, argument_value: value ?? "" }),
      },
    };
  });

/** Whether the transcript shows the caller replacing the value, in the same line or their next. */
function isRetracted({ lines, options }: WordsDetectorContext, { line, entity }: Contradiction): boolean {
  const next = lines.find(({ ch, index }) => ch === line.ch && index > line.index);
  return findCorrection(entity, `${line.text.slice(entity.end)}\n${next?.text ?? ""}`, options) !== null;
}
