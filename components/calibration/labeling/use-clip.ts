import { queryOptions, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { fetchOk } from "@/components/ui/requests";
import { WAV_HEADER_BYTES } from "@/lib/eval/audio/wav";

export type PairSide = "a" | "b";

export interface LabelingClip {
  audio: Blob;
  durationMs: number;
  /** For each channel, the loudest sample of each bar, from 0 to 1. */
  lanes: number[][];
}

export const WAVEFORM_BAR_COUNT = 220;

function parseClipWav(wav: ArrayBuffer): LabelingClip {
  const header = new DataView(wav);
  const [channels, sampleRate] = [header.getUint16(22, true), header.getUint32(24, true)];
  const samples = new Int16Array(wav, WAV_HEADER_BYTES);
  const frames = samples.length / channels;
  const computePeak = (channel: number, bar: number) => {
    let peak = 0;
    for (
      let frame = Math.floor((bar * frames) / WAVEFORM_BAR_COUNT);
      frame < ((bar + 1) * frames) / WAVEFORM_BAR_COUNT;
      frame++
    ) {
      peak = Math.max(peak, Math.abs(samples[frame * channels + channel] ?? 0));
    }
    return peak / 2 ** 15;
  };
  return {
    audio: new Blob([wav], { type: "audio/wav" }),
    durationMs: (frames * 1000) / sampleRate,
    lanes: Array.from({ length: channels }, (_, channel) =>
      Array.from({ length: WAVEFORM_BAR_COUNT }, (_, bar) => computePeak(channel, bar)),
    ),
  };
}

const buildClipQuery = (itemId: string, side: PairSide) =>
  queryOptions({
    queryKey: ["calibration", "clip", itemId, side],
    queryFn: async () =>
      parseClipWav(await (await fetchOk(`/api/calibration/clips/${itemId}?side=${side}`)).arrayBuffer()),
    staleTime: "static",
    structuralSharing: false,
    gcTime: 90_000,
  });

export function useLabelingClip(itemId: string, side: PairSide) {
  return useQuery(buildClipQuery(itemId, side));
}

/** Prefetches the clips of `itemIds`, so that each plays without delay. */
export function usePreloadedClips(itemIds: string[], sides: readonly PairSide[]): void {
  const queryClient = useQueryClient();
  const joinedIds = itemIds.join();
  useEffect(() => {
    for (const id of joinedIds.split(",").filter(Boolean)) {
      for (const side of sides) void queryClient.prefetchQuery(buildClipQuery(id, side));
    }
  }, [queryClient, joinedIds, sides]);
}
