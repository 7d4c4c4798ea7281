"use client";

import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { Notice } from "@/components/ui/notice";
import { Card, Section } from "@/components/ui/page";
import { getJson } from "@/components/ui/requests";
import type { JobsOverview } from "@/lib/features/operations/jobs";
import { formatBytes, formatCount } from "@/lib/shared/format";
import { FailedJobsSection } from "./failed-jobs-section";
import { getJobName } from "./job-names";
import { WorkersSection } from "./workers-section";

const STATE_LABELS = { queued: "Waiting", running: "Running", failed: "Failed" } as const;
const COLUMNS = ["queued", "running", "failed"] as const;

export function JobsScreen({ initial }: { initial: JobsOverview }) {
  const { data, error } = useQuery({
    queryKey: ["jobs"],
    queryFn: () => getJson("/api/jobs"),
    initialData: initial,
    refetchInterval: 2000,
  });
  const { queue, workers, failed, redis, disk, callsWaiting } = data;

  return (
    <>
      <Section
        title="Queue"
        description={`Calls are evaluated from the top row down. ${formatBytes(disk.freeBytes)} of disk is free.`}
      >
        {error && <Notice tone="bad">These figures are out of date. {error.message}</Notice>}
        {disk.full && (
          <Notice tone="bad">The disk is full. Uploads are refused and evaluations wait until there is space.</Notice>
        )}
        {redis?.error && (
          <Notice tone="bad">Redis cannot be used, so BullMQ workers are idle. No job is lost. {redis.error}</Notice>
        )}
        {callsWaiting && !workers.some(({ online }) => online) && (
          <Notice tone="warn">Calls are waiting and no worker is running.</Notice>
        )}
        <Card flush>
          <table className="data-table">
            <thead>
              <tr>
                <th>Job</th>
                {COLUMNS.map((state) => (
                  <th key={state} className="w-24 text-right">
                    {STATE_LABELS[state]}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {queue.map((row) => (
                <tr key={row.name}>
                  <td>{getJobName(row.name)}</td>
                  {COLUMNS.map((state) => (
                    <td
                      key={state}
                      className={clsx("text-right tabular-nums", row[state] > 0 ? "font-medium" : "text-muted")}
                    >
                      {formatCount(row[state])}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </Card>
      </Section>
      <WorkersSection workers={workers} />
      <FailedJobsSection jobs={failed} total={queue.reduce((sum, row) => sum + row.failed, 0)} />
    </>
  );
}
