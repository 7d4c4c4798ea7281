"use client";

import { AudioLines, ChartLine, ListChecks, Phone, Scale, Settings } from "lucide-react";
import { FiringLink } from "@/components/alerts/firing";
import { type NavLink, NavLinks } from "@/components/ui/nav-links";
import { AccountMenu } from "./account-menu";
import { Logo } from "./logo";

const SCREENS: NavLink[] = [
  { href: "/calls", label: "Calls", icon: AudioLines, role: "reviewer" },
  { href: "/review", label: "Review", icon: ListChecks, role: "reviewer" },
  { href: "/calibration", label: "Calibration", icon: Scale, role: "reviewer" },
  { href: "/trends", label: "Trends", icon: ChartLine, role: "reviewer" },
  { href: "/test-calls", label: "Test calls", icon: Phone, role: "manager" },
  { href: "/settings", label: "Settings", icon: Settings, role: "manager" },
];

export function Sidebar() {
  return (
    <aside aria-label="Hearsay" className="flex w-40 shrink-0 flex-col px-2 pb-2">
      <div className="flex h-12 items-center px-2">
        <Logo />
      </div>
      <NavLinks label="Screens" links={SCREENS} />
      <FiringLink />
      <AccountMenu />
    </aside>
  );
}
