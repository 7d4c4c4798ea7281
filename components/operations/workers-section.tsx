import { Cpu } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { LocalTime } from "@/components/ui/local-time";
import { Card, Section } from "@/components/ui/page";
import type { JobsOverview } from "@/lib/features/operations/jobs";
import { formatPlural } from "@/lib/shared/format";
import { JobCallLink } from "./job-names";

type WorkerView = JobsOverview["workers"][number];

function WorkerActivity({ worker }: { worker: WorkerView }) {
  if (!worker.online) {
    return (
      <span className="text-muted">
        <Badge tone="warn">Gone</Badge> since <LocalTime timestamp={worker.seenAt} />
      </span>
    );
  }
  if (worker.jobs.length === 0) return <span className="text-muted">Idle</span>;
  return (
    <div className="flex flex-wrap gap-x-3">
      {worker.jobs.map((job) => (
        <JobCallLink key={job.id} job={job} />
      ))}
    </div>
  );
}

export function WorkersSection({ workers }: { workers: WorkerView[] }) {
  return (
    <Section
      title="Workers"
      description={
        <>
          To add a machine, run <code>hearsay worker</code> on it with a token that has the worker scope.
        </>
      }
    >
      <Card flush>
        {workers.length === 0 ? (
          <EmptyState icon={Cpu} title="No workers" />
        ) : (
          <table className="data-table table-fixed">
            <thead>
              <tr>
                <th>Name</th>
                <th className="w-24">Dispatch</th>
                <th className="w-36">Capacity</th>
                <th>Evaluating</th>
              </tr>
            </thead>
            <tbody>
              {workers.map((worker) => (
                <tr key={worker.name}>
                  <td className="wrap-anywhere font-medium">{worker.name}</td>
                  <td className="text-muted">{worker.dispatch === "bullmq" ? "BullMQ" : "Direct"}</td>
                  <td className="text-muted">
                    {formatPlural(worker.slots, "call")}, {formatPlural(worker.slots * worker.threads, "thread")}
                  </td>
                  <td>
                    <WorkerActivity worker={worker} />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </Card>
    </Section>
  );
}
