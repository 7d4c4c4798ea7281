import { useQuery } from "@tanstack/react-query";
import { getJson } from "./requests";

export const getCallQueryKey = (callId: number) => ["call", callId];

/** Returns the active users as options for a select. */
export function useUserOptions() {
  const query = useQuery({
    queryKey: ["people"],
    queryFn: () => getJson("/api/people"),
  });
  return query.data ?? [];
}

/** Each tag in use, with its values. */
export function useTagValues(): Record<string, string[]> {
  const query = useQuery({
    queryKey: ["tags"],
    queryFn: () => getJson("/api/tags"),
    staleTime: 10_000,
  });
  return query.data ?? {};
}
