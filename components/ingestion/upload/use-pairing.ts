import { useQuery } from "@tanstack/react-query";
import pLimit from "p-limit";
import { useMemo } from "react";
import { getFileKind } from "@/lib/importers/file-kinds";
import { hasRecording, listCallFiles, pairFiles } from "@/lib/importers/pairing/pair-files";
import { isUploadFinished, type UploadFile } from "./draft";

const PROBE_CONCURRENCY = 4;
const PROBE_TIMEOUT_MS = 3000;

/** Pairs `files` by name at once, by content when every text file has been read, and by duration if still ambiguous. */
export function usePairing(files: UploadFile[]) {
  const texts = useMemo(() => files.filter(({ path }) => getFileKind(path) === "log"), [files]);
  const areTextsRead = texts.every(isUploadFinished);
  // Upload progress renders many times a second, so summaries are used only once they are complete.
  const contentPairing = useMemo(
    () => pairFiles(files, (file) => (areTextsRead ? file.received : undefined)),
    [files, areTextsRead],
  );

  const needsDurations = areTextsRead && contentPairing.candidates.size > 0;
  const recordings = needsDurations
    ? contentPairing.calls.flatMap((call) => (call.log ? [] : (call.audio ?? call.callerAudio ?? [])))
    : [];
  const { data: durations, isLoading } = useQuery({
    queryKey: ["upload-durations", recordings.map(({ path, bytes }) => [path, bytes])],
    queryFn: async () =>
      new Map(
        await pLimit(PROBE_CONCURRENCY).map(
          recordings,
          async ({ path, blob }) => [path, await probeDurationMs(blob)] as const,
        ),
      ),
    enabled: needsDurations,
    staleTime: Infinity,
    gcTime: 0,
  });
  const pairing = useMemo(
    () =>
      durations
        ? pairFiles(files, ({ path, received }) =>
            durations.has(path) ? { durationMs: durations.get(path) } : received,
          )
        : contentPairing,
    [files, durations, contentPairing],
  );

  // Where names pair every text file, a large batch can be confirmed before its logs have been read.
  const pairedFiles = useMemo(() => new Set(pairing.calls.filter(hasRecording).flatMap(listCallFiles)), [pairing]);
  return { pairing, isPending: isLoading || (!areTextsRead && texts.some((text) => !pairedFiles.has(text))) };
}

/** Undefined for a format that the browser cannot play, and for a file inside a zip. */
function probeDurationMs(blob: Blob | undefined): Promise<number | undefined> {
  if (!blob) return Promise.resolve(undefined);
  const url = URL.createObjectURL(blob);
  const audio = Object.assign(new Audio(), { preload: "metadata", src: url });
  return new Promise<number | undefined>((resolve) => {
    audio.onloadedmetadata = () => resolve(Number.isFinite(audio.duration) ? audio.duration * 1000 : undefined);
    audio.onerror = () => resolve(undefined);
    setTimeout(() => resolve(undefined), PROBE_TIMEOUT_MS);
  }).finally(() => {
    // Browsers limit the number of media elements that hold a source.
    audio.removeAttribute("src");
    audio.load();
    URL.revokeObjectURL(url);
  });
}
