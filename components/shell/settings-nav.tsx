"use client";

import { type NavLink, NavLinks } from "@/components/ui/nav-links";

const PAGES: NavLink[] = [
  { href: "/settings/thresholds", label: "Thresholds", role: "manager" },
  { href: "/settings/rules", label: "Rules", role: "manager" },
  { href: "/settings/alerts", label: "Alerts", role: "manager" },
  { href: "/settings/transcription", label: "Transcription", role: "admin" },
  { href: "/settings/judges", label: "Judges", role: "admin" },
  { href: "/settings/sources", label: "Sources", role: "admin" },
  { href: "/settings/tokens", label: "API tokens", role: "admin" },
  { href: "/settings/people", label: "People", role: "admin" },
  { href: "/settings/jobs", label: "Jobs", role: "admin" },
  { href: "/settings/retention", label: "Retention", role: "admin" },
  { href: "/settings/audit", label: "Audit log", role: "admin" },
];

export function SettingsNav() {
  return <NavLinks label="Settings" links={PAGES} />;
}
