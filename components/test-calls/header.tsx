"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import { parseAsString, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/button";
import { Select } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page";
import { useUser } from "@/components/ui/user";
import type { AgentRelease } from "@/lib/features/test-calls/queries/releases";
import { hasRole } from "@/lib/server/auth/roles";

const TABS = [
  { href: "/test-calls", label: "Talk" },
  { href: "/test-calls/scenarios", label: "Scenarios" },
  { href: "/test-calls/agents", label: "Agents" },
];

/** The selected agent is stored in the URL, so it persists across the three tabs. */
export function useAgentSlug() {
  return useQueryState("agent", parseAsString);
}

export function useAgent(releases: AgentRelease[]): AgentRelease | undefined {
  const [slug] = useAgentSlug();
  return releases.find((release) => release.slug === slug) ?? releases[0];
}

export function TestCallsHeader({ actions }: { actions?: ReactNode }) {
  const path = usePathname();
  const [agent] = useAgentSlug();
  return (
    <PageHeader title="Test calls" actions={actions}>
      <nav aria-label="Test calls" className="ml-3 flex gap-1">
        {TABS.map(({ href, label }) => (
          <Link
            key={href}
            href={{ pathname: href, query: agent ? { agent } : {} }}
            aria-current={path === href ? "page" : undefined}
            className="rounded-md px-2.5 py-1 font-medium text-muted hover:text-ink aria-[current]:bg-hover aria-[current]:text-ink"
          >
            {label}
          </Link>
        ))}
      </nav>
    </PageHeader>
  );
}

export function AgentSelect({ releases, disabled }: { releases: AgentRelease[]; disabled?: boolean }) {
  const [, setSlug] = useAgentSlug();
  return (
    <Select
      aria-label="Agent"
      className="max-w-64"
      disabled={disabled}
      value={useAgent(releases)?.slug}
      onChange={({ target }) => setSlug(target.value)}
    >
      {releases.map(({ slug, profile, version }) => (
        <option key={slug} value={slug}>
          {profile.name} · v{version}
        </option>
      ))}
    </Select>
  );
}

/** Shows why no test call can start, with a link to the settings for admins. */
export function ConfigErrorNotice({ configError }: { configError: string }) {
  const action = hasRole(useUser(), "admin") && (
    <LinkButton size="sm" href="/settings/judges">
      Set up Gemini
    </LinkButton>
  );
  return (
    <Notice tone="warn" action={action}>
      {configError}
    </Notice>
  );
}
