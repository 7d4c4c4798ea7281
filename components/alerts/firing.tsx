"use client";

import { useQuery } from "@tanstack/react-query";
import { BellRing } from "lucide-react";
import Link from "next/link";
import { LinkButton } from "@/components/ui/button";
import { LocalTime } from "@/components/ui/local-time";
import { Notice } from "@/components/ui/notice";
import { getJson } from "@/components/ui/requests";
import { formatWithUnit } from "@/lib/eval/metrics/format";
import { buildAlertPath, formatAlertCondition, formatAlertTitle } from "@/lib/features/alerts/rules";
import type { Alert } from "@/lib/features/alerts/schema";
import { formatPlural } from "@/lib/shared/format";

function useFiringAlerts(): Alert[] {
  const queryFn = () => getJson("/api/alerts");
  return useQuery({ queryKey: ["alerts"], queryFn, refetchInterval: 60_000 }).data ?? [];
}

export function FiringNotices() {
  return useFiringAlerts().map((alert) => (
    <Notice
      key={alert.id}
      tone="bad"
      action={
        <LinkButton size="sm" href={buildAlertPath(alert)}>
          Show
        </LinkButton>
      }
    >
      <strong className="font-semibold">{formatAlertTitle(alert)}</strong> passed its limit on{" "}
      <LocalTime timestamp={alert.firingSince ?? 0} />. It should be {formatAlertCondition(alert)}
      {alert.value !== null && `, and is now ${formatWithUnit(alert.metric, alert.value)}`}.
    </Notice>
  ));
}

/** For the sidebar, so that an alert shows on every screen. */
export function FiringLink() {
  const { length } = useFiringAlerts();
  if (length === 0) return null;
  return (
    <Link
      href="/trends"
      prefetch={false}
      className="mt-2 flex h-8 items-center gap-2.5 rounded-md bg-bad-soft px-2 font-medium text-bad"
    >
      <BellRing size={15} />
      {formatPlural(length, "alert")}
    </Link>
  );
}
