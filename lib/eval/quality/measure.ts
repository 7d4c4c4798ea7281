import { concatenateSamples, getSpeakerChannel } from "../audio/channels";
import { readSpan } from "../audio/read-span";
import type { LayerInput } from "../evaluate";
import { SPEAKERS, type Span } from "../span";
import { scoreWindow } from "./dnsmos";
import { DNSMOS } from "./model";
import type { QualityMeasurements, QualityScores } from "./types";
import { packWindows } from "./windows";

/** Scores each speaker's speech once, with no silence and no overlap between windows. */
export async function measureQuality(input: LayerInput): Promise<QualityMeasurements> {
  const { recording, measured, onProgress } = input;
  const cachedScores = getPreviousScores(input);
  const windows: QualityMeasurements["windows"] = [];
  for (const ch of SPEAKERS) {
    const channel = getSpeakerChannel(ch, measured.signal);
    for (const spans of packWindows(measured.signal.speech[ch])) {
      const readWindow = () => concatenateSamples(spans.map((span) => readSpan(recording, channel, span)));
      const { sig, bak, ovrl } =
        cachedScores.get(getWindowKey(channel, spans)) ?? (await scoreWindow(readWindow(), onProgress));
      windows.push({ ch, spans, sig, bak, ovrl });
    }
  }
  return { model: DNSMOS.label, windows };
}

/** Keyed by channel and spans, so the scores remain valid after a new log or a channel swap. */
function getPreviousScores({ previous }: LayerInput): Map<string, QualityScores> {
  if (previous?.quality?.model !== DNSMOS.label) return new Map();
  return new Map(
    previous.quality.windows.map((window) => [
      getWindowKey(getSpeakerChannel(window.ch, previous.signal), window.spans),
      window,
    ]),
  );
}

function getWindowKey(channel: number, spans: Span[]): string {
  return `${channel} ${spans.map((span) => `${span.start_ms}-${span.end_ms}`).join()}`;
}
