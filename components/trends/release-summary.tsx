"use client";

import { LinkButton } from "@/components/ui/button";
import type { CompareQuery } from "@/lib/features/trends/params";
import { getSideScope, serializeCompareQuery, useComparison } from "./compare/comparison";
import { ComparisonSummary } from "./comparison-summary";

/** Compares `release` with the previous release. Renders nothing if their agents differ. */
export function ReleaseSummary({ release, tag, origin }: Pick<CompareQuery, "tag" | "origin"> & { release: string }) {
  const query = { tag, origin, by: null, a: null, b: release };
  const { data } = useComparison(query);
  if (!data?.a || !data.b || !data.same_agents) return null;
  const detailsLink = (
    <LinkButton size="sm" prefetch={false} href={serializeCompareQuery("/trends/compare", query)}>
      Details
    </LinkButton>
  );
  return (
    <ComparisonSummary
      changes={data.changes}
      subject={`${data.b} is`}
      than={data.a}
      scope={getSideScope(data, data.b)}
      action={detailsLink}
    />
  );
}
