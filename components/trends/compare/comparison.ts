import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { createSerializer } from "nuqs";
import { getJson } from "@/components/ui/requests";
import type { TagComparison } from "@/lib/features/trends/comparison";
import { type CompareQuery, compareParams, withTagValue } from "@/lib/features/trends/params";
import type { CallScope } from "../worst-calls";

export const serializeCompareQuery = createSerializer(compareParams);

export function useComparison(query: CompareQuery) {
  const search = serializeCompareQuery(query);
  return useQuery({
    queryKey: ["comparison", search],
    queryFn: ({ signal }) => getJson("/api/trends/compare", { search, signal }),
    placeholderData: keepPreviousData,
  });
}

/** Returns the scope of the calls whose tag `by` equals `value`. */
export function getSideScope({ by, tag, origin }: TagComparison, value: string): CallScope {
  return { name: value, filter: { tag: withTagValue(tag, by, value), origin, from: null, to: null } };
}
