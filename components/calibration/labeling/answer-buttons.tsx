"use client";

import { Button } from "@/components/ui/button";
import { Kbd } from "@/components/ui/kbd";
import type { AnswerChoice } from "@/lib/features/calibration/answers";
import { formatPlural } from "@/lib/shared/format";
import type { RatingLabel } from "@/lib/stats/rated-items";

export type AnswerOption = Omit<AnswerChoice, "answer"> & { answer: RatingLabel | null; disabled: boolean };

interface AnswerButtonsProps {
  options: AnswerOption[];
  chosen: RatingLabel | null | undefined;
  /** What the raters answered, for an adjudicator. */
  disputed?: RatingLabel[];
  onAnswer: (answer: RatingLabel | null) => void;
}

export function AnswerButtons({ options, chosen, disputed, onAnswer }: AnswerButtonsProps) {
  return (
    <div className="flex shrink-0 gap-2">
      {options.map(({ answer, name, key, disabled }) => {
        const votes = disputed?.filter((raterAnswer) => raterAnswer === answer).length ?? 0;
        return (
          <div key={key} className="flex flex-1 flex-col gap-1">
            <Button
              className="h-10"
              aria-pressed={answer === chosen}
              disabled={disabled}
              onClick={() => onAnswer(answer)}
            >
              {name}
              <Kbd>{key.toUpperCase()}</Kbd>
            </Button>
            {votes > 0 && <span className="text-center text-muted text-xs">{formatPlural(votes, "rater")}</span>}
          </div>
        );
      })}
    </div>
  );
}
