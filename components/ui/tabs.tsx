"use client";

import clsx from "clsx";
import { Tabs as Radix } from "radix-ui";
import type { ReactNode } from "react";

interface TabsProps<Value> {
  label: string;
  value: Value;
  tabs: { value: Value; label: ReactNode; content: ReactNode }[];
  onChange: (value: Value) => void;
  /** Shown at the far end of the row of tabs. */
  aside?: ReactNode;
  className?: string;
}

export function Tabs<Value extends string>({ label, value, tabs, onChange, aside, className }: TabsProps<Value>) {
  return (
    <Radix.Root
      value={value}
      onValueChange={(next) => onChange(next as Value)}
      className={clsx("flex min-h-0 min-w-0 flex-col", className)}
    >
      <div className="flex h-9 shrink-0 items-center justify-between gap-4 border-b px-4">
        <Radix.List aria-label={label} className="flex h-full gap-4">
          {tabs.map((tab) => (
            <Radix.Trigger
              key={tab.value}
              value={tab.value}
              // Blur the tab after a click, so that the arrow keys continue to control playback.
              onClick={({ detail, currentTarget }) => detail > 0 && currentTarget.blur()}
              className="-mb-px flex items-center gap-1.5 border-transparent border-b-2 font-medium text-muted -outline-offset-2 hover:text-ink aria-selected:border-ink aria-selected:text-ink"
            >
              {tab.label}
            </Radix.Trigger>
          ))}
        </Radix.List>
        {aside}
      </div>
      {tabs.map((tab) => (
        <Radix.Content
          key={tab.value}
          value={tab.value}
          className="relative min-h-0 flex-1 flex-col overflow-y-auto -outline-offset-2 data-[state=active]:flex"
        >
          {tab.content}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
