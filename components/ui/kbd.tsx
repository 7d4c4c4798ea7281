import type { ReactNode } from "react";

export function Kbd({ children }: { children: ReactNode }) {
  return (
    <kbd className="inline-flex h-4 min-w-4 items-center justify-center rounded-sm border border-current/25 px-1 font-medium font-sans text-[10px] leading-none">
      {children}
    </kbd>
  );
}
