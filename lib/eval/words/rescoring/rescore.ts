import { roundToDigits } from "../../signal/math";
import type { Entity } from "../../text/types";
import type { Moonshine } from "../moonshine/moonshine";
import type { HypothesisScorer, ScoredCandidate, ScoringCandidate } from "../moonshine/scorer";
import {
  ABSENCE_PENALTY_NATS,
  MAX_MARGIN_NATS,
  MAX_NEAR_VALUE_COUNT,
  MAX_NEAR_VALUE_STYLE_COUNT,
  MAX_RESCORED_ABSENT_WORDS,
  MIN_NEAR_VALUE_ADVANTAGE_NATS,
  NAME_SURPRISAL_PENALTY_RATIO,
  NEARBY_ERROR_PENALTY_NATS,
  RARE_WORD_PENALTY_NATS,
  RESCORING_PRUNING_THRESHOLD_NATS,
  RESCORING_TEMPERATURE_DIVISOR,
  UNRELATED_PENALTY_NATS,
} from "../parameters";
import type { SpeechTrack } from "../recognizer";
import type { RescoringResult } from "../types";
import { createRescoringContext, type HypothesisTemplate, type RescoringContext } from "./context";
import type { Discrepancy } from "./discrepancy";
import { NAME_KINDS } from "./entities";
import { computePriorPenalty, listNearValues } from "./prior-penalty";
import { type EntityStyle, formatLikeEntity, listEntityStyles } from "./styles";

/** A value rendered in one style and inserted into its surrounding words. */
interface EntityHypothesis extends ScoringCandidate {
  value: string;
  written: string;
  style: EntityStyle;
  template: HypothesisTemplate;
}

/**
 * Scores the logged text and its alternative hypotheses, and returns the best alternative with its margin in log odds.
 * Null if the discrepancy has no audio to score.
 */
export async function rescoreDiscrepancy(
  localRecognizer: Moonshine,
  track: SpeechTrack,
  discrepancy: Discrepancy,
): Promise<RescoringResult | null> {
  const context = createRescoringContext(discrepancy);
  if (!context) return null;
  const scorer = await localRecognizer.createScorer(track, context.utterances);
  const { heard: recognized, margin } =
    discrepancy.kind === "entity" && discrepancy.entity
      ? await rescoreEntity(scorer, context, discrepancy, discrepancy.entity)
      : await rescoreAbsence(scorer, context, discrepancy);
  return {
    heard: recognized,
    margin: roundToDigits(
      Math.max(-MAX_MARGIN_NATS, Math.min(MAX_MARGIN_NATS, margin / RESCORING_TEMPERATURE_DIVISOR)),
      2,
    ),
  };
}

function getDiscrepancyText({ line, recognized }: Discrepancy): string {
  return line.comparison?.hypothesis.text.slice(recognized.start, recognized.end) ?? "";
}

async function rescoreAbsence(
  scorer: HypothesisScorer,
  context: RescoringContext,
  discrepancy: Discrepancy,
): Promise<RescoringResult> {
  const { line, logged, entity } = discrepancy;
  const template = context.createTemplate(discrepancy.recognized);
  const absentScore = await scorer.computeScore(template(getDiscrepancyText(discrepancy)));
  const words = line.text.slice(logged.start, logged.end).split(/\s+/);
  const asLogged = template(words.slice(0, MAX_RESCORED_ABSENT_WORDS).join(" "));
  // A spelling or a number that was played may score low only because of its logged style.
  const isWhole =
    entity && words.length <= MAX_RESCORED_ABSENT_WORDS && entity.start >= logged.start && entity.end <= logged.end;
  const restyled = isWhole
    ? listEntityStyles(entity.kind, []).map((style) =>
        createLoggedTemplate(context, discrepancy, entity)(style(entity.value)),
      )
    : [];
  const [best] = await scorer.findBest([asLogged, ...restyled], absentScore - RESCORING_PRUNING_THRESHOLD_NATS);
  return {
    heard: "",
    margin: (best ? absentScore - best.score : RESCORING_PRUNING_THRESHOLD_NATS) - ABSENCE_PENALTY_NATS,
  };
}

/** A template that surrounds a hypothesis with the logged words, up to the nearest matching words. */
function createLoggedTemplate(
  context: RescoringContext,
  { line, logged, recognized }: Discrepancy,
  entity: Entity,
): HypothesisTemplate {
  const template = context.createTemplate(recognized);
  return (hypothesis) =>
    template(line.text.slice(logged.start, entity.start) + hypothesis + line.text.slice(entity.end, logged.end));
}

