"use client";

import type { LucideIcon } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { hasRole, type Role } from "@/lib/server/auth/roles";
import { useUser } from "./user";

export interface NavLink {
  href: string;
  label: string;
  icon?: LucideIcon;
  role: Role;
}

/** Renders the `links` that the user's role allows, and marks the current one. */
export function NavLinks({ label, links }: { label: string; links: NavLink[] }) {
  const path = usePathname();
  const user = useUser();
  return (
    <nav aria-label={label} className="flex flex-col gap-0.5">
      {links
        .filter(({ role }) => hasRole(user, role))
        .map(({ href, label, icon: Icon }) => (
          <Link
            key={href}
            href={href}
            prefetch={false}
            aria-current={path.startsWith(href) ? "page" : undefined}
            className="flex h-8 items-center gap-2.5 rounded-md px-2 font-medium text-muted hover:bg-hover hover:text-ink aria-[current]:bg-line/70 aria-[current]:text-ink"
          >
            {Icon && <Icon size={15} />}
            {label}
          </Link>
        ))}
    </nav>
  );
}
