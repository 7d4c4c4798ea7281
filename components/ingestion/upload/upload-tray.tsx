"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChevronDown, ChevronUp, X } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { CallStatusLabel } from "@/components/ui/call-status";
import { Progress } from "@/components/ui/progress";
import { postJson } from "@/components/ui/requests";
import { isPending } from "@/lib/eval/call-types";
import type { UploadedCallProgress } from "@/lib/features/ingestion/queries/uploads";
import { listCallFiles } from "@/lib/importers/pairing/pair-files";
import { formatCount, formatPlural } from "@/lib/shared/format";
import { getUploadedFraction } from "./draft";
import { type ConfirmedCall, getLogFailure } from "./uploader";
import { useUploader, useUploaderState } from "./use-uploader";
import { VirtualList } from "./virtual-list";

interface UploadRow {
  call: ConfirmedCall;
  stored?: UploadedCallProgress;
  problem?: string;
}

const getCallId = ({ outcome }: ConfirmedCall) => (outcome && "id" in outcome ? outcome.id : undefined);

function useRows(confirmedCalls: ConfirmedCall[], isPolling: boolean): UploadRow[] {
  const ids = confirmedCalls.flatMap((call) => getCallId(call) ?? []);
  const { data } = useQuery({
    queryKey: ["upload-progress", confirmedCalls[0]?.key, ids.length],
    queryFn: () => postJson("/api/uploads/progress", ids),
    enabled: isPolling && ids.length > 0,
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => state.data?.some(({ status }) => isPending(status)) !== false && 1000,
  });
  const byId = new Map(data?.map((stored) => [stored.id, stored]));
  const rows = confirmedCalls.map((call): UploadRow => {
    const stored = byId.get(getCallId(call) ?? -1);
    const error = call.outcome && "error" in call.outcome ? call.outcome.error : undefined;
    return {
      call,
      stored,
      problem: error ?? (stored?.status === "failed" ? (stored.statusMessage ?? "") : undefined),
    };
  });
  // Failed calls sort first, so that they are visible in a long list.
  return rows.sort((a, b) => Number(a.problem === undefined) - Number(b.problem === undefined));
}

function formatHeadline(rows: UploadRow[]): string {
  const countRows = (predicate: (row: UploadRow) => unknown) => rows.filter(predicate).length;
  const uploading = countRows(({ call }) => !call.outcome);
  if (uploading > 0) return `Uploading ${formatPlural(uploading, "call")}`;
  const evaluating = countRows(({ stored }) => stored && isPending(stored.status));
  const failed = countRows(({ problem }) => problem !== undefined);
  const added = countRows(({ call, problem }) => getCallId(call) && problem === undefined);
  const summary =
    evaluating > 0 ? `Evaluating ${formatPlural(evaluating, "call")}` : `${formatPlural(added, "call")} added`;
  return failed > 0 ? `${summary}, ${formatCount(failed)} failed` : summary;
}

/** Shows each confirmed call's upload and evaluation status. Outside `/calls` it is visible only during uploads. */
export function UploadTray() {
  const uploader = useUploaderState();
  const isOnCallList = usePathname() === "/calls";
  const [isCollapsed, setIsCollapsed] = useState(false);
  const rows = useRows(uploader.confirmedCalls, isOnCallList);
  const uploading = uploader.confirmedCalls.some(({ outcome }) => !outcome);
  if (rows.length === 0 || (!isOnCallList && !uploading)) return null;

  return (
    <aside
      aria-label="Uploads"
      className="fixed right-4 bottom-14 z-30 flex max-h-[45vh] w-96 flex-col overflow-hidden rounded-xl border border-line-strong bg-raised shadow-xl"
    >
      <header className="flex h-10 shrink-0 items-center gap-1 pr-1.5 pl-3">
        <span role="status" className="flex-1 font-medium">
          {formatHeadline(rows)}
        </span>
        {isOnCallList && (
          <IconButton
            icon={isCollapsed ? ChevronUp : ChevronDown}
            label={isCollapsed ? "Show uploads" : "Hide uploads"}
            onClick={() => setIsCollapsed(!isCollapsed)}
          />
        )}
        {uploading ? (
          <Button variant="ghost" size="sm" onClick={() => uploader.clear()}>
            Stop
          </Button>
        ) : (
          <IconButton icon={X} label="Close uploads" onClick={() => uploader.clear()} />
        )}
      </header>
      {uploading && (
        <Progress
          fraction={getUploadedFraction(uploader.confirmedCalls.flatMap(({ files }) => listCallFiles(files)))}
          label="All uploads"
          className="shrink-0 rounded-none"
        />
      )}
      {isOnCallList && !isCollapsed && (
        <div className="flex min-h-0 flex-col border-t">
          <VirtualList label="Uploaded calls" items={rows} rowHeight={37} getKey={({ call }) => call.key}>
            {(row) => <TrayRow {...row} />}
          </VirtualList>
        </div>
      )}
    </aside>
  );
}

function TrayRow({ call, stored, problem }: UploadRow) {
  const { files, outcome } = call;
  const id = getCallId(call);
  const logFailure = id && !problem && getLogFailure(call);
  const isDuplicate = outcome && "created" in outcome && !outcome.created && !call.into;
  const note = outcome && "skipped" in outcome ? outcome.skipped : isDuplicate && "This call was already here.";
  return (
    <div className="px-3 py-2">
      <div className="flex h-5 items-center justify-between gap-3">
        {id ? (
          <Link href={`/calls/${id}`} prefetch={false} className="truncate hover:underline">
            {files.name}
          </Link>
        ) : (
          <span className="truncate">{files.name}</span>
        )}
        <UploadStatus call={call} stored={stored} />
      </div>
      {problem && <p className="wrap-anywhere text-bad text-xs">{problem}</p>}
      {logFailure && <p className="wrap-anywhere text-warn text-xs">Added without its log. {logFailure}</p>}
      {note && !problem && <p className="text-muted text-xs">{note}</p>}
    </div>
  );
}

function UploadStatus({ call, stored }: UploadRow) {
  const uploader = useUploader();
  const { files, outcome } = call;
  if (!outcome)
    return (
      <Progress
        fraction={getUploadedFraction(listCallFiles(files))}
        label={`Uploading ${files.name}`}
        className="w-24 shrink-0"
      />
    );
  if ("skipped" in outcome) return <span className="text-muted">Skipped</span>;
  if ("error" in outcome) {
    return (
      listCallFiles(files).every(({ blob }) => blob) && (
        <Button variant="ghost" size="sm" onClick={() => uploader.retry(call)}>
          Try again
        </Button>
      )
    );
  }
  if (stored?.status !== "done") return stored && <CallStatusLabel call={stored} />;
  return (
    <span className="shrink-0 text-muted">
      {stored.flagCount > 0 ? formatPlural(stored.flagCount, "flag") : "No flags"}
    </span>
  );
}
