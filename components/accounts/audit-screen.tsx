"use client";

import { Download, ScrollText } from "lucide-react";
import { createSerializer, useQueryStates } from "nuqs";
import { getButtonClass } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { FilterChip } from "@/components/ui/filter-chip";
import { ChoiceSelect } from "@/components/ui/form";
import { LocalTime } from "@/components/ui/local-time";
import { Card, Section } from "@/components/ui/page";
import { Pager } from "@/components/ui/pager";
import { AUDIT_PAGE_SIZE, AUDITED_ACTS, auditParams } from "@/lib/server/auth/audit-params";
import type { AuditEntry } from "@/lib/server/auth/queries";

const ACT_NAMES = { listen: "Listened", export: "Exported", delete: "Deleted" };
const ACT_CHOICES = AUDITED_ACTS.map((value) => ({ value, label: ACT_NAMES[value] }));

const serializeQuery = createSerializer(auditParams);

export function AuditScreen({ entries, total }: { entries: AuditEntry[]; total: number }) {
  const [query, setQuery] = useQueryStates(auditParams, { shallow: false });
  const actions = (
    <>
      {query.call && <FilterChip onRemove={() => setQuery({ call: null, page: null })}>Call {query.call}</FilterChip>}
      <ChoiceSelect
        label="Act"
        emptyLabel="Everything"
        choices={ACT_CHOICES}
        value={query.act}
        onChange={(act) => setQuery({ act, page: null })}
      />
      <a href={`/api/audit${serializeQuery(query)}`} className={getButtonClass()}>
        <Download size={14} /> CSV
      </a>
    </>
  );

  return (
    <Section title="Audit log" description="Who listened to, exported or deleted calls." actions={actions}>
      <Card flush>
        {entries.length === 0 ? (
          <EmptyState icon={ScrollText} title="Nothing recorded" />
        ) : (
          <table className="data-table">
            <thead>
              <tr>
                <th>Time</th>
                <th>Who</th>
                <th>Did</th>
                <th>What</th>
              </tr>
            </thead>
            <tbody>
              {entries.map(({ id, createdAt, actor, act, callId, detail }) => (
                <tr key={id}>
                  <td className="text-muted">
                    <LocalTime timestamp={createdAt} />
                  </td>
                  <td className="max-w-56 truncate">{actor}</td>
                  <td>{ACT_NAMES[act]}</td>
                  <td className="max-w-56 truncate">
                    {callId ? (
                      <button
                        type="button"
                        className="link"
                        title="Show everything done to this call"
                        onClick={() => setQuery({ call: callId, page: null })}
                      >
                        Call {callId}
                      </button>
                    ) : (
                      <span className="font-mono text-muted text-xs">{detail}</span>
                    )}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </Card>
      {total > AUDIT_PAGE_SIZE && (
        <Pager page={query.page} perPage={AUDIT_PAGE_SIZE} total={total} onChange={(page) => setQuery({ page })} />
      )}
    </Section>
  );
}