async function rescoreEntity(
  scorer: HypothesisScorer,
  context: RescoringContext,
  discrepancy: Discrepancy,
  entity: Entity,
): Promise<RescoringResult> {
  const { recognizedEntity, corrected } = discrepancy;
  const templates = [
    createLoggedTemplate(context, discrepancy, entity),
    ...(recognizedEntity && !corrected ? [context.createTemplate(recognizedEntity)] : []),
  ];
  const styles = listEntityStyles(entity.kind, recognizedEntity ? [recognizedEntity, entity] : [entity]);
  const recognizedScore = await scorer.computeScore(
    context.createTemplate(discrepancy.recognized)(getDiscrepancyText(discrepancy)),
  );
  const loggedScores = await scorer.findBest(
    templates.flatMap((template) => styles.flatMap((style) => renderHypothesis(entity.value, style, template))),
    recognizedScore - RESCORING_PRUNING_THRESHOLD_NATS,
  );
  const loggedScore = loggedScores[0]?.score ?? recognizedScore - RESCORING_PRUNING_THRESHOLD_NATS;

  // A remote recognizer may write a value in a style that the local model scores low.
  const restyled =
    recognizedEntity && !corrected
      ? loggedScores.flatMap(({ candidate }) =>
          renderHypothesis(recognizedEntity.value, candidate.style, candidate.template),
        )
      : [];
  const [better] = await scorer.findBest(restyled, recognizedScore);
  const recognizedResult = {
    heard: recognizedEntity
      ? formatAlternative(entity, recognizedEntity.value, recognizedEntity.text)
      : getDiscrepancyText(discrepancy),
    margin:
      (better?.score ?? recognizedScore) -
      loggedScore -
      (await computeRecognizedPenalty(scorer, context, discrepancy, entity)),
  };
  const near = corrected ? [] : await scorer.findBest(listNearHypotheses(scorer, entity, loggedScores), loggedScore);
  return near
    .map(({ candidate: { value, written }, score }) => ({
      heard: formatAlternative(entity, value, written),
      margin: score - loggedScore - computePriorPenalty(entity, value),
    }))
    .reduce((best, alternative) => (alternative.margin > best.margin ? alternative : best), recognizedResult);
}

function renderHypothesis(value: string, style: EntityStyle, template: HypothesisTemplate): EntityHypothesis[] {
  const written = style(value);
  return written ? [{ ...template(written), value, written, style, template }] : [];
}

/**
 * These detect a wrong value even when the recognized text is wrong too. Each differs from a `loggedScores` entry only
 * in its value.
 */
function listNearHypotheses(
  scorer: HypothesisScorer,
  entity: Entity,
  loggedScores: ScoredCandidate<EntityHypothesis>[],
): EntityHypothesis[] {
  const values = listNearValues(entity);
  return loggedScores.slice(0, MAX_NEAR_VALUE_STYLE_COUNT).flatMap(({ candidate }) =>
    values
      .flatMap((value) => renderHypothesis(value, candidate.style, candidate.template))
      .map((alternative) => ({ alternative, advantage: scorer.getAdvantage(alternative, candidate) }))
      .filter(({ advantage }) => advantage > MIN_NEAR_VALUE_ADVANTAGE_NATS)
      .sort((a, b) => b.advantage - a.advantage)
      .slice(0, MAX_NEAR_VALUE_COUNT)
      .map(({ alternative }) => alternative),
  );
}

async function computeRecognizedPenalty(
  scorer: HypothesisScorer,
  context: RescoringContext,
  discrepancy: Discrepancy,
  entity: Entity,
): Promise<number> {
  const { recognizedEntity, nearbyErrorCount = 0 } = discrepancy;
  const nearbyErrorPenalty = NEARBY_ERROR_PENALTY_NATS * nearbyErrorCount;
  if (!recognizedEntity) return UNRELATED_PENALTY_NATS + nearbyErrorPenalty;
  const penalty = computePriorPenalty(entity, recognizedEntity.value) + nearbyErrorPenalty;
  if (!NAME_KINDS.includes(entity.kind)) return penalty;
  // An unknown name is recognized as a low-probability guess, which still outscores the true spelling.
  const surprisal =
    (await scorer.computeScore(context.getPrefix(recognizedEntity.start))) -
    (await scorer.computeScore(context.getPrefix(recognizedEntity.end)));
  return penalty + NAME_SURPRISAL_PENALTY_RATIO * surprisal + (entity.kind === "name" ? 0 : RARE_WORD_PENALTY_NATS);
}

/** A value of the same shape as the logged one is written as the log would have it. */
function formatAlternative(entity: Entity, value: string, written: string): string {
  const getShape = (text: string) =>
    entity.kind === "spelling" || entity.kind === "code" ? "" : text.replace(/\d+/g, "0");
  return (getShape(value) === getShape(entity.value) && formatLikeEntity(entity, value)) || written;
}
