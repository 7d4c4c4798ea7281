import clsx from "clsx";
import type { ReactNode } from "react";
import { HeaderTabs } from "@/components/ui/header-tabs";
import { PageHeader } from "@/components/ui/page";

const TABS = [
  { href: "/trends", label: "Over time" },
  { href: "/trends/compare", label: "Compare" },
  { href: "/trends/suites", label: "Regression suites" },
];

export function TrendsHeader({ actions }: { actions?: ReactNode }) {
  return (
    <PageHeader title="Trends" actions={actions}>
      <HeaderTabs label="Trends" tabs={TABS} />
    </PageHeader>
  );
}

/** The scrollable area of a chart page. Dimmed while `stale`, when its data is for a previous filter. */
export function TrendsBody({ stale, className, children }: { stale: boolean; className: string; children: ReactNode }) {
  const layout = "mx-auto flex min-h-full max-w-400 flex-col p-4";
  return (
    <div aria-busy={stale} className="relative min-h-0 flex-1 overflow-y-auto">
      <div className={clsx(layout, className, stale && "opacity-60 transition-opacity delay-150")}>{children}</div>
    </div>
  );
}
