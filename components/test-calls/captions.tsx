import { Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { SpeakerName } from "@/components/ui/speaker";
import type { LogEvent, LogEventOf } from "@/lib/eval/call-log";
import { formatDuration } from "@/lib/shared/format";

/** The live transcript. `flex-col-reverse` keeps the newest line in view unless the user has scrolled up. */
export function Captions({ events, interimText }: { events: LogEvent[]; interimText: string }) {
  return (
    <section
      aria-label="Captions"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
      tabIndex={0}
      className="-outline-offset-2 flex min-h-0 flex-1 flex-col-reverse overflow-y-auto"
    >
      <ol className="mx-auto mb-auto flex w-full max-w-3xl flex-col gap-3 p-6 text-[15px] leading-6">
        {events.map((event, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a line has no id, and holds no state
          <Caption key={index} event={event} />
        ))}
        {interimText && (
          <CaptionRow who={<SpeakerName speaker="caller" />}>
            <span className="text-muted">{interimText}</span>
          </CaptionRow>
        )}
      </ol>
    </section>
  );
}

function Caption({ event }: { event: LogEvent }) {
  if (event.src === "tool") {
    return (
      <CaptionRow who={<Wrench size={13} aria-label="Tool" className="inline text-muted" />}>
        <span className="text-muted text-xs">
          <code>
            {event.name}({JSON.stringify(event.args)})
          </code>{" "}
          {event.error ??
            (event.latency_ms === undefined ? "waiting" : `answered in ${formatDuration(event.latency_ms)}`)}
        </span>
      </CaptionRow>
    );
  }
  return (
    <CaptionRow who={<SpeakerName speaker={event.ch} />}>
      {event.src === "agent_text" ? <AgentCaption {...event} /> : event.text}
    </CaptionRow>
  );
}

/** Unplayed words are muted, and struck through if the reply was interrupted. */
function AgentCaption({ generated, played = generated, interrupted }: LogEventOf<"agent_text">) {
  const Rest = interrupted ? "s" : "span";
  return (
    <>
      {played} <Rest className="text-muted">{generated.slice(played.length).trim()}</Rest>{" "}
      {interrupted && <Badge className="align-middle">Interrupted</Badge>}
    </>
  );
}

function CaptionRow({ who, children }: { who: ReactNode; children: ReactNode }) {
  return (
    <li className="grid grid-cols-[3rem_1fr] items-baseline gap-2">
      <span>{who}</span>
      <p className="wrap-anywhere">{children}</p>
    </li>
  );
}
