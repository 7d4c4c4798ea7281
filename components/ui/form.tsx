import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { type ComponentProps, cloneElement, type ReactElement, type ReactNode, useId } from "react";

const CONTROL_CLASS =
  "min-w-0 rounded-md border border-line-strong bg-raised px-2.5 text-ink placeholder:text-muted focus-visible:-outline-offset-1 disabled:opacity-50";

export function Input({ className, ...props }: ComponentProps<"input">) {
  return <input className={clsx(CONTROL_CLASS, "h-8", className)} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<"textarea">) {
  return <textarea className={clsx(CONTROL_CLASS, "w-full py-1.5", className)} {...props} />;
}

export function Select({ className, ...props }: ComponentProps<"select">) {
  return (
    <span className={clsx("relative inline-flex min-w-0", className)}>
      <select className={clsx(CONTROL_CLASS, "h-8 w-full appearance-none truncate pr-7")} {...props} />
      <ChevronDown size={14} className="pointer-events-none absolute top-2.25 right-2 text-muted" />
    </span>
  );
}

export function Checkbox({ label, hint, ...props }: ComponentProps<"input"> & { label: ReactNode; hint?: ReactNode }) {
  return (
    <label className="flex items-start gap-2">
      <input type="checkbox" className="mt-0.75 size-3.5 shrink-0" {...props} />
      <span>
        {label}
        {hint && <span className="block text-muted text-xs">{hint}</span>}
      </span>
    </label>
  );
}

interface FieldProps {
  label: string;
  hint?: ReactNode;
  className?: string;
  children: ReactElement<{ id?: string; "aria-describedby"?: string }>;
}

/** One control with its label above and its hint below. */
export function Field({ label, hint, className, children }: FieldProps) {
  const id = useId();
  return (
    <div className={clsx("flex min-w-0 flex-col gap-1", className)}>
      <label htmlFor={id} className="font-medium text-xs">
        {label}
      </label>
      {cloneElement(children, { id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="text-muted text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}

/** Returns a submit handler that calls `submit` with a getter for the form's text fields. */
export function createSubmitHandler(
  submit: (getField: (name: string) => string) => void,
): ComponentProps<"form">["onSubmit"] {
  return (event) => {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    submit((name) => String(data.get(name) ?? ""));
  };
}

interface ChoiceSelectProps<Value> {
  label: string;
  /** The label of the option whose value is null. */
  emptyLabel: string;
  choices: readonly { value: Value; label: string }[];
  value: Value | null | undefined;
  onChange: (value: Value | null) => void;
}

/** A filter with one choice or none. */
export function ChoiceSelect<Value extends string>({
  label,
  emptyLabel,
  choices,
  value,
  onChange,
}: ChoiceSelectProps<Value>) {
  return (
    <Select
      aria-label={label}
      value={value ?? ""}
      onChange={({ target }) => onChange(choices.find((choice) => choice.value === target.value)?.value ?? null)}
    >
      <option value="">{emptyLabel}</option>
      {choices.map((choice) => (
        <option key={choice.value} value={choice.value}>
          {choice.label}
        </option>
      ))}
    </Select>
  );
}
