import { useRouter } from "next/navigation";
import { useEffect, useRef, useState } from "react";
import { toast } from "sonner";
import type { LogEvent } from "@/lib/eval/call-log";
import type { Speaker } from "@/lib/eval/span";
import type { LiveCallState } from "@/lib/features/test-calls/live/live-call";
import { computePcmRms } from "@/lib/features/test-calls/live/pcm";
import type { AgentRelease } from "@/lib/features/test-calls/queries/releases";
import { getErrorMessage } from "@/lib/shared/errors";
import { BrowserAudioDevice } from "./audio-device";
import type { BrowserCall } from "./browser-call";

const REFRESH_MS = 80;

// The Gemini SDK is large, so it is loaded after the first render.
const importBrowserCall = () => import("./browser-call");

export interface LiveCallView {
  state: LiveCallState;
  elapsedMs: number;
  events: LogEvent[];
  interimText: string;
  levels: Record<Speaker, number>;
  reconnections: number;
  uploadError?: string;
}

const CONNECTING: LiveCallView = {
  state: "connecting",
  elapsedMs: 0,
  events: [],
  interimText: "",
  levels: { caller: 0, agent: 0 },
  reconnections: 0,
};

function buildLiveCallView({ live: { recorder, state, reconnections }, uploader }: BrowserCall): LiveCallView {
  const { caller, agent } = recorder.audio(recorder.recordedMs - REFRESH_MS);
  return {
    state,
    reconnections,
    elapsedMs: recorder.recordedMs,
    events: recorder.events(),
    interimText: recorder.interimText,
    levels: state === "ended" ? CONNECTING.levels : { caller: computePcmRms(caller), agent: computePcmRms(agent) },
    uploadError: uploader.uploadError,
  };
}

/** Starts a call and navigates to it once it is ingested. Unmounting hangs up, and the call is still saved. */
export function useLiveCall() {
  const router = useRouter();
  const [view, setView] = useState<LiveCallView | null>(null);
  const [error, setError] = useState<string | null>(null);
  const current = useRef<BrowserCall | null>(null);
  const mounted = useRef(false);

  useEffect(() => {
    mounted.current = true;
    void importBrowserCall().catch(() => {});
    return () => {
      mounted.current = false;
      current.current?.live.hangUp();
    };
  }, []);

  async function start(release: AgentRelease) {
    setError(null);
    setView(CONNECTING);
    let audioDevice: BrowserAudioDevice | undefined;
    let timer: ReturnType<typeof setInterval> | undefined;
    try {
      // Safari allows an AudioContext to start only synchronously within a user gesture.
      audioDevice = new BrowserAudioDevice();
      const call = new (await importBrowserCall()).BrowserCall(release, audioDevice);
      if (!mounted.current) return;
      current.current = call;
      timer = setInterval(() => setView(buildLiveCallView(call)), REFRESH_MS);
      const callId = await call.run();
      const { failure } = call.live;
      if (callId === null) {
        setError(failure ?? null);
        return setView(null);
      }
      setView(buildLiveCallView(call));
      if (failure) toast.error(`${failure} What was recorded has been kept.`, { duration: 20_000 });
      if (mounted.current) router.push(`/calls/${callId}`);
      else toast.success("The test call was ended and saved.");
    } catch (cause) {
      setError(getErrorMessage(cause));
      setView(null);
    } finally {
      clearInterval(timer);
      audioDevice?.close();
    }
  }

  function hangUp() {
    current.current?.live.hangUp();
  }

  return { view, error, start, hangUp };
}
