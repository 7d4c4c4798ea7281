"use client";

import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useState } from "react";

interface VirtualListProps<Item> {
  label: string;
  items: Item[];
  rowHeight: number;
  getKey: (item: Item) => string | number;
  children: (item: Item) => ReactNode;
}

/** Renders only the visible rows, so that progress updates for thousands of files stay fast. */
export function VirtualList<Item>({ label, items, rowHeight, getKey, children }: VirtualListProps<Item>) {
  const [scrollElement, setScrollElement] = useState<HTMLElement | null>(null);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scrollElement,
    estimateSize: () => rowHeight,
    overscan: 10,
    useFlushSync: false,
  });
  return (
    <section
      ref={setScrollElement}
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
      tabIndex={0}
      className="min-h-0 overflow-y-auto -outline-offset-2"
    >
      <ul className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const item = items[index];
          return (
            item && (
              <li
                key={getKey(item)}
                ref={virtualizer.measureElement}
                data-index={index}
                className={`absolute inset-x-0 ${index > 0 ? "border-t" : ""}`}
                style={{ top: start }}
              >
                {children(item)}
              </li>
            )
          );
        })}
      </ul>
    </section>
  );
}
