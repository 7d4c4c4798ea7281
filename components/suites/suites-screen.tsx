"use client";

import { FolderDown, ListPlus, Trash2, X } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { TrendsHeader } from "@/components/trends/page-layout";
import { Badge } from "@/components/ui/badge";
import { getButtonClass, IconButton, LinkButton } from "@/components/ui/button";
import { ClipButton } from "@/components/ui/clip-button";
import { CsvButton } from "@/components/ui/csv-button";
import { ConfirmDialog } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { SeverityIcon } from "@/components/ui/flag-display";
import { PageBody, Section } from "@/components/ui/page";
import { useAction } from "@/components/ui/requests";
import { useHasRole } from "@/components/ui/user";
import { FLAG_KINDS } from "@/lib/eval/flags";
import { deleteSuiteAction, removeFromSuiteAction } from "@/lib/features/suites/actions";
import type { SuiteCase } from "@/lib/features/suites/queries";
import { formatPlural } from "@/lib/shared/format";

function CaseRow({ suite, flag, callName }: SuiteCase) {
  const remove = useAction(removeFromSuiteAction, { success: `Taken out of ${suite}` });
  return (
    <li className="flex items-center gap-3 px-3 py-2">
      <ClipButton callId={flag.callId} span={flag} name={`the clip from ${callName}`} />
      <div className="min-w-0 flex-1">
        <p className="flex items-center gap-1.5">
          <SeverityIcon severity={flag.severity} />
          <Link href={`/calls/${flag.callId}?flag=${flag.id}`} prefetch={false} className="truncate hover:underline">
            <span className="font-medium">{FLAG_KINDS[flag.kind].label}</span>{" "}
            <span className="text-muted">in {callName}</span>
          </Link>
        </p>
        <p className="truncate text-muted text-xs">{flag.message}</p>
      </div>
      {flag.verdict !== "confirmed" && <Badge tone="warn">No longer confirmed, so not exported</Badge>}
      <IconButton icon={X} label="Take out of the suite" onClick={() => remove.mutate({ suite, flagId: flag.id })} />
    </li>
  );
}

function SuiteActions({ suite, exportable }: { suite: string; exportable: boolean }) {
  const [deleting, setDeleting] = useState(false);
  const remove = useAction(deleteSuiteAction, { success: `Deleted ${suite}` });
  const url = `/api/suites/export?${new URLSearchParams({ suite })}`;
  return (
    <>
      <CsvButton subject={suite} href={`${url}&csv`} />
      <IconButton icon={Trash2} label={`Delete ${suite}`} onClick={() => setDeleting(true)} />
      {exportable && (
        <a href={url} download className={getButtonClass()}>
          <FolderDown size={14} />
          Export for the gate
        </a>
      )}
      {deleting && (
        <ConfirmDialog
          title={`Delete ${suite}?`}
          description="Its calls, flags and verdicts stay."
          confirmLabel="Delete"
          busy={remove.isPending}
          onConfirm={() => remove.mutate(suite)}
          onClose={() => setDeleting(false)}
        />
      )}
    </>
  );
}

export function SuitesScreen({ cases }: { cases: SuiteCase[] }) {
  const isManager = useHasRole("manager");
  return (
    <>
      <TrendsHeader />
      <PageBody narrow>
        {cases.length === 0 ? (
          <EmptyState
            icon={ListPlus}
            title="No regression suites yet"
            action={<LinkButton href="/calls?review=open">Find failures</LinkButton>}
          >
            Confirm a flag and choose “Add to regression suite”. The gate then fails until that failure is fixed.
          </EmptyState>
        ) : (
          <p className="text-muted">
            An export holds whole recordings and logs, unmasked. Unzip it and run{" "}
            <code className="rounded bg-hover px-1 text-ink text-xs">hearsay gate FOLDER</code>, which fails until each
            failure is fixed.
          </p>
        )}
        {[...Map.groupBy(cases, ({ suite }) => suite)].map(([suite, suiteCases]) => (
          <Section
            key={suite}
            title={suite}
            description={formatPlural(suiteCases.length, "failure")}
            actions={
              isManager && (
                <SuiteActions suite={suite} exportable={suiteCases.some(({ flag }) => flag.verdict === "confirmed")} />
              )
            }
          >
            <ul className="divide-y rounded-lg border">
              {suiteCases.map((suiteCase) => (
                <CaseRow key={suiteCase.flag.id} {...suiteCase} />
              ))}
            </ul>
          </Section>
        ))}
      </PageBody>
    </>
  );
}
