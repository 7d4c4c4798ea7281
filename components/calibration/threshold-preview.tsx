"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { LoaderCircle } from "lucide-react";
import { useEffect, useState } from "react";
import { postJson } from "@/components/ui/requests";
import { FLAG_KIND_NAMES, FLAG_KINDS } from "@/lib/eval/flags";
import { sumFlagChanges } from "@/lib/features/calibration/flag-changes";
import type { ThresholdPreviewPage } from "@/lib/features/calibration/service/threshold-preview";
import type { ThresholdSetting } from "@/lib/features/evaluation/eval-settings";
import { formatCount, formatPlural } from "@/lib/shared/format";
import { useDebouncedJson } from "./use-debounced-json";

/** The number of calls checked automatically after those with a confirmed flag. */
const AUTO_PREVIEW_CALL_COUNT = 1000;

/** Shows how saving `draft` would change the stored calls' flags. */
export function ThresholdPreview({ draft }: { draft: ThresholdSetting }) {
  const { json, waiting } = useDebouncedJson(draft);
  const [fullPreviewJson, setFullPreviewJson] = useState<string>();
  const { data, error, isFetching, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: ["calibration", "threshold-preview", json],
    queryFn: ({ pageParam }) =>
      postJson("/api/calibration/threshold-preview", { draft: JSON.parse(json), from: pageParam }),
    initialPageParam: 0,
    getNextPageParam: ({ checked, calls }) => (checked < calls ? checked : null),
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const last = data?.pages.at(-1);
  const shouldFetchMore =
    hasNextPage &&
    !error &&
    !!last &&
    (fullPreviewJson === json || last.checked < last.calls_with_confirmed + AUTO_PREVIEW_CALL_COUNT);
  useEffect(() => {
    if (shouldFetchMore && !isFetching) void fetchNextPage();
  }, [shouldFetchMore, isFetching, fetchNextPage]);

  const changes = sumFlagChanges(data?.pages.map((page) => page.changes) ?? []);
  const changed = FLAG_KIND_NAMES.flatMap((kind) => {
    const counts = changes[kind];
    return counts && counts.added + counts.removed + counts.severity_changed > 0 ? [{ kind, ...counts }] : [];
  });
  const busy = waiting || isFetching || shouldFetchMore;

  return (
    <section aria-label="Preview" aria-live="polite" aria-busy={busy} className="flex min-w-0 flex-col gap-1">
      {changed.map(({ kind, now, added, removed, confirmed_lost, rejected_gone, severity_changed }) => (
        <p key={kind} className={clsx("tabular-nums", waiting && "text-muted")}>
          <span className="font-medium">{FLAG_KINDS[kind].label}:</span> {formatCount(now)} →{" "}
          {formatPlural(now + added - removed, "flag")}
          <span className="text-muted">
            {added > 0 && ` · ${formatCount(added)} new`}
            {removed > 0 && ` · ${formatCount(removed)} gone`}
            {rejected_gone > 0 && `, ${formatCount(rejected_gone)} of them rejected`}
            {severity_changed > 0 && ` · ${formatCount(severity_changed)} at another severity`}
          </span>
          {removed > 0 && (
            <span className={confirmed_lost > 0 ? "font-medium text-bad" : "text-muted"}>
              {" "}
              · {formatCount(confirmed_lost)} confirmed lost
            </span>
          )}
        </p>
      ))}
      {last && !busy && changed.length === 0 && <p>No flag would change.</p>}
      {error ? (
        <p className="text-bad">No preview. {error.message}</p>
      ) : (
        <p className="flex items-center gap-1.5 text-muted text-xs">
          {busy && <LoaderCircle size={12} className="animate-spin" />}
          {last ? describeCoverage(last) : "Trying it on stored calls…"}
          {hasNextPage && !busy && (
            <button type="button" className="link" onClick={() => setFullPreviewJson(json)}>
              Try all
            </button>
          )}
        </p>
      )}
    </section>
  );
}

function describeCoverage({ checked, calls, calls_with_confirmed }: ThresholdPreviewPage): string {
  if (checked === calls) return `Tried on ${formatPlural(calls, "stored call")}.`;
  const confirmed = checked >= calls_with_confirmed ? ", with every one that has a confirmed flag" : "";
  return `Tried on ${formatCount(checked)} of ${formatPlural(calls, "call")}${confirmed}.`;
}
