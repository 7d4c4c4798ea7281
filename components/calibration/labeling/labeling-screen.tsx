"use client";

import { useQuery } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import { useState } from "react";
import { Button, LinkButton } from "@/components/ui/button";
import { EmptyState, ErrorState, LoadingState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page";
import { usePlayer } from "@/components/ui/player/use-player";
import { Progress } from "@/components/ui/progress";
import { getJson } from "@/components/ui/requests";
import { Shortcuts } from "@/components/ui/shortcuts";
import type { BlindItem } from "@/lib/features/calibration/service/labeling";
import type { CalibrationTarget } from "@/lib/features/calibration/targets";
import { formatCount, formatPlural } from "@/lib/shared/format";
import type { RatingLabel } from "@/lib/stats/rated-items";
import { ItemView } from "./item-view";
import { useAnswerOutbox } from "./use-answer-outbox";
import { usePreloadedClips } from "./use-clip";

const PRELOAD_COUNT = 3;
const SIDES = { one: ["a"], pair: ["a", "b"] } as const;

const MODES = {
  label: {
    title: "Label",
    source: "items" as const,
    done: "Your labels are in",
    next: "Back to the session",
  },
  adjudicate: {
    title: "Adjudicate",
    source: "disputes" as const,
    done: "Every disagreement is settled",
    next: "See the results",
  },
};

interface LabelingProps {
  session: { id: number; name: string; target: CalibrationTarget };
  mode: keyof typeof MODES;
}

export function LabelingScreen({ session, mode }: LabelingProps) {
  const { data, error, refetch } = useQuery({
    queryKey: ["calibration", mode, session.id],
    queryFn: () => getJson(`/api/calibration/sessions/[id]/${MODES[mode].source}`, { id: session.id }),
    staleTime: "static",
    gcTime: 0,
  });
  if (data) return <LabelingSession session={session} mode={mode} loaded={data} />;
  return (
    <>
      <PageHeader title={MODES[mode].title} parent={{ label: session.name, href: `/calibration/${session.id}` }} />
      {error ? <ErrorState message={error.message} onRetry={refetch} /> : <LoadingState />}
    </>
  );
}

/** The indexes of unanswered items after `currentIndex`, then of those before it. */
function listUnansweredIndexes(items: BlindItem[], currentIndex: number): number[] {
  const open = items.flatMap((item, itemIndex) =>
    item.answer === undefined && itemIndex !== currentIndex ? [itemIndex] : [],
  );
  return [
    ...open.filter((itemIndex) => itemIndex > currentIndex),
    ...open.filter((itemIndex) => itemIndex < currentIndex),
  ];
}

function LabelingSession({ session, mode, loaded }: LabelingProps & { loaded: BlindItem[] }) {
  const { title, done, next } = MODES[mode];
  const { outbox, pendingCount, error: saveError } = useAnswerOutbox(mode, session.id);
  const player = usePlayer();
  const [items, setItems] = useState(() => {
    const unsaved = new Map(outbox.listWrites().map(({ item, answer }) => [item, answer]));
    return loaded.map((item) => (unsaved.has(item.id) ? { ...item, answer: unsaved.get(item.id) } : item));
  });
  const [itemIndex, setItemIndex] = useState(() => listUnansweredIndexes(items, -1)[0] ?? items.length);
  const [visited, setVisited] = useState<number[]>([]);

  const item = items[itemIndex];
  const upcoming = listUnansweredIndexes(items, itemIndex);
  const sides = session.target.task === "pair" ? SIDES.pair : SIDES.one;
  usePreloadedClips(
    upcoming.slice(0, PRELOAD_COUNT).flatMap((index) => items[index]?.id ?? []),
    sides,
  );

  const advance = () => {
    setVisited([...visited, itemIndex]);
    setItemIndex(upcoming[0] ?? items.length);
  };
  const previous = visited.at(-1) ?? itemIndex - 1;
  const goBack = () => {
    setVisited(visited.slice(0, -1));
    setItemIndex(Math.max(0, previous));
  };
  const answer = (answered: BlindItem, label: RatingLabel | null) => {
    outbox.add({ item: answered.id, answer: label });
    setItems(items.with(itemIndex, { ...answered, answer: label }));
    advance();
  };

  const answered = items.filter((candidate) => candidate.answer !== undefined).length;
  const sessionHref = `/calibration/${session.id}`;
  return (
    <>
      <PageHeader
        title={title}
        parent={{ label: session.name, href: sessionHref }}
        actions={
          items.length > 0 && (
            <>
              <span role="status" className="text-muted tabular-nums">
                {formatCount(answered)} of {formatCount(items.length)} done
              </span>
              <Progress fraction={answered / items.length} label="Done" className="w-32" />
            </>
          )
        }
      />
      {saveError && (
        <Notice
          tone="bad"
          className="m-3 mb-0"
          action={
            <Button size="sm" onClick={() => outbox.flush()}>
              Try again
            </Button>
          }
        >
          {formatPlural(pendingCount, "answer")} not saved yet, and kept in this browser. {saveError}
        </Notice>
      )}
      {item ? (
        <ItemView
          key={item.id}
          target={session.target}
          item={item}
          sides={sides}
          player={player}
          onAnswer={(label) => answer(item, label)}
          onBack={previous >= 0 ? goBack : undefined}
          onSkip={() => (upcoming.length > 0 || item.answer !== undefined) && advance()}
        />
      ) : pendingCount > 0 ? (
        <LoadingState label="Saving" />
      ) : (
        <EmptyState
          icon={CircleCheck}
          title={items.length > 0 ? done : "Nothing here for you to do"}
          action={
            <>
              {items.length > 0 && <Button onClick={goBack}>Change an answer</Button>}
              <LinkButton variant="primary" href={sessionHref} prefetch={false}>
                {next}
              </LinkButton>
              <span hidden>
                <Shortcuts
                  shortcuts={[{ group: "Move", keys: ["z", "k"], label: "Back, to change an answer", run: goBack }]}
                />
              </span>
            </>
          }
        >
          {mode === "label" && items.length > 0 && "Everyone's answers stay hidden until the session closes."}
        </EmptyState>
      )}
    </>
  );
}
