"use client";

import { Bot, Mic, Phone, PhoneOff } from "lucide-react";
import Link from "next/link";
import { Badge } from "@/components/ui/badge";
import { Button, LinkButton } from "@/components/ui/button";
import { EmptyState, LoadingState } from "@/components/ui/empty-state";
import { LocalTime } from "@/components/ui/local-time";
import { Notice } from "@/components/ui/notice";
import { Shortcuts } from "@/components/ui/shortcuts";
import type { CallListRow } from "@/lib/features/calls/queries/call-list";
import type { AgentRelease } from "@/lib/features/test-calls/queries/releases";
import { formatClock, formatPlural } from "@/lib/shared/format";
import { Captions } from "./captions";
import { AgentSelect, ConfigErrorNotice, TestCallsHeader, useAgent } from "./header";
import { LevelMeter } from "./level-meter";
import { type LiveCallView, useLiveCall } from "./use-live-call";

const STATES = {
  connecting: { label: "Connecting", tone: "neutral" },
  live: { label: "Live", tone: "good" },
  reconnecting: { label: "Reconnecting", tone: "warn" },
  ended: { label: "Saving", tone: "neutral" },
} as const;

interface TalkScreenProps {
  releases: AgentRelease[];
  configError: string | null;
  recent: CallListRow[];
}

export function TalkScreen({ releases, configError, recent }: TalkScreenProps) {
  const release = useAgent(releases);
  const { view, error, start, hangUp } = useLiveCall();
  const startCall = () => release && !configError && !view && void start(release);
  const shortcuts = [
    { keys: ["c"], label: "Call", group: "Test call", run: startCall },
    { keys: ["h"], label: "Hang up", group: "Test call", run: hangUp },
  ];

  return (
    <>
      <TestCallsHeader actions={<Shortcuts shortcuts={shortcuts} />} />
      <div className="flex min-h-0 flex-1">
        <div className="flex min-w-0 flex-1 flex-col">
          <div className="flex flex-col gap-2 px-4 pt-4 empty:hidden">
            {configError && <ConfigErrorNotice configError={configError} />}
            {error && <Notice tone="bad">{error}</Notice>}
            {view?.uploadError && (
              <Notice tone="warn">
                The recording is not being saved. {view.uploadError} Keep this tab open and it will catch up.
              </Notice>
            )}
          </div>
          <LiveCallPanel release={release} view={view} />
          <div className="flex h-14 shrink-0 items-center gap-3 border-t px-4">
            <AgentSelect releases={releases} disabled={view !== null} />
            <Button
              variant={view ? "danger" : "primary"}
              className="w-24"
              icon={view ? PhoneOff : Phone}
              busy={view?.state === "ended"}
              disabled={!release || (configError !== null && !view)}
              onClick={view ? hangUp : startCall}
            >
              {view ? "Hang up" : "Call"}
            </Button>
            <span className="w-9 text-muted tabular-nums">{formatClock(view?.elapsedMs ?? 0)}</span>
            <span role="status" className="flex w-44 items-center gap-2 text-muted text-xs">
              {view && <Badge tone={STATES[view.state].tone}>{STATES[view.state].label}</Badge>}
              {view?.state === "live" && view.reconnections > 0 && formatPlural(view.reconnections, "reconnection")}
            </span>
            <LevelMeter speaker="caller" level={view?.levels.caller ?? 0} />
            <LevelMeter speaker="agent" level={view?.levels.agent ?? 0} />
          </div>
        </div>
        <RecentCalls calls={recent} />
      </div>
    </>
  );
}

function LiveCallPanel({ release, view }: { release?: AgentRelease; view: LiveCallView | null }) {
  if (!release) {
    return (
      <EmptyState
        icon={Bot}
        title="There is no agent to call"
        action={<LinkButton href="/test-calls/agents">New agent</LinkButton>}
      />
    );
  }
  const { name, opening_prompt } = release.profile;
  if (!view) {
    return (
      <EmptyState icon={Phone} title={`Talk to ${name}`}>
        Both sides are recorded as you hear them. When you hang up, the call is evaluated and filed under {release.tag}.
      </EmptyState>
    );
  }
  if (view.events.length > 0 || view.interimText) return <Captions {...view} />;
  if (view.state !== "live") return <LoadingState label={STATES[view.state].label} />;
  return (
    <EmptyState icon={Mic} title={opening_prompt ? `${name} will speak first` : `${name} is listening. Say hello.`} />
  );
}

function RecentCalls({ calls }: { calls: CallListRow[] }) {
  return (
    <aside aria-label="Recent test calls" className="w-64 shrink-0 overflow-y-auto border-l p-2">
      <div className="flex h-8 items-center justify-between px-2 text-xs">
        <h2 className="font-medium text-muted">Recent</h2>
        <Link href="/calls?origin=test" className="link">
          All test calls
        </Link>
      </div>
      {calls.length === 0 && <p className="px-2 py-1 text-muted">None yet.</p>}
      {calls.map(({ id, name, tags, startedAt, status, flagCount }) => (
        <Link key={id} href={`/calls/${id}`} prefetch={false} className="block rounded-md px-2 py-1.5 hover:bg-hover">
          <span className="flex items-center justify-between gap-2">
            <span className="truncate font-medium">{tags.scenario ?? name}</span>
            {status === "done" && flagCount > 0 && <Badge tone="warn">{formatPlural(flagCount, "flag")}</Badge>}
          </span>
          <span className="block truncate text-muted text-xs">
            {tags.release} · <LocalTime timestamp={startedAt} />
          </span>
        </Link>
      ))}
    </aside>
  );
}
