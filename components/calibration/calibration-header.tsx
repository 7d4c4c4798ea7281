import Link from "next/link";
import type { ReactNode } from "react";
import { getButtonClass } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page";

const TABS = { Sessions: "/calibration", "Detectors and judges": "/calibration/trust" };

export function CalibrationHeader({ tab, actions }: { tab: keyof typeof TABS; actions?: ReactNode }) {
  return (
    <PageHeader title="Calibration" actions={actions}>
      <nav aria-label="Calibration" className="ml-3 flex gap-1">
        {Object.entries(TABS).map(([name, href]) => (
          <Link
            key={href}
            href={href}
            prefetch={false}
            aria-current={name === tab ? "page" : undefined}
            className={`${getButtonClass({ variant: "ghost", size: "sm" })} aria-[current]:bg-hover aria-[current]:text-ink`}
          >
            {name}
          </Link>
        ))}
      </nav>
    </PageHeader>
  );
}
