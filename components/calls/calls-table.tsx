"use client";

import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import type { CallListQuery, CallSort } from "@/lib/features/calls/filter";
import type { CallListRow } from "@/lib/features/calls/queries/call-list";
import { CallRow } from "./call-row";

type Sorting = Pick<CallListQuery, "sort" | "order">;

const COLUMNS: { label: string; sort?: CallSort; className: string }[] = [
  { label: "Call", sort: "name", className: "" },
  { label: "Time", sort: "time", className: "w-38" },
  { label: "Tags", className: "w-[14%]" },
  { label: "Status", sort: "status", className: "w-35" },
  { label: "Open flags", sort: "flags", className: "w-[17%]" },
  { label: "Length", sort: "length", className: "number w-18" },
  { label: "Gap p50", sort: "p50", className: "number w-21" },
  { label: "Gap p95", sort: "p95", className: "number w-22" },
];

interface CallsTableProps {
  calls: CallListRow[];
  sorting: Sorting;
  onSort: (sorting: Sorting) => void;
  selected: ReadonlySet<number>;
  onSelect: (ids: number[], selected: boolean) => void;
}

export function CallsTable({ calls, sorting, onSort, selected, onSelect }: CallsTableProps) {
  const ascending = sorting.order === "asc";
  const Arrow = ascending ? ArrowUp : ArrowDown;
  const sortBy = (sort: CallSort) => {
    const ascend = sort === sorting.sort ? !ascending : sort === "name";
    onSort({ sort, order: ascend ? "asc" : "desc" });
  };
  const ids = calls.map(({ id }) => id);

  return (
    <table className="data-table min-w-250 table-fixed [&_th]:z-2">
      <thead>
        <tr>
          <th className="w-8 pr-0! pl-4!">
            <input
              type="checkbox"
              aria-label="Select this page"
              className="block"
              checked={ids.every((id) => selected.has(id))}
              onChange={(event) => onSelect(ids, event.target.checked)}
            />
          </th>
          {COLUMNS.map(({ label, sort, className }) => {
            const active = sort === sorting.sort;
            return (
              <th
                key={label}
                className={className}
                aria-sort={active ? (ascending ? "ascending" : "descending") : undefined}
              >
                {sort ? (
                  <button
                    type="button"
                    onClick={() => sortBy(sort)}
                    className={clsx("inline-flex items-center gap-1 hover:text-ink", active && "text-ink")}
                  >
                    {label}
                    {active && <Arrow size={12} />}
                  </button>
                ) : (
                  label
                )}
              </th>
            );
          })}
        </tr>
      </thead>
      <tbody>
        {calls.map((call) => (
          <CallRow
            key={call.id}
            call={call}
            selected={selected.has(call.id)}
            onSelect={(isSelected) => onSelect([call.id], isSelected)}
          />
        ))}
      </tbody>
    </table>
  );
}
