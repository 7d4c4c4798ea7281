import type { ComponentProps } from "react";
import { Select } from "@/components/ui/form";
import type { CalibrationTarget } from "@/lib/features/calibration/targets";

export function TargetSelect({ targets, ...props }: ComponentProps<"select"> & { targets: CalibrationTarget[] }) {
  return (
    <Select {...props}>
      {[...Map.groupBy(targets, (target) => target.group)].map(([group, members]) => (
        <optgroup key={group} label={group}>
          {members.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </optgroup>
      ))}
    </Select>
  );
}
