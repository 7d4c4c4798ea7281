import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { getJson } from "@/components/ui/requests";
import { getCallQueryKey } from "@/components/ui/shared-queries";

const POLL_MS = 1000;

const buildJudgingQuery = (callId: number) => ({
  queryKey: ["judging", callId],
  queryFn: () => getJson("/api/calls/[id]/judging", { id: callId }),
});

export function useJudging(callId: number) {
  return useQuery(buildJudgingQuery(callId));
}

/** Polls while judging is pending, and reloads the call when the server's revision is newer than `revision`. */
export function useRefreshAfterJudging(callId: number, revision: number): void {
  const queryClient = useQueryClient();
  const { data, refetch } = useQuery({
    ...buildJudgingQuery(callId),
    refetchInterval: ({ state }) => (state.data?.pending ? POLL_MS : false),
  });
  const serverRevision = data?.revision ?? revision;
  useEffect(() => {
    if (serverRevision > revision) void queryClient.invalidateQueries({ queryKey: getCallQueryKey(callId) });
    if (serverRevision < revision) void refetch();
  }, [serverRevision, revision, callId, queryClient, refetch]);
}
