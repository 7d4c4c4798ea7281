"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import { getButtonClass } from "./button";

/** Links between the pages of one screen, beside its title. */
export function HeaderTabs({ label, tabs }: { label: string; tabs: { href: string; label: string }[] }) {
  const path = usePathname();
  return (
    <nav aria-label={label} className="ml-3 flex gap-1">
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          href={tab.href}
          prefetch={false}
          aria-current={tab.href.split("?")[0] === path ? "page" : undefined}
          className={`${getButtonClass({ variant: "ghost", size: "sm" })} aria-[current]:bg-hover aria-[current]:text-ink`}
        >
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
