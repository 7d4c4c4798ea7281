"use client";

import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { createSubmitHandler, Field, Input, Select } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/requests";
import { saveSourceAction } from "@/lib/features/ingestion/actions";
import { PLATFORM_NAMES, PLATFORMS, type PlatformName } from "@/lib/features/ingestion/webhooks/platform-names";
import type { SourceView } from "@/lib/features/ingestion/webhooks/sources";

export function SourceDialog({ source, onClose }: { source?: SourceView; onClose: () => void }) {
  const [platform, setPlatform] = useState<PlatformName>(source?.platform ?? "vapi");
  const { label, secret, api, hosts } = PLATFORMS[platform];
  const save = useAction(saveSourceAction, { onSuccess: onClose, onError: () => {} });
  const submit = createSubmitHandler((field) =>
    save.mutate({
      id: source?.id,
      platform,
      name: field("name").trim() || label,
      secret: field("secret") || null,
      apiKey: field("apiKey") || null,
      apiUrl: field("apiUrl").trim(),
      hosts: field("hosts")
        .split(/[\s,;]+/)
        .filter(Boolean),
      callerChannel: ([0, 1] as const).find((channel) => String(channel) === field("callerChannel")) ?? null,
    }),
  );
  const renderKeyInput = (name: string, isStored?: boolean) => (
    <Input name={name} type="password" autoComplete="new-password" placeholder={isStored ? "Unchanged" : undefined} />
  );

  return (
    <Dialog title={source ? `Edit ${source.name}` : "Add a source"} onClose={onClose}>
      <form className="flex flex-col gap-3" onSubmit={submit}>
        <div className="grid grid-cols-2 gap-3">
          <Field label="Platform">
            <Select
              disabled={!!source}
              value={platform}
              onChange={({ target }) => setPlatform(PLATFORM_NAMES[target.selectedIndex] ?? platform)}
            >
              {PLATFORM_NAMES.map((name) => (
                <option key={name} value={name}>
                  {PLATFORMS[name].label}
                </option>
              ))}
            </Select>
          </Field>
          <Field label="Name">
            <Input name="name" defaultValue={source?.name} placeholder={label} />
          </Field>
        </div>
        <Field label={secret.label} hint={secret.hint}>
          {renderKeyInput("secret", source?.hasSecret)}
        </Field>
        {api && (
          <Field label="API key (optional)" hint={api.keyHint}>
            {renderKeyInput("apiKey", source?.hasApiKey)}
          </Field>
        )}
        <details open={Boolean(source?.hosts.length || source?.apiUrl)}>
          <summary className="w-fit cursor-pointer text-muted hover:text-ink">Hosts and channels</summary>
          <div className="mt-3 flex flex-col gap-3">
            <Field
              label="Other allowed hosts"
              hint={`Besides ${hosts.join(", ")}. A host named in full may be private.`}
            >
              <Input name="hosts" defaultValue={source?.hosts.join(", ")} placeholder="recordings.example.com" />
            </Field>
            <div className="grid grid-cols-2 gap-3">
              {api && (
                <Field label="API address" hint="Keys go only here.">
                  <Input name="apiUrl" defaultValue={source?.apiUrl} placeholder={api.url} />
                </Field>
              )}
              <Field label="Caller's channel">
                <Select name="callerChannel" defaultValue={source?.callerChannel ?? ""}>
                  <option value="">Work it out</option>
                  <option value="0">Left</option>
                  <option value="1">Right</option>
                </Select>
              </Field>
            </div>
          </div>
        </details>
        {save.error && <Notice tone="bad">{save.error.message}</Notice>}
        <DialogButtons onCancel={onClose}>
          <Button type="submit" variant="primary" busy={save.isPending}>
            Save
          </Button>
        </DialogButtons>
      </form>
    </Dialog>
  );
}
