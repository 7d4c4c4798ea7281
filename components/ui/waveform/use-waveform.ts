import { useEffect, useState } from "react";
import WaveSurfer from "wavesurfer.js";
import { getDurationMs, type Span } from "@/lib/eval/span";
import type { Player } from "../player/player";
import { LANE_FILL_FRACTION, ROW_HEIGHTS, type WaveformViewport } from "./layout";
import { resolveColor, useTheme } from "./theme-colors";

/** One three-pixel bar for each stored peak. */
const MAX_PX_PER_MS = 0.3;
/** The initial visible duration of a call that is more than twice this long, so that its turns are distinguishable. */
const INITIAL_VIEW_MS = 150_000;

export interface WaveformControls {
  /** Children rendered here lie over the lanes and scroll with them. */
  overlayHost: Element;
  /** Zooms by `factor` and keeps `aroundMs`, by default the playhead, at the same position. */
  zoom(factor: number, aroundMs?: number): void;
  centerOn(ms: number): void;
  reveal(span: Span): void;
}

function getViewport(surfer: WaveSurfer, durationMs: number): WaveformViewport {
  const pxPerMs = surfer.getWrapper().clientWidth / durationMs;
  const start_ms = surfer.getScroll() / pxPerMs;
  return { start_ms, end_ms: Math.min(durationMs, start_ms + surfer.getWidth() / pxPerMs), pxPerMs };
}

function createWaveformControls(surfer: WaveSurfer, player: Player, durationMs: number): WaveformControls {
  const getView = () => getViewport(surfer, durationMs);
  const centerOn = (ms: number) => surfer.setScroll(ms * getView().pxPerMs - surfer.getWidth() / 2);

  // A slot lets our elements keep the page's styles while being laid out inside wavesurfer's shadow tree.
  const wrapper = surfer.getWrapper();
  wrapper.append(document.createElement("slot"));
  wrapper.parentElement?.setAttribute("tabindex", "0");
  wrapper.style.margin = `${ROW_HEIGHTS.flags}px 0 ${ROW_HEIGHTS.tools + ROW_HEIGHTS.ruler}px`;

  return {
    overlayHost: (wrapper.getRootNode() as ShadowRoot).host,
    centerOn,
    reveal(span) {
      const { start_ms, end_ms } = getView();
      if (span.start_ms < start_ms || span.end_ms > end_ms)
        centerOn(span.start_ms + Math.min(getDurationMs(span), getDurationMs(getView()) * 0.8) / 2);
    },
    zoom(factor, aroundMs = player.state.timeMs) {
      const before = getView();
      const anchorMs = Math.max(before.start_ms, Math.min(before.end_ms, aroundMs));
      const pxPerMs = Math.min(MAX_PX_PER_MS, before.pxPerMs * factor);
      surfer.zoom(pxPerMs * durationMs <= surfer.getWidth() + 1 ? 0 : pxPerMs * 1000);
      surfer.setScroll(anchorMs * getView().pxPerMs - (anchorMs - before.start_ms) * before.pxPerMs);
    },
  };
}

/** Draws the lanes with wavesurfer.js, which follows the player's audio element. */
export function useWaveform(
  container: HTMLElement | null,
  player: Player,
  lanes: Float32Array[] | undefined,
  durationMs: number,
) {
  const [instance, setInstance] = useState<{ surfer: WaveSurfer; waveform: WaveformControls }>();
  const [view, setView] = useState<WaveformViewport>();
  const theme = useTheme();

  useEffect(() => {
    if (!container || !lanes) return;
    const surfer = WaveSurfer.create({
      container,
      media: player.audio,
      peaks: lanes,
      duration: durationMs / 1000,
      splitChannels: buildLaneOptions(lanes.length),
      height: (ROW_HEIGHTS.lane * 2) / lanes.length,
      minPxPerSec: durationMs > INITIAL_VIEW_MS * 2 ? (container.clientWidth / INITIAL_VIEW_MS) * 1000 : 0,
      barWidth: 2,
      barGap: 1,
      barRadius: 1,
      barHeight: LANE_FILL_FRACTION,
      cursorWidth: 0,
      interact: false,
      hideScrollbar: true,
      autoCenter: false,
    });
    const waveform = createWaveformControls(surfer, player, durationMs);
    const updateView = () => setView(getViewport(surfer, durationMs));
    surfer.on("scroll", updateView);
    surfer.on("redraw", updateView);
    surfer.once("ready", () => waveform.centerOn(player.state.timeMs));
    setInstance({ surfer, waveform });
    return () => {
      setInstance(undefined);
      surfer.destroy();
    };
  }, [container, player, lanes, durationMs]);

  useEffect(() => {
    const surfer = instance?.surfer;
    if (theme && surfer?.getDecodedData()) surfer.setOptions({ splitChannels: buildLaneOptions(lanes?.length ?? 0) });
  }, [theme, instance, lanes]);

  return { waveform: instance?.waveform, view };
}

function buildLaneOptions(laneCount: number) {
  const colors = (laneCount === 1 ? ["muted"] : ["caller", "agent"]).map(resolveColor);
  return colors.map((color) => ({ waveColor: color, progressColor: color }));
}
