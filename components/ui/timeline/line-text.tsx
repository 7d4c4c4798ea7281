import clsx from "clsx";
import { Fragment } from "react";
import type { DiffPart } from "@/lib/eval/timeline/types";
import type { SpokenEvent } from "@/lib/features/calls/timeline-rows";

/** The independent recognizer's text, shown beside the logged text. */
function RecognizedPart({ part }: { part: DiffPart }) {
  return (
    <ins
      title="What the independent recogniser heard"
      className={clsx(
        "rounded px-1 no-underline",
        part.contested
          ? "bg-good-soft py-px font-semibold text-good"
          : "border border-line-strong text-[11px] text-muted",
      )}
    >
      <span className="sr-only">heard: </span>
      {part.heard}
    </ins>
  );
}

function UnplayedText({ text }: { text: string }) {
  return (
    <del title="Logged as said, but never played" className="text-muted">
      {text}
    </del>
  );
}

function DiffPartText({ part }: { part: DiffPart }) {
  if (part.kind === "same") return part.logged;
  if (part.kind === "unplayed") return <UnplayedText text={part.logged} />;
  return (
    <>
      {part.logged && (
        <mark
          title={part.heard ? undefined : "The independent recogniser did not hear this"}
          className={
            part.contested
              ? "rounded bg-bad-soft px-1 py-px font-semibold text-bad"
              : "bg-transparent text-inherit underline decoration-muted decoration-dotted underline-offset-3"
          }
        >
          {part.logged}
        </mark>
      )}
      {part.logged && part.heard && " "}
      {part.heard && <RecognizedPart part={part} />}
    </>
  );
}

/** A line's text. Each timed part has a `data-ms` attribute, so that a click can start playback there. */
export function LineText({ event }: { event: SpokenEvent }) {
  if (event.src === "vad") return <span className="text-muted">Speech, not transcribed</span>;
  if (event.src === "stt_indep") return event.text;
  if (event.diff?.length) {
    return event.diff.map((part, index) => (
      // biome-ignore lint/suspicious/noArrayIndexKey: the parts never move.
      <Fragment key={index}>
        {index > 0 && " "}
        <span data-ms={part.kind === "same" ? undefined : part.start_ms}>
          <DiffPartText part={part} />
        </span>
      </Fragment>
    ));
  }
  if (event.src === "stt_live") return event.text;

  const { generated, played = generated } = event;
  const unplayedText = generated.startsWith(played) ? generated.slice(played.length) : generated;
  return (
    <>
      {played} {unplayedText && <UnplayedText text={unplayedText.trim()} />}
    </>
  );
}

export function DiffLegend() {
  return (
    <p aria-hidden className="flex items-baseline gap-3 truncate text-[11px] text-muted">
      <span>
        <DiffPartText part={{ kind: "changed", logged: "logged", heard: "heard" }} />
      </span>
      <UnplayedText text="never played" />
    </p>
  );
}
