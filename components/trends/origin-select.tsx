import { Select } from "@/components/ui/form";
import { CALL_ORIGINS, type CallOrigin } from "@/lib/eval/call-types";

const CHOICES: { origins: CallOrigin[]; label: string }[] = [
  { origins: ["real"], label: "Real calls" },
  { origins: ["test"], label: "Test calls" },
  { origins: ["sample"], label: "Samples" },
  { origins: [...CALL_ORIGINS], label: "All calls" },
];

export function OriginSelect({ value, onChange }: { value: CallOrigin[]; onChange: (origins: CallOrigin[]) => void }) {
  const isPreset = CHOICES.some(({ origins }) => origins.join() === value.join());
  return (
    <Select
      aria-label="Which calls"
      className="ml-auto"
      value={value.join()}
      onChange={({ target }) => onChange(CALL_ORIGINS.filter((origin) => target.value.includes(origin)))}
    >
      {[...CHOICES, ...(isPreset ? [] : [{ origins: value, label: `${value.join(" and ")} calls` }])].map(
        ({ origins, label }) => (
          <option key={label} value={origins.join()}>
            {label}
          </option>
        ),
      )}
    </Select>
  );
}
