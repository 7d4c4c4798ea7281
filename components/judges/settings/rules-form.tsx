"use client";

import { Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Checkbox, Field, Input, Textarea } from "@/components/ui/form";
import { Card, Section } from "@/components/ui/page";
import { type DraftFieldProps, generateId, NumberInput, SaveBar, SeveritySelect } from "@/components/ui/setting-fields";
import { useDraft } from "@/components/ui/use-draft";
import { type PhraseRule, type Rules, rulesSchema } from "@/lib/eval/judges/settings";
import { saveRulesAction } from "@/lib/features/evaluation/actions";

const DEFAULTS = rulesSchema.parse({});

const KINDS = {
  required: {
    title: "Required phrases",
    description: "The agent must say one of each rule's wordings. It counts only if it was played to the caller.",
    empty: "None yet. Add one for a disclosure, such as “this call is recorded”.",
  },
  forbidden: {
    title: "Forbidden phrases",
    description: "Each time the caller hears one of these from the agent, it raises a flag.",
    empty: "None yet. Add one for a promise that the agent must not make, such as “I guarantee”.",
  },
};

function PhraseRuleCard({ value, onChange, onRemove }: DraftFieldProps<PhraseRule> & { onRemove: () => void }) {
  return (
    <Card className="flex flex-col gap-3">
      <div className="flex items-end gap-2">
        <Field label="Name" className="flex-1">
          <Input
            required
            maxLength={60}
            value={value.name}
            onChange={({ target }) => onChange({ name: target.value })}
          />
        </Field>
        {value.kind === "required" && (
          <Field label="Within (seconds)" className="w-28">
            <NumberInput
              required={false}
              min={1}
              placeholder="Any time"
              value={value.within_s ?? Number.NaN}
              onChange={(seconds) => onChange({ within_s: Number.isNaN(seconds) ? null : seconds })}
            />
          </Field>
        )}
        <SeveritySelect value={value} onChange={onChange} />
        <IconButton icon={Trash2} label="Remove this rule" className="mb-0.5" onClick={onRemove} />
      </div>
      <Field label="Wordings" hint="One on each line. Case, punctuation and the spelling of numbers do not matter.">
        <Textarea
          required
          className="field-sizing-content min-h-13"
          value={value.phrases.join("\n")}
          onChange={({ target }) => onChange({ phrases: target.value.split("\n") })}
        />
      </Field>
    </Card>
  );
}

function PhraseRules({ kind, value: { phrases }, onChange }: DraftFieldProps<Rules> & { kind: PhraseRule["kind"] }) {
  const { title, description, empty } = KINDS[kind];
  const rules = phrases.filter((rule) => rule.kind === kind);
  const addRule = () =>
    onChange({
      phrases: [...phrases, { id: generateId("rule"), name: "", kind, phrases: [], within_s: null, severity: "major" }],
    });
  return (
    <Section
      title={title}
      description={description}
      actions={
        <Button icon={Plus} onClick={addRule}>
          Add rule
        </Button>
      }
    >
      {rules.length === 0 && <Card className="border-dashed text-muted">{empty}</Card>}
      {rules.map((rule) => (
        <PhraseRuleCard
          key={rule.id}
          value={rule}
          onChange={(changes) =>
            onChange({ phrases: phrases.map((other) => (other === rule ? { ...other, ...changes } : other)) })
          }
          onRemove={() => onChange({ phrases: phrases.filter((other) => other !== rule) })}
        />
      ))}
    </Section>
  );
}

function LimitRow({ unit, control, children }: { unit: string; control: ReactNode; children: ReactNode }) {
  return (
    <div className="flex items-center gap-2">
      <div className="flex-1">{children}</div>
      {control}
      <span className="w-14 text-muted">{control && unit}</span>
    </div>
  );
}

function ToolRules({ value: { tool_errors, slow_tool_ms, loop_repeats }, onChange }: DraftFieldProps<Rules>) {
  const seconds = slow_tool_ms !== null && (
    <NumberInput
      aria-label="Seconds that make a tool slow"
      className="w-20"
      min={0.1}
      max={600}
      value={slow_tool_ms / 1000}
      onChange={(limit) => onChange({ slow_tool_ms: Math.round(limit * 1000) })}
    />
  );
  const repeats = loop_repeats !== null && (
    <NumberInput
      aria-label="Repeats that make a loop"
      className="w-20"
      min={2}
      max={20}
      step={1}
      value={loop_repeats}
      onChange={(limit) => onChange({ loop_repeats: limit })}
    />
  );
  return (
    <Section title="Tools and loops">
      <Card className="flex flex-col gap-4">
        <Checkbox
          label="Tool errors"
          hint="A tool call reports an error. Minor if a later try works."
          checked={tool_errors}
          onChange={({ target }) => onChange({ tool_errors: target.checked })}
        />
        <LimitRow unit="seconds" control={seconds}>
          <Checkbox
            label="Slow tools"
            hint="A tool call takes this long or longer."
            checked={slow_tool_ms !== null}
            onChange={({ target }) => onChange({ slow_tool_ms: target.checked ? DEFAULTS.slow_tool_ms : null })}
          />
        </LimitRow>
        <LimitRow unit="times" control={repeats}>
          <Checkbox
            label="Loops"
            hint="The same reply, or the same tool call with the same result, comes this many times running."
            checked={loop_repeats !== null}
            onChange={({ target }) => onChange({ loop_repeats: target.checked ? DEFAULTS.loop_repeats : null })}
          />
        </LimitRow>
      </Card>
    </Section>
  );
}

function saveWithoutBlankLines(rules: Rules) {
  return saveRulesAction({
    ...rules,
    phrases: rules.phrases.map((rule) => ({ ...rule, phrases: rule.phrases.filter((line) => line.trim()) })),
  });
}

export function RulesForm({ rules }: { rules: Rules }) {
  const { draft, change, onSubmit, saveBar } = useDraft(
    rules,
    saveWithoutBlankLines,
    "Saved. Stored calls are being checked again.",
  );
  return (
    <form onSubmit={onSubmit} className="flex flex-col gap-8">
      <PhraseRules kind="required" value={draft} onChange={change} />
      <PhraseRules kind="forbidden" value={draft} onChange={change} />
      <ToolRules value={draft} onChange={change} />
      <SaveBar {...saveBar} />
    </form>
  );
}
