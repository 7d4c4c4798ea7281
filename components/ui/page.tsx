import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";

interface PageHeaderProps {
  title: ReactNode;
  parent?: { label: string; href: string };
  actions?: ReactNode;
  /** Shown beside the title. */
  children?: ReactNode;
}

export function PageHeader({ title, parent, actions, children }: PageHeaderProps) {
  return (
    <header className="flex h-12 shrink-0 items-center gap-2 border-b px-4">
      {parent && (
        <>
          <Link href={parent.href} className="shrink-0 text-muted hover:text-ink">
            {parent.label}
          </Link>
          <ChevronRight size={14} className="-mx-1 shrink-0 text-muted" />
        </>
      )}
      <h1 className="max-w-[40%] shrink-0 truncate font-semibold text-[14px]">{title}</h1>
      <div className="flex min-w-0 flex-1 items-center gap-2">{children}</div>
      {actions && <div className="flex shrink-0 items-center gap-2">{actions}</div>}
    </header>
  );
}

/** The row of filters under a page's header. */
export function Toolbar({ children }: { children: ReactNode }) {
  return <div className="flex min-h-12 shrink-0 flex-wrap items-center gap-2 border-b px-4 py-1.5">{children}</div>;
}

/** The part of a page that scrolls. `narrow` is for forms. */
export function PageBody({ narrow, children }: { narrow?: boolean; children: ReactNode }) {
  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto">
      <div className={clsx("mx-auto flex min-h-full flex-col gap-8 p-6", narrow ? "max-w-3xl" : "max-w-7xl")}>
        {children}
      </div>
    </div>
  );
}

interface SectionProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Section({ title, description, actions, children }: SectionProps) {
  return (
    <section aria-label={title} className="flex flex-col gap-3">
      <div className="flex items-start gap-4">
        <div className="min-w-0 flex-1">
          <h2 className="font-semibold text-[14px]">{title}</h2>
          {description && <p className="mt-0.5 text-muted">{description}</p>}
        </div>
        {actions && <div className="flex shrink-0 items-center gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

/** A bordered box. With `flush`, a table or list inside it runs to its edges. */
export function Card({ flush, className, children }: { flush?: boolean; className?: string; children: ReactNode }) {
  const inner = flush ? "overflow-clip [&_tbody_tr:last-child_td]:border-b-0" : "p-4";
  return <div className={clsx("rounded-lg border bg-surface", inner, className)}>{children}</div>;
}
