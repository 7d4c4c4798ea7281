"use client";

import { CheckCheck } from "lucide-react";
import Link from "next/link";
import { OriginBadge, TagBadges } from "@/components/ui/call-badges";
import { CallStatusLabel } from "@/components/ui/call-status";
import { SeverityIcon } from "@/components/ui/flag-display";
import { LocalTime } from "@/components/ui/local-time";
import { NotMeasured } from "@/components/ui/not-measured";
import { FLAG_KINDS } from "@/lib/eval/flags";
import type { CallListRow } from "@/lib/features/calls/queries/call-list";
import { getSeverityFromPriority } from "@/lib/features/calls/sort-priority";
import { formatClock, formatMs } from "@/lib/shared/format";

function OpenFlags({ call }: { call: CallListRow }) {
  const severity = getSeverityFromPriority(call.sortPriority);
  if (severity) {
    const kinds = call.openKinds.map((kind) => FLAG_KINDS[kind].label).join(", ");
    return (
      <span className="flex items-center gap-1.5">
        <SeverityIcon severity={severity} />
        <span className="font-medium tabular-nums">{call.openFlags}</span>
        <span className="truncate text-muted">{kinds}</span>
      </span>
    );
  }
  if (call.flagCount > 0) {
    return (
      <span className="flex items-center gap-1.5 text-good">
        <CheckCheck size={14} /> Reviewed
      </span>
    );
  }
  return call.status === "done" && !call.rolesUnconfirmed ? <span className="text-muted">None</span> : <NotMeasured />;
}

/** The `parts` at odd indices are the search matches. */
function Snippet({ parts }: { parts: string[] }) {
  return (
    <p className="truncate pb-1 text-muted text-xs">
      {parts.map((part, index) =>
        index % 2 === 0 ? (
          part
        ) : (
          // biome-ignore lint/suspicious/noArrayIndexKey: the parts never move.
          <mark key={index} className="rounded-sm bg-warn-soft font-medium text-ink">
            {part}
          </mark>
        ),
      )}
    </p>
  );
}

interface CallRowProps {
  call: CallListRow;
  selected: boolean;
  onSelect: (selected: boolean) => void;
}

export function CallRow({ call, selected, onSelect }: CallRowProps) {
  const renderGap = (ms: number | null) => (ms === null ? <NotMeasured /> : formatMs(ms));
  return (
    <tr className={`relative ${selected ? "bg-selected" : "hover:bg-canvas"}`}>
      <td className="p-0!">
        <label className="relative z-1 flex h-10 items-center pl-4">
          <input
            type="checkbox"
            aria-label={`Select ${call.name}`}
            checked={selected}
            onChange={(event) => onSelect(event.target.checked)}
          />
        </label>
      </td>
      <td>
        <span className="flex min-h-7 items-center gap-2">
          <Link
            href={`/calls/${call.id}`}
            prefetch={false}
            className="truncate font-medium after:absolute after:inset-0"
          >
            {call.name}
          </Link>
          <OriginBadge origin={call.origin} />
        </span>
        {call.snippet && <Snippet parts={call.snippet} />}
      </td>
      <td className="text-muted">
        <LocalTime timestamp={call.startedAt} />
      </td>
      <td>
        <TagBadges tags={call.tags} maxCount={2} />
      </td>
      <td>
        <CallStatusLabel call={call} />
      </td>
      {call.status === "failed" ? (
        <td colSpan={4} className="py-1 text-muted text-xs">
          {call.statusMessage}
        </td>
      ) : (
        <>
          <td>
            <OpenFlags call={call} />
          </td>
          <td className="number">{call.durationMs === null ? <NotMeasured /> : formatClock(call.durationMs)}</td>
          <td className="number">{renderGap(call.gapP50Ms)}</td>
          <td className="number">{renderGap(call.gapP95Ms)}</td>
        </>
      )}
    </tr>
  );
}
