import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { getJson } from "@/components/ui/requests";
import { getCallQueryKey } from "@/components/ui/shared-queries";
import { isPending } from "@/lib/eval/call-types";
import type { CallView } from "@/lib/features/review/queries";

/** Polls a call: every 500 ms during evaluation, then every 10 s for other users' verdicts. */
export function useCall(initial: CallView) {
  const { data: call } = useQuery({
    queryKey: getCallQueryKey(initial.id),
    queryFn: ({ signal }) => getJson("/api/calls/[id]", { id: initial.id, signal }),
    initialData: initial,
    staleTime: 1000,
    refetchInterval: ({ state }) => (state.data && isPending(state.data.status) ? 500 : 10_000),
  });
  const report = useQuery({
    queryKey: ["report", call.id, call.revision],
    queryFn: ({ signal }) => getJson("/api/calls/[id]/report", { id: call.id, signal }),
    enabled: call.revision > 0,
    staleTime: "static",
    gcTime: 30_000,
    placeholderData: keepPreviousData,
  });
  return { call, report };
}
