"use client";

import { type KeyboardEvent, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { Textarea } from "@/components/ui/form";
import { Kbd } from "@/components/ui/kbd";
import { MAX_TRANSCRIPT_LENGTH, NO_SPEECH } from "@/lib/features/calibration/answers";
import type { RatingLabel } from "@/lib/stats/rated-items";

interface TranscriptEntryProps {
  saved: RatingLabel | null | undefined;
  /** What the raters typed, for an adjudicator. */
  disputed?: RatingLabel[];
  onAnswer: (answer: RatingLabel | null) => void;
  onReplay: () => void;
  onBack: () => void;
}

/** Inputs that stand for an answer, so that a rater can stay on the keyboard. */
const SHORTHANDS = new Map([
  ["-", NO_SPEECH],
  ["?", null],
]);

/** The field is not prefilled with the machine's transcript, since raters would copy its errors. */
export function TranscriptEntry({ saved, disputed, onAnswer, onReplay, onBack }: TranscriptEntryProps) {
  const [text, setText] = useState(saved === null ? "?" : String(saved ?? ""));
  const field = useRef<HTMLTextAreaElement>(null);
  const typed = text.trim();
  const submit = () => typed && onAnswer(SHORTHANDS.has(typed) ? (SHORTHANDS.get(typed) ?? null) : typed);

  const onKeyDown = (event: KeyboardEvent) => {
    const run = { Enter: submit, Escape: onReplay, ArrowUp: text === "" && onBack }[event.key];
    if (!run || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (!event.repeat) run();
  };
  const prefillText = (version: string) => {
    setText(version);
    field.current?.focus();
  };

  return (
    <div className="flex shrink-0 flex-col gap-2">
      {disputed && <RaterTranscripts versions={[...new Set(disputed.map(String))]} onPick={prefillText} />}
      <Textarea
        ref={field}
        autoFocus
        aria-label="What the caller says"
        rows={3}
        dir="auto"
        spellCheck={false}
        maxLength={MAX_TRANSCRIPT_LENGTH}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={onKeyDown}
        className="resize-none text-[14px]"
      />
      <div className="flex items-center gap-2">
        <span className="flex flex-1 items-center gap-1.5 text-muted text-xs">
          <Kbd>Esc</Kbd> plays it again
        </span>
        <Button onClick={() => onAnswer(NO_SPEECH)}>
          No speech <Kbd>- ↵</Kbd>
        </Button>
        <Button onClick={() => onAnswer(null)}>
          Can't make it out <Kbd>? ↵</Kbd>
        </Button>
        <Button variant="primary" disabled={!typed} onClick={submit}>
          Save <Kbd>↵</Kbd>
        </Button>
      </div>
    </div>
  );
}

const normalizeWord = (word: string) => word.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Each rater's transcript, with words that another lacks highlighted. `onPick` prefills the adjudication. */
function RaterTranscripts({ versions, onPick }: { versions: string[]; onPick: (version: string) => void }) {
  const vocabularies = versions.map((version) => new Set(version.split(/\s+/).map(normalizeWord)));
  const isShared = (word: string) =>
    normalizeWord(word) === "" || vocabularies.every((words) => words.has(normalizeWord(word)));
  return versions.map((version) => (
    <button
      key={version}
      type="button"
      onClick={() => onPick(version)}
      className="flex gap-3 rounded-md border px-2.5 py-1.5 text-left hover:bg-hover"
    >
      <span dir="auto" className="wrap-anywhere flex-1 text-[14px]">
        {version.split(/(\s+)/).map((word, index) =>
          isShared(word) ? (
            word
          ) : (
            // biome-ignore lint/suspicious/noArrayIndexKey: the words have no ids and never move
            <mark key={index} className="rounded-sm bg-warn-soft px-0.5 font-medium text-warn">
              {word}
            </mark>
          ),
        )}
      </span>
      <span className="text-muted text-xs leading-5">Use this</span>
    </button>
  ));
}
