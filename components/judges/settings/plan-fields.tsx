import { Plus, Trash2 } from "lucide-react";
import { Button, IconButton } from "@/components/ui/button";
import { Checkbox, Field, Input, Textarea } from "@/components/ui/form";
import { Card, Section } from "@/components/ui/page";
import { type DraftFieldProps, generateId, NumberInput, SeveritySelect } from "@/components/ui/setting-fields";
import type { Criterion } from "@/lib/eval/judges/criteria";
import { DIMENSION_NAMES, DIMENSIONS, type Dimension } from "@/lib/eval/judges/dimensions";
import { JUDGE_LABELS } from "@/lib/eval/judges/names";
import type { JudgePlan } from "@/lib/eval/judges/settings";

function CriterionRow({ value, onChange, onRemove }: DraftFieldProps<Criterion> & { onRemove: () => void }) {
  return (
    <fieldset aria-label={value.name || "New criterion"} className="flex flex-col gap-2 border-t pt-3">
      <div className="flex items-center gap-2">
        <Input
          aria-label="Name"
          placeholder="Name"
          className="flex-1 font-medium"
          required
          maxLength={60}
          value={value.name}
          onChange={({ target }) => onChange({ name: target.value })}
        />
        <SeveritySelect value={value} onChange={onChange} />
        <Checkbox label="On" checked={value.enabled} onChange={({ target }) => onChange({ enabled: target.checked })} />
        <IconButton icon={Trash2} label="Remove this criterion" onClick={onRemove} />
      </div>
      <Textarea
        aria-label="Passes when"
        placeholder="Passes when…"
        required
        className="field-sizing-content min-h-13"
        value={value.passes_when}
        onChange={({ target }) => onChange({ passes_when: target.value })}
      />
    </fieldset>
  );
}

export function TextJudgeFields({ value: { text, criteria, notes }, onChange }: DraftFieldProps<JudgePlan>) {
  const addCriterion = () =>
    onChange({
      criteria: [
        ...criteria,
        { id: generateId("criterion"), name: "", passes_when: "", severity: "major", enabled: true },
      ],
    });
  return (
    <Section
      title={JUDGE_LABELS.text}
      description="Reads the merged timeline. A failure raises a flag if the events that it cites exist."
    >
      <Card className="flex flex-col gap-3">
        <Checkbox
          label="Rule on these criteria"
          hint="Each says when a call passes."
          checked={text}
          onChange={({ target }) => onChange({ text: target.checked })}
        />
        {text && (
          <>
            {criteria.map((criterion) => (
              <CriterionRow
                key={criterion.id}
                value={criterion}
                onChange={(changes) =>
                  onChange({
                    criteria: criteria.map((other) => (other === criterion ? { ...other, ...changes } : other)),
                  })
                }
                onRemove={() => onChange({ criteria: criteria.filter((other) => other !== criterion) })}
              />
            ))}
            <Button icon={Plus} className="self-start" onClick={addCriterion}>
              Add criterion
            </Button>
            <Field
              label="Your policies and facts"
              hint="Required disclosures, when to escalate, opening hours, prices. The judge assumes none."
              className="border-t pt-3"
            >
              <Textarea
                className="field-sizing-content max-h-96 min-h-24"
                value={notes}
                onChange={({ target }) => onChange({ notes: target.value })}
              />
            </Field>
          </>
        )}
      </Card>
    </Section>
  );
}

export function AudioJudgeFields({ value, onChange }: DraftFieldProps<JudgePlan>) {
  const toggleDimension = (dimension: Dimension, on: boolean) =>
    onChange({
      dimensions: DIMENSION_NAMES.filter((name) => (name === dimension ? on : value.dimensions.includes(name))),
    });
  return (
    <Section title="Audio judges" description="These need Gemini, and hear only the agent's channel.">
      <Card className="flex flex-col gap-4">
        <Checkbox
          label="Compare clips with a reference"
          hint="Each dimension is asked in both orders, and raises a flag only when both answers agree."
          checked={value.pairwise}
          onChange={({ target }) => onChange({ pairwise: target.checked })}
        />
        {value.pairwise && (
          <div className="flex flex-col gap-4 pl-5.5">
            <fieldset aria-label="Dimensions" className="flex flex-wrap gap-x-5 gap-y-2">
              {DIMENSION_NAMES.map((name) => (
                <Checkbox
                  key={name}
                  label={DIMENSIONS[name].label}
                  checked={value.dimensions.includes(name)}
                  onChange={({ target }) => toggleDimension(name, target.checked)}
                />
              ))}
            </fieldset>
            <div className="grid grid-cols-2 gap-3">
              <Field label="Clips from a flagged call" hint="At most. Faults in the agent's voice come first.">
                <NumberInput
                  min={1}
                  max={10}
                  step={1}
                  value={value.clips_per_call}
                  onChange={(clips_per_call) => onChange({ clips_per_call })}
                />
              </Field>
              <Field label="Unflagged calls to check (%)" hint="A random share, to catch what the flags miss.">
                <NumberInput
                  max={100}
                  value={Number((value.unflagged_share * 100).toFixed(4))}
                  onChange={(percent) => onChange({ unflagged_share: percent / 100 })}
                />
              </Field>
            </div>
          </div>
        )}
        <Checkbox
          label="Score the agent's voice from 1 to 5"
          hint="Shown beside DNSMOS as advice. It never raises a flag."
          checked={value.voice_audit}
          onChange={({ target }) => onChange({ voice_audit: target.checked })}
        />
      </Card>
    </Section>
  );
}
