import { RotateCw, X } from "lucide-react";
import { Button, IconButton } from "@/components/ui/button";
import { LocalTime } from "@/components/ui/local-time";
import { Card, Section } from "@/components/ui/page";
import { useAction } from "@/components/ui/requests";
import { dismissJobAction, retryJobsAction } from "@/lib/features/operations/actions";
import type { JobView } from "@/lib/features/operations/queries";
import { formatCount, formatPlural } from "@/lib/shared/format";
import { getJobName, JobCallLink } from "./job-names";

export function FailedJobsSection({ jobs, total }: { jobs: JobView[]; total: number }) {
  const retry = useAction(retryJobsAction, { success: (count) => `${formatPlural(count, "job")} queued again` });
  const dismiss = useAction(dismissJobAction);
  if (jobs.length === 0) return <Section title="Failed jobs" description="None." />;

  return (
    <Section
      title="Failed jobs"
      description={total > jobs.length && `The latest ${jobs.length} of ${formatCount(total)}.`}
      actions={
        <Button icon={RotateCw} busy={retry.isPending && retry.variables === "all"} onClick={() => retry.mutate("all")}>
          Retry all
        </Button>
      }
    >
      <Card flush>
        <ul className="divide-y">
          {jobs.map((job) => {
            const name = job.callName ?? getJobName(job.kind);
            return (
              <li key={job.id} className="flex items-center gap-2 px-3 py-2">
                <div className="min-w-0 flex-1">
                  <div className="font-medium">{job.callId ? <JobCallLink job={job} /> : name}</div>
                  <p className="wrap-anywhere">{job.error}</p>
                  <p className="text-muted text-xs">
                    {getJobName(job.kind)} · {formatPlural(job.attempts, "try", "tries")} · queued{" "}
                    <LocalTime timestamp={job.createdAt} />
                  </p>
                </div>
                <Button size="sm" aria-label={`Retry ${name}`} onClick={() => retry.mutate(job.id)}>
                  Retry
                </Button>
                <IconButton icon={X} label={`Dismiss ${name}`} onClick={() => dismiss.mutate(job.id)} />
              </li>
            );
          })}
        </ul>
      </Card>
    </Section>
  );
}
