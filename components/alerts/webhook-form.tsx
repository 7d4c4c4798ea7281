"use client";

import { Button } from "@/components/ui/button";
import { createSubmitHandler, Input } from "@/components/ui/form";
import { Card } from "@/components/ui/page";
import { useAction } from "@/components/ui/requests";
import { useHasRole } from "@/components/ui/user";
import { setWebhookAction, testWebhookAction } from "@/lib/features/alerts/actions";

export function WebhookForm({ host }: { host: string | null }) {
  const isAdmin = useHasRole("admin");
  const save = useAction(setWebhookAction);
  const test = useAction(testWebhookAction, { success: "The webhook took the test message", refresh: false });

  if (host) {
    return (
      <Card className="flex items-center gap-2 py-2.5!">
        <p className="min-w-0 flex-1 truncate">
          Posting to <span className="font-medium">{host}</span>
        </p>
        <Button busy={test.isPending} onClick={() => test.mutate(null)}>
          Send a test
        </Button>
        {isAdmin && (
          <Button variant="danger" busy={save.isPending} onClick={() => save.mutate(null)}>
            Remove
          </Button>
        )}
      </Card>
    );
  }
  if (!isAdmin) return <Card className="text-muted">No webhook is set. An admin can add one.</Card>;
  return (
    <form className="flex gap-2" onSubmit={createSubmitHandler((field) => save.mutate(field("url").trim()))}>
      <Input
        name="url"
        type="url"
        required
        autoComplete="off"
        aria-label="Webhook address"
        placeholder="https://hooks.slack.com/services/…"
        className="flex-1"
      />
      <Button type="submit" busy={save.isPending}>
        Save webhook
      </Button>
    </form>
  );
}
