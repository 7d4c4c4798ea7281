import Link from "next/link";
import type { JobView } from "@/lib/features/operations/queries";

const JOB_NAMES: Record<string, string> = {
  evaluate: "Evaluate a call",
  "evaluate-person": "Calls that a person is waiting for",
  "evaluate-api": "Calls from the API and sources",
  "evaluate-bulk": "Calls from bulk imports",
  judge: "Ask the judges",
  reflag: "Apply new thresholds or rules",
  scenario: "Place a test call",
  "fetch-recording": "Fetch a recording",
  "post-alert": "Send an alert",
};

export const getJobName = (kind: string) => JOB_NAMES[kind] ?? kind;

export function JobCallLink({ job }: { job: JobView }) {
  return (
    <Link href={`/calls/${job.callId}`} prefetch={false} className="link wrap-anywhere">
      {job.callName}
    </Link>
  );
}
