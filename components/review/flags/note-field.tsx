"use client";

import { useEffect, useEffectEvent, useState } from "react";
import { Textarea } from "@/components/ui/form";

const AUTOSAVE_DELAY_MS = 1200;

interface NoteFieldProps {
  label: string;
  saved: string;
  onSave: (text: string) => void;
  id: string;
  maxLength: number;
}

/** An autosaving text field. Calls `onSave` after `AUTOSAVE_DELAY_MS` without typing, on blur and on unmount. */
export function NoteField({ label, saved, onSave, ...field }: NoteFieldProps) {
  const [draft, setDraft] = useState<string>();
  const [sent, setSent] = useState<string>();
  function flush() {
    if (draft === undefined || draft === (sent ?? saved)) return;
    setSent(draft);
    onSave(draft);
  }
  const flushLatest = useEffectEvent(flush);

  useEffect(() => {
    if (draft === undefined) return;
    const timer = setTimeout(() => flushLatest(), AUTOSAVE_DELAY_MS);
    return () => clearTimeout(timer);
  }, [draft]);
  useEffect(() => () => flushLatest(), []);

  return (
    <Textarea
      {...field}
      aria-label={label}
      placeholder={label}
      rows={1}
      className="field-sizing-content block max-h-32 resize-none"
      value={draft ?? saved}
      onChange={(event) => setDraft(event.target.value)}
      onBlur={() => {
        flush();
        setDraft(undefined);
        setSent(undefined);
      }}
      onKeyDown={(event) => {
        if (event.key !== "Escape" && (event.key !== "Enter" || event.shiftKey)) return;
        event.preventDefault();
        event.currentTarget.blur();
      }}
    />
  );
}
