"use client";

import { useQuery } from "@tanstack/react-query";
import { Plus, Webhook } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { Card, Section } from "@/components/ui/page";
import { getJson } from "@/components/ui/requests";
import type { SourceView } from "@/lib/features/ingestion/webhooks/sources";
import { SourceCard } from "./source-card";
import { SourceDialog } from "./source-dialog";

export function SourcesScreen({ initial }: { initial: SourceView[] }) {
  const { data: sources, error } = useQuery({
    queryKey: ["sources"],
    queryFn: () => getJson("/api/sources"),
    initialData: initial,
    refetchInterval: 3000,
  });
  const [editing, setEditing] = useState<SourceView | "new">();
  const loopbackHost = sources
    .map(({ url }) => new URL(url).hostname)
    .find((host) => /^(127\.|localhost$|\[::1\])/.test(host));

  return (
    <Section
      title="Sources"
      description="A platform sends each call here when it ends, and Hearsay fetches its recording."
      actions={
        <Button icon={Plus} onClick={() => setEditing("new")}>
          Add a source
        </Button>
      }
    >
      {error && <Notice tone="bad">{error.message}</Notice>}
      {loopbackHost && (
        <Notice tone="warn">
          No platform can reach {loopbackHost}. Start Hearsay with HEARSAY_URL set to its public address.
        </Notice>
      )}
      {sources.map((source) => (
        <SourceCard key={source.id} source={source} onEdit={() => setEditing(source)} />
      ))}
      {sources.length === 0 && (
        <Card>
          <EmptyState icon={Webhook} title="No sources yet">
            Vapi, Retell, ElevenLabs and Twilio can send calls by webhook. For other platforms, upload their files or
            use the API.
          </EmptyState>
        </Card>
      )}
      {editing && (
        <SourceDialog source={editing === "new" ? undefined : editing} onClose={() => setEditing(undefined)} />
      )}
    </Section>
  );
}
