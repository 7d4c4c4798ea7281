"use client";

import { Pencil, Plus, Trash2 } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { CsvButton } from "@/components/ui/csv-button";
import { LocalTime } from "@/components/ui/local-time";
import { Card, Section } from "@/components/ui/page";
import { useAction } from "@/components/ui/requests";
import { formatWithUnit } from "@/lib/eval/metrics/format";
import { deleteAlertAction } from "@/lib/features/alerts/actions";
import type { AlertEvent } from "@/lib/features/alerts/queries";
import { buildAlertPath, formatAlertCondition, formatAlertTitle } from "@/lib/features/alerts/rules";
import type { Alert } from "@/lib/features/alerts/schema";
import { formatCount } from "@/lib/shared/format";
import { AlertDialog } from "./alert-dialog";
import { WebhookForm } from "./webhook-form";

const DELIVERY_BADGES: Record<AlertEvent["delivery"], [Tone, string]> = {
  "no-webhook": ["neutral", "No webhook"],
  waiting: ["neutral", "Posting"],
  posted: ["good", "Posted"],
  failed: ["bad", "Not posted"],
};

function getAlertBadge({ firingSince, recoveringSince, calls, minCalls }: Alert): [Tone, string] {
  if (firingSince !== null) return recoveringSince === null ? ["bad", "Firing"] : ["warn", "Recovering"];
  if (calls < minCalls) return ["neutral", `${formatCount(calls)} of ${formatCount(minCalls)} calls`];
  return ["good", "Within limit"];
}

const StateBadge = ({ state: [tone, label] }: { state: [Tone, string] }) => <Badge tone={tone}>{label}</Badge>;

interface AlertsScreenProps {
  alerts: Alert[];
  events: AlertEvent[];
  webhookHost: string | null;
}

export function AlertsScreen({ alerts, events, webhookHost }: AlertsScreenProps) {
  const [editing, setEditing] = useState<{ alert?: Alert } | null>(null);
  const remove = useAction(deleteAlertAction, { success: "Alert deleted" });
  return (
    <>
      <Section
        title="Alerts"
        description="Checked every minute, on real calls. An alert goes off once, and again only after it has cleared."
        actions={
          <Button icon={Plus} onClick={() => setEditing({})}>
            New alert
          </Button>
        }
      >
        {alerts.length === 0 && <Card className="text-muted">No alerts yet.</Card>}
        {alerts.length > 0 && (
          <ul className="divide-y rounded-lg border">
            {alerts.map((alert) => (
              <li key={alert.id} className="flex items-center gap-2 py-2 pr-2 pl-4">
                <div className="min-w-0 flex-1">
                  <Link
                    href={buildAlertPath(alert)}
                    prefetch={false}
                    className="block truncate font-medium hover:underline"
                  >
                    {formatAlertTitle(alert)}
                  </Link>
                  <p className="text-muted text-xs">Should be {formatAlertCondition(alert)}</p>
                </div>
                {alert.value !== null && (
                  <span className="tabular-nums">{formatWithUnit(alert.metric, alert.value)}</span>
                )}
                <StateBadge state={getAlertBadge(alert)} />
                <IconButton
                  icon={Pencil}
                  label={`Edit ${formatAlertTitle(alert)}`}
                  onClick={() => setEditing({ alert })}
                />
                <IconButton
                  icon={Trash2}
                  label={`Delete ${formatAlertTitle(alert)}`}
                  onClick={() => remove.mutate(alert.id)}
                />
              </li>
            ))}
          </ul>
        )}
      </Section>
      <Section
        title="Webhook"
        description="A Slack incoming webhook, or any that takes the same JSON. It gets the figure and a link, never a call's words."
      >
        <WebhookForm host={webhookHost} />
      </Section>
      {events.length > 0 && (
        <Section title="History" actions={<CsvButton subject="the history" href="/api/alerts?csv" />}>
          <ul className="divide-y rounded-lg border">
            {events.map(({ id, message, createdAt, delivery, error }) => (
              <li key={id} className="flex items-center gap-4 px-4 py-2">
                <div className="min-w-0 flex-1">
                  <p className="wrap-anywhere">{message}</p>
                  <p className="text-muted text-xs">
                    <LocalTime timestamp={createdAt} />
                    {error && ` · ${error}`}
                  </p>
                </div>
                <StateBadge state={DELIVERY_BADGES[delivery]} />
              </li>
            ))}
          </ul>
        </Section>
      )}
      {editing && <AlertDialog alert={editing.alert} onClose={() => setEditing(null)} />}
    </>
  );
}
