"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { AudioLines, SearchX } from "lucide-react";
import { createSerializer, useQueryStates } from "nuqs";
import { useState } from "react";
import { DropArea, FilePickerButton } from "@/components/ingestion/upload/pickers";
import { UploadDialog } from "@/components/ingestion/upload/upload-dialog";
import { Button } from "@/components/ui/button";
import { CsvButton } from "@/components/ui/csv-button";
import { EmptyState, ErrorState, LoadingState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page";
import { Pager } from "@/components/ui/pager";
import { getJson } from "@/components/ui/requests";
import { CALLS_PER_PAGE, callFilterParams, callListParams } from "@/lib/features/calls/filter";
import { formatPlural } from "@/lib/shared/format";
import { BulkActions } from "./bulk-actions";
import { CallFilters } from "./call-filters";
import { CallsTable } from "./calls-table";
import { AddSamplesButton, RemoveSamplesButton } from "./samples";

const serializeListQuery = createSerializer(callListParams);
const serializeFilter = createSerializer(callFilterParams);

/** The selected calls. Changing `filter` clears the selection, so that no action applies to hidden calls. */
function useSelection(filter: string, shownIds: number[]) {
  const emptyState = { filter, ids: new Set<number>(), all: false };
  const [stored, setState] = useState(emptyState);
  const state = stored.filter === filter ? stored : emptyState;
  const ids = state.all ? new Set(shownIds) : state.ids;
  return {
    ids,
    selection: state.all ? { filter } : { ids: [...ids] },
    toggle: (changedIds: number[], isSelected: boolean) =>
      setState({
        ...emptyState,
        ids: new Set(isSelected ? [...ids, ...changedIds] : [...ids].filter((id) => !changedIds.includes(id))),
      }),
    selectAll: () => setState({ ...emptyState, all: true }),
    clear: () => setState(emptyState),
  };
}

export function CallsScreen() {
  const [query, setQuery] = useQueryStates(callListParams);
  const { data, error, refetch } = useQuery({
    queryKey: ["calls", serializeListQuery(query)],
    queryFn: ({ signal }) => getJson("/api/calls", { search: serializeListQuery(query), signal }),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.pending ? 1000 : 15_000),
  });
  const callSelection = useSelection(serializeFilter(query), data?.calls.map(({ id }) => id) ?? []);

  function renderContent() {
    if (!data) return error ? <ErrorState message={error.message} onRetry={refetch} /> : <LoadingState />;
    if (data.empty) {
      return (
        <EmptyState
          icon={AudioLines}
          title="Drop in your first call"
          action={
            <>
              <FilePickerButton variant="primary">Choose files</FilePickerButton>
              <FilePickerButton selectsDirectory>Choose a folder</FilePickerButton>
              <AddSamplesButton />
            </>
          }
        >
          Drop recordings anywhere on this page, each with its call log if you have one. They are evaluated on this
          machine and sent nowhere.
        </EmptyState>
      );
    }
    if (data.calls.length === 0) {
      return (
        <EmptyState
          icon={SearchX}
          title="No calls match"
          action={<Button onClick={() => setQuery(null)}>Clear filters</Button>}
        />
      );
    }
    return (
      <div>
        <CallsTable
          calls={data.calls}
          sorting={query}
          onSort={(sorting) => setQuery({ ...sorting, page: null })}
          selected={callSelection.ids}
          onSelect={callSelection.toggle}
        />
      </div>
    );
  }

  return (
    <DropArea>
      <PageHeader
        title="Calls"
        actions={
          <>
            {!!data?.samples && <RemoveSamplesButton />}
            {!!data?.total && <CsvButton href={`/api/calls/export${serializeListQuery(query)}`} />}
            <FilePickerButton>Upload</FilePickerButton>
          </>
        }
      >
        <span role="status" className="text-muted">
          {!!data?.pending && `${formatPlural(data.pending, "call")} being evaluated`}
        </span>
      </PageHeader>
      {!data?.empty && <CallFilters filter={query} onChange={(change) => setQuery({ ...change, page: null })} />}
      <div className="relative flex min-h-0 flex-1 flex-col overflow-auto">{renderContent()}</div>
      {!!data?.total && (
        <footer className="flex h-11 shrink-0 items-center gap-2 border-t px-4">
          {callSelection.ids.size > 0 && (
            <BulkActions
              selection={callSelection.selection}
              total={data.total}
              onSelectAll={callSelection.selectAll}
              onClear={callSelection.clear}
            />
          )}
          <Pager
            page={query.page}
            perPage={CALLS_PER_PAGE}
            total={data.total}
            onChange={(page) => setQuery({ page })}
          />
        </footer>
      )}
      <UploadDialog />
    </DropArea>
  );
}
