"use client";

import { ErrorState } from "@/components/ui/empty-state";

export default function PageError() {
  return <ErrorState message="The server's log has the details." onRetry={() => location.reload()} />;
}
