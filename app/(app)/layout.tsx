import type { ReactNode } from "react";
import { UploadProvider } from "@/components/ingestion/upload/upload-provider";
import { LabelOutboxProvider } from "@/components/review/flags/label-outbox";
import { Sidebar } from "@/components/shell/sidebar";
import { UserProvider } from "@/components/ui/user";
import { requireUser } from "@/lib/server/auth/guard-page";

export default async function AppLayout({ children }: { children: ReactNode }) {
  return (
    <UserProvider user={await requireUser()}>
      <div className="flex h-dvh">
        <Sidebar />
        <main className="relative flex min-w-0 flex-1 flex-col overflow-hidden border-l bg-surface">
          <LabelOutboxProvider>
            <UploadProvider>{children}</UploadProvider>
          </LabelOutboxProvider>
        </main>
      </div>
    </UserProvider>
  );
}
