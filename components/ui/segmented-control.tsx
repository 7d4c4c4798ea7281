import type { ReactNode } from "react";

interface SegmentedControlProps<Value> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: ReactNode }[];
  onChange: (value: Value) => void;
}

/** A single-choice control that shows all of its options. */
export function SegmentedControl<Value extends string | number>({
  label,
  value,
  options,
  onChange,
}: SegmentedControlProps<Value>) {
  return (
    <fieldset aria-label={label} className="inline-flex h-7 shrink-0 gap-0.5 rounded-md bg-hover p-0.5">
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
          className="flex items-center gap-1.5 whitespace-nowrap rounded px-2 font-medium text-muted text-xs hover:text-ink aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:shadow-xs"
        >
          {option.label}
        </button>
      ))}
    </fieldset>
  );
}
