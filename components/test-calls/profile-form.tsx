import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { createSubmitHandler, Field, Input, Select, Textarea } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { PageBody, Section } from "@/components/ui/page";
import { useAction } from "@/components/ui/requests";
import { saveProfileAction } from "@/lib/features/test-calls/actions";
import type { AgentProfile } from "@/lib/features/test-calls/live/profile";
import type { AgentRelease } from "@/lib/features/test-calls/queries/releases";
import { getErrorMessage } from "@/lib/shared/errors";
import { parseToolDraft, ToolsEditor, toToolDraft } from "./tools-editor";

interface ProfileFormProps {
  profile: AgentProfile;
  /** Absent for a new agent. */
  latest?: AgentRelease;
  onSaved: (release: AgentRelease) => void;
  /** More buttons. */
  children: ReactNode;
}

export function ProfileForm({ profile, latest, onSaved, children }: ProfileFormProps) {
  const [tools, setTools] = useState(() => profile.tools.map(toToolDraft));
  const [errorMessage, setErrorMessage] = useState<string | null>(null);
  const save = useAction(saveProfileAction, {
    success: ({ id, tag }) => (id === latest?.id ? `Nothing has changed since ${tag}.` : `Saved as ${tag}.`),
    onSuccess: onSaved,
    onError: (error) => setErrorMessage(error.message),
  });

  const submit = createSubmitHandler((field) => {
    setErrorMessage(null);
    const readSensitivity = (name: string) => (field(name) === "high" ? "high" : "low");
    try {
      const edited: AgentProfile = {
        name: field("name"),
        model: field("model"),
        instructions: field("instructions"),
        opening_prompt: field("opening_prompt"),
        voice: field("voice"),
        language: field("language"),
        start_sensitivity: readSensitivity("start_sensitivity"),
        end_sensitivity: readSensitivity("end_sensitivity"),
        prefix_padding_ms: Number(field("prefix_padding_ms")),
        silence_duration_ms: Number(field("silence_duration_ms")),
        tools: tools.map(parseToolDraft),
      };
      save.mutate({ profile: edited, isNew: !latest });
    } catch (error) {
      setErrorMessage(getErrorMessage(error));
    }
  });

  const getFieldProps = (name: Exclude<keyof AgentProfile, "tools">) => ({ name, defaultValue: profile[name] });
  const levels = (
    <>
      <option value="low">Low</option>
      <option value="high">High</option>
    </>
  );

  return (
    <form onSubmit={submit} className="flex min-w-0 flex-1 flex-col">
      <PageBody narrow>
        <div className="grid grid-cols-4 gap-4">
          <Field label="Name">
            <Input
              required
              maxLength={60}
              readOnly={latest !== undefined}
              className="read-only:bg-hover"
              {...getFieldProps("name")}
            />
          </Field>
          <Field label="Model">
            <Input required {...getFieldProps("model")} />
          </Field>
          <Field label="Voice">
            <Input required {...getFieldProps("voice")} />
          </Field>
          <Field label="Language">
            <Input required {...getFieldProps("language")} />
          </Field>
          <Field label="Instructions" className="col-span-4">
            <Textarea required className="field-sizing-content max-h-96 min-h-40" {...getFieldProps("instructions")} />
          </Field>
          <Field
            label="Opening prompt"
            hint="Text such as “Greet the caller”, sent on connecting. Without it, the agent waits for the caller."
            className="col-span-4"
          >
            <Input placeholder="None" {...getFieldProps("opening_prompt")} />
          </Field>
        </div>
        <Section title="Voice activity">
          <div className="grid grid-cols-4 gap-4">
            <Field label="Start sensitivity" hint="High notices softer speech.">
              <Select {...getFieldProps("start_sensitivity")}>{levels}</Select>
            </Field>
            <Field label="End sensitivity" hint="High ends turns sooner.">
              <Select {...getFieldProps("end_sensitivity")}>{levels}</Select>
            </Field>
            <Field label="Prefix padding (ms)" hint="Speech that starts a turn.">
              <Input required type="number" min={0} max={5000} {...getFieldProps("prefix_padding_ms")} />
            </Field>
            <Field label="Silence duration (ms)" hint="Silence that ends a turn.">
              <Input required type="number" min={0} max={10_000} {...getFieldProps("silence_duration_ms")} />
            </Field>
          </div>
        </Section>
        <ToolsEditor tools={tools} onChange={setTools} />
      </PageBody>
      <div className="flex min-h-14 shrink-0 items-center gap-2 border-t px-4 py-2">
        <Button type="submit" variant="primary" busy={save.isPending}>
          {latest ? `Save as v${latest.version + 1}` : "Create agent"}
        </Button>
        {children}
        {errorMessage && <Notice tone="bad">{errorMessage}</Notice>}
      </div>
    </form>
  );
}
