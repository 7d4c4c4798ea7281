"use client";

import { Plus } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/dialog";
import { LocalTime } from "@/components/ui/local-time";
import { useAction } from "@/components/ui/requests";
import { retireAgentAction } from "@/lib/features/test-calls/actions";
import { type AgentProfile, DEFAULT_AGENT_PROFILE } from "@/lib/features/test-calls/live/profile";
import type { AgentRelease } from "@/lib/features/test-calls/queries/releases";
import { AgentSelect, TestCallsHeader, useAgent, useAgentSlug } from "./header";
import { ProfileForm } from "./profile-form";

/** `history` holds every release of every current agent, newest first. */
export function AgentsScreen({ releases, history }: { releases: AgentRelease[]; history: AgentRelease[] }) {
  const current = useAgent(releases);
  const [, setSlug] = useAgentSlug();
  const [creating, setCreating] = useState(false);
  const [loadedId, setLoadedId] = useState<number | null>(null);
  const [deleting, setDeleting] = useState(false);
  const retire = useAction(retireAgentAction, { onSuccess: () => setDeleting(false) });

  const editing = creating ? undefined : current;
  const agentReleases = history.filter(({ slug }) => slug === editing?.slug);
  const displayedRelease = agentReleases.find(({ id }) => id === loadedId) ?? editing;
  const blank: AgentProfile = { ...(current?.profile ?? DEFAULT_AGENT_PROFILE), name: "" };

  return (
    <>
      <TestCallsHeader
        actions={
          editing && (
            <>
              <AgentSelect releases={releases} />
              <Button icon={Plus} onClick={() => setCreating(true)}>
                New agent
              </Button>
            </>
          )
        }
      />
      <div className="flex min-h-0 flex-1">
        <ProfileForm
          key={displayedRelease?.id ?? "new"}
          profile={displayedRelease?.profile ?? blank}
          latest={editing}
          onSaved={({ slug }) => {
            setCreating(false);
            setLoadedId(null);
            void setSlug(slug);
          }}
        >
          {editing ? (
            <Button variant="ghost" onClick={() => setDeleting(true)}>
              Delete agent
            </Button>
          ) : (
            current && <Button onClick={() => setCreating(false)}>Cancel</Button>
          )}
        </ProfileForm>
        <aside aria-label="Releases" className="w-64 shrink-0 overflow-y-auto border-l p-2">
          <h2 className="flex h-8 items-center px-2 font-medium text-muted text-xs">Releases</h2>
          {!editing && <p className="px-2 py-1 text-muted">Each saved change becomes a release tag on its calls.</p>}
          {agentReleases.map(({ id, tag, createdAt }) => (
            <div key={id} className="flex items-center rounded-md pr-2 hover:bg-hover has-aria-pressed:bg-hover">
              <button
                type="button"
                aria-pressed={id === displayedRelease?.id}
                onClick={() => setLoadedId(id)}
                className="min-w-0 flex-1 rounded-md px-2 py-1.5 text-left"
              >
                <span className="block truncate font-medium">{tag}</span>
                <span className="text-muted text-xs">
                  <LocalTime timestamp={createdAt} />
                </span>
              </button>
              <Link
                className="link text-xs"
                aria-label={`Calls of ${tag}`}
                href={{ pathname: "/calls", query: { origin: "test", tag: `release:${tag}` } }}
              >
                Calls
              </Link>
            </div>
          ))}
        </aside>
      </div>
      {deleting && editing && (
        <ConfirmDialog
          title={`Delete ${editing.profile.name}?`}
          description="Its calls stay, with their release tags."
          confirmLabel="Delete"
          busy={retire.isPending}
          onConfirm={() => retire.mutate(editing.slug)}
          onClose={() => setDeleting(false)}
        />
      )}
    </>
  );
}
