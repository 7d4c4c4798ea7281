import { type SyntheticEvent, useState } from "react";
import type { ActionResult } from "@/lib/server/auth/guard-action";
import { useAction } from "./requests";

/** Holds a form's unsaved state. `action` saves it and returns the stored value. */
export function useDraft<Value>(
  initial: Value,
  action: (value: Value) => Promise<ActionResult<Value>>,
  success: string,
) {
  const [saved, setSaved] = useState(initial);
  const [draft, setDraft] = useState(initial);
  const save = useAction(action, {
    success,
    onSuccess(stored) {
      setSaved(stored);
      setDraft(stored);
    },
    // No toast: the save bar shows the error until the form is saved or discarded.
    onError: () => {},
  });
  return {
    draft,
    change: (changes: Partial<Value>) => setDraft((current) => ({ ...current, ...changes })),
    onSubmit(event: SyntheticEvent) {
      event.preventDefault();
      save.mutate(draft);
    },
    saveBar: {
      changed: JSON.stringify(draft) !== JSON.stringify(saved),
      busy: save.isPending,
      error: save.error,
      onDiscard() {
        setDraft(saved);
        save.reset();
      },
    },
  };
}
