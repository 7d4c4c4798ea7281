"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { NuqsAdapter } from "nuqs/adapters/next/app";
import { Tooltip } from "radix-ui";
import { type CSSProperties, type ReactNode, useEffect, useState } from "react";
import { Toaster } from "sonner";
import { HttpError } from "@/components/ui/requests";

const TOAST_COLORS = {
  "--normal-bg": "var(--color-raised)",
  "--normal-text": "var(--color-ink)",
  "--normal-border": "var(--color-line-strong)",
  fontFamily: "inherit",
} as CSSProperties;

function createQueryClient() {
  // The server is often on localhost, so the browser's offline status does not indicate whether it is reachable.
  const networkMode = "always";
  const shouldRetry = (failureCount: number, error: Error) => !(error instanceof HttpError) && failureCount < 2;
  return new QueryClient({
    defaultOptions: { queries: { networkMode, retry: shouldRetry }, mutations: { networkMode } },
  });
}

export function Providers({ children }: { children: ReactNode }) {
  const [queryClient] = useState(createQueryClient);
  // Signals to browser tests and benchmarks that the page is hydrated.
  useEffect(() => document.documentElement.setAttribute("data-live", ""), []);
  return (
    <QueryClientProvider client={queryClient}>
      <NuqsAdapter>
        <Tooltip.Provider delayDuration={350} disableHoverableContent>
          {children}
        </Tooltip.Provider>
      </NuqsAdapter>
      <Toaster position="bottom-center" style={TOAST_COLORS} toastOptions={{ descriptionClassName: "text-muted!" }} />
    </QueryClientProvider>
  );
}
