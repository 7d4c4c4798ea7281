import { createContext, useContext, useSyncExternalStore } from "react";
import type { Uploader } from "./uploader";

export const UploaderContext = createContext<Uploader | null>(null);

export function useUploader(): Uploader {
  const uploader = useContext(UploaderContext);
  if (!uploader) throw new Error("useUploader was called outside an UploadProvider.");
  return uploader;
}

/** Returns the uploader, and re-renders the component whenever its state changes. */
export function useUploaderState(): Uploader {
  const uploader = useUploader();
  useSyncExternalStore(
    uploader.subscribe,
    () => uploader.version,
    () => 0,
  );
  return uploader;
}
