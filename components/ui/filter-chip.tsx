import { X } from "lucide-react";
import type { ReactNode } from "react";

/** An active filter. A click calls `onRemove`. */
export function FilterChip({ onRemove, children }: { onRemove: () => void; children: ReactNode }) {
  return (
    <button
      type="button"
      onClick={onRemove}
      className="flex h-7 max-w-96 items-center gap-1.5 rounded-md bg-selected px-2 font-medium text-accent text-xs"
    >
      <span className="sr-only">Remove filter</span>
      <span className="truncate">{children}</span>
      <X size={12} className="shrink-0" />
    </button>
  );
}
