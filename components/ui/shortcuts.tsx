"use client";

import { Keyboard } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { IconButton } from "./button";
import { Dialog } from "./dialog";
import { Kbd } from "./kbd";

export interface Shortcut {
  /** Values of KeyboardEvent.key, letters in lower case. The first is the one shown. */
  keys: string[];
  label: string;
  group: string;
  /** Whether holding the key repeats it. */
  repeats?: boolean;
  run: () => void;
}

const KEY_NAMES: Record<string, string> = {
  " ": "Space",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};

/**
 * Whether to leave the event alone: it has a modifier, it targets a text field, menu or dialog, or it is Enter on a
 * focused control.
 */
function shouldIgnoreKeyEvent({ target, key, ctrlKey, metaKey, altKey, defaultPrevented }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey || defaultPrevented || !(target instanceof Element)) return true;
  const ignoredSelector = "input, textarea, select, [role=dialog], [role=menu]";
  return target.closest(key === "Enter" ? `${ignoredSelector}, button, a, summary` : ignoredSelector) !== null;
}

/** Binds `shortcuts`, and renders the button that lists them. The `?` key also opens the list. */
export function Shortcuts({ shortcuts }: { shortcuts: Shortcut[] }) {
  const [open, setOpen] = useState(false);
  const allShortcuts: Shortcut[] = [
    ...shortcuts,
    { keys: ["?"], label: "Show these keys", group: "Help", run: () => setOpen(true) },
  ];

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const shortcut = allShortcuts.find(({ keys }) => keys.includes(key));
    if (!shortcut || shouldIgnoreKeyEvent(event)) return;
    event.preventDefault();
    if (!event.repeat || shortcut.repeats) shortcut.run();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);

  return (
    <>
      <IconButton icon={Keyboard} label="Keyboard shortcuts" keys="?" onClick={() => setOpen(true)} />
      {open && (
        <Dialog wide title="Keyboard shortcuts" onClose={() => setOpen(false)}>
          <div className="columns-2 gap-10">
            {[...new Set(allShortcuts.map(({ group }) => group))].map((group) => (
              <section key={group} className="mb-4 break-inside-avoid">
                <h3 className="mb-1 font-medium text-muted text-xs">{group}</h3>
                {allShortcuts
                  .filter((shortcut) => shortcut.group === group)
                  .map(({ label, keys: [key = ""] }) => (
                    <p key={label} className="flex h-7 items-center justify-between">
                      {label}
                      <Kbd>{KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key)}</Kbd>
                    </p>
                  ))}
              </section>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
