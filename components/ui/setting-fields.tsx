import type { ComponentProps } from "react";
import { SEVERITIES, type Severity } from "@/lib/eval/flags";
import { Button } from "./button";
import { SEVERITY_STYLES } from "./flag-display";
import { Field, Input, Select } from "./form";
import { Notice } from "./notice";

/** Part of a form's draft, with a callback that updates some of its fields. */
export interface DraftFieldProps<Value> {
  value: Value;
  onChange: (changes: Partial<Value>) => void;
}

/** Valid as the id of a rule or a criterion. `crypto.randomUUID` is missing from pages served over plain HTTP. */
export function generateId(prefix: string): string {
  return `${prefix}_${Math.random().toString(36).slice(2, 10)}`;
}

type NumberInputProps = Omit<ComponentProps<"input">, "value" | "onChange"> & {
  value: number;
  onChange: (value: number) => void;
};

/** An empty input has the value NaN. */
export function NumberInput({ value, onChange, ...props }: NumberInputProps) {
  return (
    <Input
      type="number"
      step="any"
      min={0}
      required
      value={Number.isNaN(value) ? "" : value}
      onChange={({ target }) => onChange(target.valueAsNumber)}
      {...props}
    />
  );
}

interface TextFieldProps {
  label: string;
  hint?: string;
  placeholder?: string;
  value: string;
  onChange: (value: string) => void;
}

export function TextField({ label, hint, onChange, ...input }: TextFieldProps) {
  return (
    <Field label={label} hint={hint}>
      <Input autoComplete="off" spellCheck={false} onChange={({ target }) => onChange(target.value)} {...input} />
    </Field>
  );
}

export function ApiKeyField({
  value: { api_key },
  onChange,
  hint,
}: DraftFieldProps<{ api_key: string | null }> & { hint?: string }) {
  const storedKeyHint = (
    <>
      A key is stored. Type to replace it, or{" "}
      <button type="button" className="link" onClick={() => onChange({ api_key: "" })}>
        remove it
      </button>
      .
    </>
  );
  return (
    <Field label="API key" hint={api_key === null ? storedKeyHint : hint}>
      <Input
        type="password"
        autoComplete="new-password"
        placeholder={api_key === null ? "••••••••••••" : ""}
        value={api_key ?? ""}
        onChange={({ target }) => onChange({ api_key: target.value })}
      />
    </Field>
  );
}

export function SeveritySelect({ value, onChange }: DraftFieldProps<{ severity: Severity }>) {
  return (
    <Select
      aria-label="Severity"
      className="w-26 shrink-0"
      value={value.severity}
      onChange={({ target }) => onChange({ severity: SEVERITIES[target.selectedIndex] })}
    >
      {SEVERITIES.map((severity) => (
        <option key={severity} value={severity}>
          {SEVERITY_STYLES[severity].label}
        </option>
      ))}
    </Select>
  );
}

interface SaveBarProps {
  changed: boolean;
  busy: boolean;
  error: Error | null;
  onDiscard: () => void;
}

/** A sticky bar at the bottom of a form, shown while `changed` is true. */
export function SaveBar({ changed, busy, error, onDiscard }: SaveBarProps) {
  if (!changed) return null;
  return (
    <div className="sticky bottom-4 z-10 flex flex-col gap-2 rounded-lg border bg-raised p-2 shadow-lg">
      {error && <Notice tone="bad">{error.message}</Notice>}
      <div className="flex items-center gap-2 pl-2">
        <span className="flex-1 text-muted">You have unsaved changes.</span>
        <Button onClick={onDiscard}>Discard</Button>
        <Button type="submit" variant="primary" busy={busy}>
          Save
        </Button>
      </div>
    </div>
  );
}
