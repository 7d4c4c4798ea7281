"use client";

import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { UploadTray } from "./upload-tray";
import { Uploader } from "./uploader";
import { UploaderContext } from "./use-uploader";

/** Mounted in the layout, so that uploads continue across navigation. */
export function UploadProvider({ children }: { children: ReactNode }) {
  const queryClient = useQueryClient();
  const [uploader] = useState(
    () => new Uploader(() => void queryClient.invalidateQueries({ queryKey: ["calls"] }, { cancelRefetch: false })),
  );

  useEffect(() => {
    const warnBeforeUnload = (event: BeforeUnloadEvent) =>
      uploader.confirmedCalls.some(({ outcome }) => !outcome) && event.preventDefault();
    window.addEventListener("beforeunload", warnBeforeUnload);
    return () => window.removeEventListener("beforeunload", warnBeforeUnload);
  }, [uploader]);

  return (
    <UploaderContext value={uploader}>
      {children}
      <UploadTray />
    </UploaderContext>
  );
}
