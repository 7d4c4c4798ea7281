import { PlugZap } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { Card, Section } from "@/components/ui/page";
import { useAction } from "@/components/ui/requests";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { ApiKeyField, type DraftFieldProps, NumberInput, TextField } from "@/components/ui/setting-fields";
import { testRecognizerAction } from "@/lib/features/evaluation/actions";
import type { TranscriptionForm } from "@/lib/features/evaluation/transcription-settings";

type Remote = TranscriptionForm["remote"];

const PROVIDERS = [
  { value: "none", label: "Local" },
  { value: "deepgram", label: "Deepgram" },
  { value: "openai", label: "OpenAI-compatible" },
] as const;

/** The price starts empty, since any default would record a cost that may be wrong. */
const INITIAL_VALUES = {
  none: { model: "", base_url: "", usd_per_minute: 0 },
  deepgram: { model: "nova-3", base_url: "", usd_per_minute: Number.NaN },
  openai: { model: "gpt-transcribe", base_url: "https://api.openai.com/v1", usd_per_minute: Number.NaN },
};

export function RecognizerFields({
  value,
  onChange,
  localModel,
}: DraftFieldProps<TranscriptionForm> & { localModel: string }) {
  const { remote } = value;
  const change = (changes: Partial<Remote>) => onChange({ remote: { ...remote, ...changes } });
  // Retains each provider's field values while another provider is selected.
  const [valuesByProvider, setValuesByProvider] = useState<Partial<Record<Remote["provider"], Remote>>>({});
  const selectProvider = (provider: Remote["provider"]) => {
    if (provider === remote.provider) return;
    setValuesByProvider({ ...valuesByProvider, [remote.provider]: remote });
    change(valuesByProvider[provider] ?? { provider, api_key: "", ...INITIAL_VALUES[provider] });
  };
  const isDeepgram = remote.provider === "deepgram";

  return (
    <Section
      title="Recogniser"
      description="It writes the second transcript, with no sight of the call's log."
      actions={
        <SegmentedControl label="Provider" value={remote.provider} options={PROVIDERS} onChange={selectProvider} />
      }
    >
      {remote.provider === "none" ? (
        <Card>
          <p className="font-medium">{localModel}</p>
          <p className="text-muted">English only. It runs on your own workers, so no audio is sent to a provider.</p>
        </Card>
      ) : (
        <Card className="flex flex-col gap-4">
          <Notice tone="warn">
            Both speakers' audio and your key terms go to {isDeepgram ? "Deepgram" : "this server"}, with any card
            number that is spoken.
          </Notice>
          <div className="grid grid-cols-2 gap-3">
            <ApiKeyField value={remote} onChange={change} hint={isDeepgram ? undefined : "If the server needs one."} />
            <TextField label="Model" value={remote.model} onChange={(model) => change({ model })} />
            <TextField
              label="Address"
              placeholder={isDeepgram ? "Deepgram's own" : undefined}
              hint={isDeepgram ? "Only for another region or your own deployment." : "Ends in /v1 on most servers."}
              value={remote.base_url}
              onChange={(base_url) => change({ base_url })}
            />
            <div className="grid grid-cols-2 gap-3">
              <Field label="Price a minute ($)" hint="0 if you host it.">
                <NumberInput
                  max={100}
                  value={remote.usd_per_minute}
                  onChange={(usd_per_minute) => change({ usd_per_minute })}
                />
              </Field>
              <Field label="Timeout (s)" hint="With its retries.">
                <NumberInput
                  min={1}
                  max={600}
                  value={remote.timeout_s}
                  onChange={(timeout_s) => change({ timeout_s })}
                />
              </Field>
            </div>
          </div>
          <ConnectionTest form={value} />
        </Card>
      )}
    </Section>
  );
}

function ConnectionTest({ form }: { form: TranscriptionForm }) {
  const test = useAction(
    (input: TranscriptionForm) => testRecognizerAction({ ...input, remote: { ...input.remote, usd_per_minute: 0 } }),
    { refresh: false, onError: () => {} },
  );
  const current = test.variables?.remote === form.remote;
  return (
    <div className="flex items-start gap-3">
      <Button icon={PlugZap} busy={test.isPending} onClick={() => test.mutate(form)}>
        Test with silence
      </Button>
      <div aria-live="polite" className="-my-0.5 min-w-0 flex-1">
        {current && test.error && <Notice tone="bad">{test.error.message}</Notice>}
        {current && test.data && <Notice tone="good">{test.data} answered.</Notice>}
      </div>
    </div>
  );
}
