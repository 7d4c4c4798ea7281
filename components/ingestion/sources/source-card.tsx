"use client";

import { Pencil, Trash2 } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { CopyField } from "@/components/ui/copy-field";
import { ConfirmDialog } from "@/components/ui/dialog";
import { LocalTime } from "@/components/ui/local-time";
import { Notice } from "@/components/ui/notice";
import { Card } from "@/components/ui/page";
import { useAction } from "@/components/ui/requests";
import { removeSourceAction, retryFetchesAction } from "@/lib/features/ingestion/actions";
import { type DeliveryState, PLATFORMS } from "@/lib/features/ingestion/webhooks/platform-names";
import type { SourceView } from "@/lib/features/ingestion/webhooks/sources";
import { formatPlural } from "@/lib/shared/format";

const DELIVERY_BADGES: Record<DeliveryState, { label: string; tone: Tone }> = {
  fetching: { label: "Fetching audio", tone: "accent" },
  stored: { label: "Stored", tone: "good" },
  skipped: { label: "Skipped", tone: "neutral" },
  ignored: { label: "Not needed", tone: "neutral" },
  failed: { label: "Failed", tone: "bad" },
};

export function SourceCard({ source, onEdit }: { source: SourceView; onEdit: () => void }) {
  const platform = PLATFORMS[source.platform];
  const [removing, setRemoving] = useState(false);
  const remove = useAction(removeSourceAction, { success: "Source removed" });
  const retry = useAction(retryFetchesAction);

  return (
    <Card flush>
      <div className="flex flex-col gap-2 border-b p-4">
        <div className="-mt-1 flex items-center gap-2">
          <h3 className="truncate font-semibold">{source.name}</h3>
          {source.name !== platform.label && <Badge>{platform.label}</Badge>}
          <IconButton className="ml-auto" icon={Pencil} label={`Edit ${source.name}`} onClick={onEdit} />
          <IconButton icon={Trash2} label={`Remove ${source.name}`} onClick={() => setRemoving(true)} />
        </div>
        <CopyField label={`${source.name} webhook URL`} value={source.url} />
        <p className="text-muted text-xs">{platform.setup}</p>
        {!source.hasSecret && (
          <Notice tone="warn">Deliveries are refused until you add the {platform.secret.label.toLowerCase()}.</Notice>
        )}
        {source.hasSecret && source.refusedAt && (
          <Notice tone="warn">
            The delivery at <LocalTime timestamp={source.refusedAt} /> had a wrong signature. Check the{" "}
            {platform.secret.label.toLowerCase()}.
          </Notice>
        )}
        {source.missingRecordings > 0 && (
          <Notice
            tone="warn"
            action={
              <Button size="sm" busy={retry.isPending} onClick={() => retry.mutate(source.id)}>
                Try again
              </Button>
            }
          >
            {formatPlural(source.missingRecordings, "recording")} could not be fetched.
          </Notice>
        )}
      </div>
      <DeliveryTable source={source} />
      {removing && (
        <ConfirmDialog
          title={`Remove ${source.name}?`}
          description="Its URL stops working. The calls that it sent stay."
          confirmLabel="Remove"
          busy={remove.isPending}
          onConfirm={() => remove.mutate(source.id)}
          onClose={() => setRemoving(false)}
        />
      )}
    </Card>
  );
}

function DeliveryTable({ source }: { source: SourceView }) {
  if (source.deliveries.length === 0) return <p className="px-4 py-3 text-muted">Nothing has been delivered yet.</p>;
  return (
    <table aria-label={`Recent deliveries from ${source.name}`} className="data-table table-fixed">
      <thead>
        <tr>
          <th className="w-40 pl-4">Received</th>
          <th className="w-40">Event</th>
          <th className="w-30">Result</th>
          <th>Call</th>
        </tr>
      </thead>
      <tbody>
        {source.deliveries.map(({ id, createdAt, event, state, message, callId, callName }) => (
          <tr key={id}>
            <td className="pl-4 text-muted">
              <LocalTime timestamp={createdAt} />
            </td>
            <td className="truncate">{event}</td>
            <td>
              <Badge tone={DELIVERY_BADGES[state].tone}>{DELIVERY_BADGES[state].label}</Badge>
            </td>
            <td className="py-1.5">
              {callId && (
                <Link href={`/calls/${callId}`} prefetch={false} className="link block truncate">
                  {callName}
                </Link>
              )}
              {message && <p className="wrap-anywhere text-muted text-xs">{message}</p>}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
