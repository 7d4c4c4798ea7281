import { CircleAlert, LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button";

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, action, children }: EmptyStateProps) {
  return (
    <div className="m-auto flex max-w-lg flex-col items-center gap-2 p-8 text-center">
      <span className="mb-1 grid size-10 place-items-center rounded-xl border bg-canvas text-muted">
        <Icon size={18} />
      </span>
      <h2 className="font-semibold text-[15px]">{title}</h2>
      {children && <div className="text-balance text-muted">{children}</div>}
      {action && <div className="mt-3 flex gap-2">{action}</div>}
    </div>
  );
}

export function ErrorState({ message, onRetry }: { message: string; onRetry: () => void }) {
  return (
    <EmptyState
      icon={CircleAlert}
      title="This could not be loaded"
      action={<Button onClick={onRetry}>Try again</Button>}
    >
      {message}
    </EmptyState>
  );
}

export function LoadingState({ label = "Loading" }: { label?: string }) {
  return (
    <div role="status" className="m-auto flex items-center justify-center gap-2 p-8 text-muted">
      <LoaderCircle size={15} className="animate-spin" />
      {label}…
    </div>
  );
}
