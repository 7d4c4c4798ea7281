"use client";

import { ChevronLeft, ChevronRight } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Kbd } from "@/components/ui/kbd";
import { createPlayerShortcuts } from "@/components/ui/player/controls";
import type { Player } from "@/components/ui/player/player";
import { type Shortcut, Shortcuts } from "@/components/ui/shortcuts";
import { ANSWER_CHOICES } from "@/lib/features/calibration/answers";
import { FLAG_QUESTIONS, isDetectorKind } from "@/lib/features/calibration/flag-questions";
import type { BlindItem } from "@/lib/features/calibration/service/labeling";
import type { CalibrationTarget } from "@/lib/features/calibration/targets";
import type { RatingLabel } from "@/lib/stats/rated-items";
import { AnswerButtons, type AnswerOption } from "./answer-buttons";
import { ClipCard } from "./clip-card";
import { TranscriptEntry } from "./transcript-entry";
import type { PairSide } from "./use-clip";
import { useItemPlayback } from "./use-item-playback";

interface ItemViewProps {
  target: CalibrationTarget;
  item: BlindItem;
  sides: readonly PairSide[];
  player: Player;
  onAnswer: (answer: RatingLabel | null) => void;
  onBack?: () => void;
  onSkip: () => void;
}

export function ItemView({ target, item, sides, player, onAnswer, onBack, onSkip }: ItemViewProps) {
  const { task, question, topic, subject } = target;
  const playback = useItemPlayback(player, item.id, task === "pair");
  const goBack = () => onBack?.();
  // Answers other than "can't tell" are disabled until the audio has loaded.
  const options: AnswerOption[] = [
    ...ANSWER_CHOICES[task].map((choice) => ({ ...choice, disabled: !playback.ready })),
    { answer: null, name: "Can't tell", key: "u", disabled: false },
  ];

  const shortcuts: Shortcut[] = [
    ...(task === "type" ? [] : options).map(({ answer, name, key, disabled }) => ({
      group: "Answer",
      keys: [key],
      label: name,
      run: () => disabled || onAnswer(answer),
    })),
    { group: "Move", keys: ["z", "k"], label: "Back, to change an answer", run: goBack },
    { group: "Move", keys: ["j"], label: "Skip for now", run: onSkip },
    { group: "Playback", keys: ["r"], label: "Play from the start", run: playback.restart },
    ...(task === "pair" ? sides : []).map((side) => ({
      group: "Playback",
      keys: [side],
      label: `Play ${side.toUpperCase()}`,
      run: () => playback.play(side),
    })),
    ...createPlayerShortcuts(player, { solo: false }),
  ];
  const showsLog = subject === "text" || (isDetectorKind(topic) && FLAG_QUESTIONS[topic].aboutLog === true);

  return (
    <div
      data-item={item.id}
      className="mx-auto flex min-h-0 w-full max-w-3xl flex-1 flex-col gap-4 overflow-y-auto p-6 pt-[6vh]"
    >
      <div>
        <h2 className="font-semibold text-[17px]">{question.text}</h2>
        <p className="mt-1 text-muted">{question.guide}</p>
        {question.notes && (
          <details className="mt-1 text-muted">
            <summary>The team's notes</summary>
            <p className="whitespace-pre-wrap">{question.notes}</p>
          </details>
        )}
      </div>
      <ClipCard item={item} sides={sides} player={player} playback={playback} showsLog={showsLog} />
      {task === "type" ? (
        <TranscriptEntry
          saved={item.answer}
          disputed={item.disputed}
          onAnswer={onAnswer}
          onReplay={playback.restart}
          onBack={goBack}
        />
      ) : (
        <AnswerButtons options={options} chosen={item.answer} disputed={item.disputed} onAnswer={onAnswer} />
      )}
      <div className="-mx-2 flex shrink-0 items-center gap-1">
        <Button variant="ghost" size="sm" icon={ChevronLeft} disabled={!onBack} onClick={goBack}>
          Back <Kbd>{task === "type" ? "↑" : "Z"}</Kbd>
        </Button>
        <Button variant="ghost" size="sm" icon={ChevronRight} onClick={onSkip}>
          Skip {task !== "type" && <Kbd>J</Kbd>}
        </Button>
        <span className="flex-1" />
        <Shortcuts shortcuts={shortcuts} />
      </div>
    </div>
  );
}
