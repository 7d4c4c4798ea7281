import type { ReactNode } from "react";
import { Logo } from "@/components/shell/logo";

export default function AuthLayout({ children }: { children: ReactNode }) {
  return (
    <main className="flex min-h-dvh flex-col items-center justify-center gap-6 p-4 pb-20">
      <Logo />
      <div className="w-full max-w-sm rounded-xl border bg-surface p-6 shadow-xs">{children}</div>
    </main>
  );
}
