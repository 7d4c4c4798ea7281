"use client";

import { Button } from "@/components/ui/button";
import { CopyField } from "@/components/ui/copy-field";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { Checkbox, createSubmitHandler, Field, Input } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/requests";
import { createTokenAction } from "@/lib/features/accounts/actions";
import { TOKEN_SCOPES, type TokenScope } from "@/lib/server/auth/roles";

const SCOPES: Record<TokenScope, { label: string; hint: string }> = {
  read: { label: "Read", hint: "Calls, audio, reports, flags, labels and metrics." },
  write: { label: "Write", hint: "Add calls, logs, tags and labels." },
  delete: { label: "Delete", hint: "Remove calls for good." },
  worker: { label: "Worker", hint: "Evaluate calls on another machine." },
};

export function NewTokenDialog({ onClose }: { onClose: () => void }) {
  const create = useAction(createTokenAction, { onError: () => {} });
  const submit = createSubmitHandler((getField) =>
    create.mutate({ name: getField("name"), scopes: TOKEN_SCOPES.filter(getField) }),
  );

  if (create.data) {
    return (
      <Dialog key="made" title="Copy your token" description="It will not be shown again." onClose={onClose}>
        <CopyField label="Token" value={create.data} />
        <Button variant="primary" className="self-end" onClick={onClose}>
          Done
        </Button>
      </Dialog>
    );
  }
  return (
    <Dialog title="New token" onClose={onClose}>
      <form className="flex flex-col gap-4" onSubmit={submit}>
        <Field label="Name">
          <Input name="name" required placeholder="What will use it" />
        </Field>
        <fieldset className="flex flex-col gap-2">
          <legend className="mb-1.5 font-medium text-xs">Scopes</legend>
          {TOKEN_SCOPES.map((scope) => (
            <Checkbox
              key={scope}
              name={scope}
              defaultChecked={scope === "read" || scope === "write"}
              {...SCOPES[scope]}
            />
          ))}
        </fieldset>
        {create.error && <Notice tone="bad">{create.error.message}</Notice>}
        <DialogButtons onCancel={onClose}>
          <Button type="submit" variant="primary" busy={create.isPending}>
            Create token
          </Button>
        </DialogButtons>
      </form>
    </Dialog>
  );
}
