"use client";

import { Search } from "lucide-react";
import { STATUS_LABELS } from "@/components/ui/call-status";
import { FilterChip } from "@/components/ui/filter-chip";
import { FLAG_KIND_CHOICES } from "@/components/ui/flag-display";
import { ChoiceSelect, Input } from "@/components/ui/form";
import { LocalTime } from "@/components/ui/local-time";
import { Toolbar } from "@/components/ui/page";
import { TagFilter } from "@/components/ui/tag-filter";
import { CALL_STATUSES } from "@/lib/eval/call-types";
import type { CallFilter } from "@/lib/features/calls/filter";

const STATUS_CHOICES = CALL_STATUSES.map((value) => ({ value, label: STATUS_LABELS[value] }));

const REVIEW_CHOICES = [
  { value: "open", label: "Has open flags" },
  { value: "reviewed", label: "Fully reviewed" },
  { value: "clean", label: "No flags" },
  { value: "unconfirmed-roles", label: "Channels to confirm" },
] as const;

const ORIGIN_LABELS = { real: "Real calls", sample: "Samples", test: "Test calls" };

export function CallFilters({ filter, onChange }: { filter: CallFilter; onChange: (change: CallFilter) => void }) {
  const { q, kind, review, status, tag, origin, from, to } = filter;
  return (
    <Toolbar>
      <div className="relative">
        <Search size={14} className="absolute top-2.25 left-2.5 text-muted" />
        <Input
          type="search"
          aria-label="Search transcripts"
          placeholder="Search transcripts"
          value={q ?? ""}
          onChange={(event) => onChange({ q: event.target.value || null })}
          className="w-64 pl-8"
        />
      </div>
      <ChoiceSelect
        label="Flag kind"
        emptyLabel="Any flag"
        choices={FLAG_KIND_CHOICES}
        value={kind}
        onChange={(kind) => onChange({ kind })}
      />
      <ChoiceSelect
        label="Review"
        emptyLabel="Any review state"
        choices={REVIEW_CHOICES}
        value={review}
        onChange={(review) => onChange({ review })}
      />
      <ChoiceSelect
        label="Status"
        emptyLabel="Any status"
        choices={STATUS_CHOICES}
        value={status}
        onChange={(status) => onChange({ status })}
      />
      <TagFilter value={tag ?? []} onChange={(tag) => onChange({ tag })} />
      {!!origin?.length && (
        <FilterChip onRemove={() => onChange({ origin: [] })}>
          {origin.map((callOrigin) => ORIGIN_LABELS[callOrigin]).join(", ")}
        </FilterChip>
      )}
      {(from != null || to != null) && (
        <FilterChip onRemove={() => onChange({ from: null, to: null })}>
          {from == null ? "The start" : <LocalTime timestamp={from} />} to{" "}
          {to == null ? "now" : <LocalTime timestamp={to} />}
        </FilterChip>
      )}
    </Toolbar>
  );
}
