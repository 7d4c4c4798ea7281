import { PlugZap } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { Card, Section } from "@/components/ui/page";
import { useAction } from "@/components/ui/requests";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { ApiKeyField, type DraftFieldProps, TextField } from "@/components/ui/setting-fields";
import type { ProviderForm } from "@/lib/features/evaluation/provider-settings";
import { testConnectionAction } from "@/lib/features/judges/actions";

const BACKENDS = [
  { value: "gemini-api", label: "Gemini API" },
  { value: "vertex", label: "Vertex AI" },
] as const;

function ConnectionTest({ provider, form }: { provider: "gemini" | "openai"; form: ProviderForm }) {
  const test = useAction(testConnectionAction, { refresh: false, onError: () => {} });
  const current = test.variables?.form[provider] === form[provider];
  return (
    <div className="flex items-start gap-3">
      <Button icon={PlugZap} busy={test.isPending} onClick={() => test.mutate({ provider, form })}>
        Test connection
      </Button>
      <div aria-live="polite" className="-my-0.5 min-w-0 flex-1">
        {current && test.error && <Notice tone="bad">{test.error.message}</Notice>}
        {current && test.data && <Notice tone="good">{test.data} answered.</Notice>}
      </div>
    </div>
  );
}

export function GeminiFields({
  value,
  onChange,
  keyInEnvironment,
}: DraftFieldProps<ProviderForm> & { keyInEnvironment: boolean }) {
  const { gemini } = value;
  const change = (changes: Partial<typeof gemini>) => onChange({ gemini: { ...gemini, ...changes } });
  const vertex = gemini.backend === "vertex";
  const environmentHint =
    keyInEnvironment && !gemini.base_url ? "Leave empty to use the server's GEMINI_API_KEY." : undefined;
  return (
    <Section
      title="Gemini"
      description="Nothing is sent until you turn it on here, even if the server has a key."
      actions={
        <SegmentedControl
          label="Backend"
          value={gemini.backend}
          options={BACKENDS}
          onChange={(backend) => change({ backend })}
        />
      }
    >
      <Card className="flex flex-col gap-4">
        <Checkbox
          label="Judge calls with Gemini"
          hint="Sends each new call's text, with card and other long numbers masked, and clips of the agent's audio. Audio goes as it is, with any number that is spoken in it."
          checked={gemini.judges}
          onChange={({ target }) => change({ judges: target.checked })}
        />
        <Checkbox
          label="Allow test calls with Gemini Live"
          hint="Sends the microphone of whoever starts a test call, and no stored call."
          checked={gemini.test_calls}
          onChange={({ target }) => change({ test_calls: target.checked })}
        />
        <div className="grid grid-cols-2 gap-3">
          {vertex && <TextField label="Project" value={gemini.project} onChange={(project) => change({ project })} />}
          {vertex && (
            <TextField
              label="Location"
              placeholder="global"
              value={gemini.location}
              onChange={(location) => change({ location })}
            />
          )}
          <ApiKeyField
            value={gemini}
            onChange={change}
            hint={vertex ? "Leave empty to use the server's Google Cloud credentials." : environmentHint}
          />
          <TextField label="Model" value={gemini.model} onChange={(model) => change({ model })} />
          <TextField
            label="Address"
            placeholder="Google's own"
            hint="Only for a proxy or gateway."
            value={gemini.base_url}
            onChange={(base_url) => change({ base_url })}
          />
        </div>
        <ConnectionTest provider="gemini" form={value} />
      </Card>
    </Section>
  );
}

export function OpenAiFields({ value, onChange }: DraftFieldProps<ProviderForm>) {
  const { openai } = value;
  const change = (changes: Partial<typeof openai>) => onChange({ openai: { ...openai, ...changes } });
  return (
    <Section
      title="OpenAI-compatible server"
      description="For the text judge alone. A model that you host keeps the text on your network."
    >
      <Card className="flex flex-col gap-4">
        <Checkbox
          label="Use this server for the text judge"
          hint="Sends each new call's text, with card and other long numbers masked."
          checked={openai.judges}
          onChange={({ target }) => change({ judges: target.checked })}
        />
        {openai.judges && (
          <>
            <div className="grid grid-cols-2 gap-3">
              <TextField
                label="Address"
                placeholder="https://api.openai.com/v1"
                value={openai.base_url}
                onChange={(base_url) => change({ base_url })}
              />
              <TextField label="Model" value={openai.model} onChange={(model) => change({ model })} />
              <ApiKeyField value={openai} onChange={change} hint="If the server needs one." />
            </div>
            <ConnectionTest provider="openai" form={value} />
          </>
        )}
      </Card>
    </Section>
  );
}
