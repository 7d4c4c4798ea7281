"use client";

import { useState } from "react";
import { Field, Textarea } from "@/components/ui/form";
import { Card, Section } from "@/components/ui/page";
import { type DraftFieldProps, NumberInput, SaveBar } from "@/components/ui/setting-fields";
import { useDraft } from "@/components/ui/use-draft";
import { saveTranscriptionAction } from "@/lib/features/evaluation/actions";
import type { TranscriptionForm } from "@/lib/features/evaluation/transcription-settings";
import { formatPlural } from "@/lib/shared/format";
import { RecognizerFields } from "./recognizer-fields";

export function TranscriptionSettings({ stored, localModel }: { stored: TranscriptionForm; localModel: string }) {
  const { draft, change, onSubmit, saveBar } = useDraft(
    stored,
    saveTranscriptionAction,
    "Saved. It applies to calls evaluated from now on.",
  );
  const editing = { value: draft, onChange: change };
  return (
    <form onSubmit={onSubmit} className="flex flex-col gap-8">
      <RecognizerFields {...editing} localModel={localModel} />
      <KeyTermsField {...editing} />
      <SamplingFields {...editing} />
      <SaveBar {...saveBar} />
    </form>
  );
}

const parseKeyTerms = (text: string) =>
  text
    .split(/[\n\t,;]/)
    .map((term) => term.trim())
    .filter(Boolean);

function KeyTermsField({ value: { key_terms }, onChange }: DraftFieldProps<TranscriptionForm>) {
  // The raw input, including blank lines, is displayed for as long as it parses to `key_terms`.
  const [rawInput, setRawInput] = useState("");
  const saved = key_terms.join("\n");
  return (
    <Section
      title="Key terms"
      description="Your own words that must be heard right, such as products, plans and drugs."
    >
      <Card>
        <Field
          label="Terms, one a line"
          hint={`${formatPlural(key_terms.length, "term")}. Each is checked against the audio, as amounts and names are.`}
        >
          <Textarea
            rows={5}
            spellCheck={false}
            placeholder="For example, metformin"
            value={parseKeyTerms(rawInput).join("\n") === saved ? rawInput : saved}
            onChange={({ target }) => {
              setRawInput(target.value);
              onChange({ key_terms: parseKeyTerms(target.value) });
            }}
          />
        </Field>
      </Card>
    </Section>
  );
}

const SAMPLING_FIELDS = [
  ["call_share", "Calls (%)", "Chosen at random. A call with a noisy caller is always transcribed."],
  ["agent_share", "Agent's channel (%)", "Of those calls. It shows misspoken entities and text that never played."],
] as const;

function SamplingFields({ value, onChange }: DraftFieldProps<TranscriptionForm>) {
  return (
    <Section
      title="What is transcribed"
      description="Lower shares save time and money. What is left out shows as not measured."
    >
      <Card className="grid grid-cols-2 gap-3">
        {SAMPLING_FIELDS.map(([name, label, hint]) => (
          <Field key={name} label={label} hint={hint}>
            <NumberInput
              max={100}
              className="w-28"
              value={Number((value[name] * 100).toFixed(4))}
              onChange={(percent) => onChange({ [name]: percent / 100 })}
            />
          </Field>
        ))}
      </Card>
    </Section>
  );
}
