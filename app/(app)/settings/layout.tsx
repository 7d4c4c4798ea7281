import type { ReactNode } from "react";
import { SettingsNav } from "@/components/shell/settings-nav";
import { PageBody, PageHeader } from "@/components/ui/page";

export default function SettingsLayout({ children }: { children: ReactNode }) {
  return (
    <>
      <PageHeader title="Settings" />
      <div className="flex min-h-0 flex-1">
        <div className="w-44 shrink-0 overflow-y-auto border-r p-2">
          <SettingsNav />
        </div>
        <PageBody narrow>{children}</PageBody>
      </div>
    </>
  );
}
