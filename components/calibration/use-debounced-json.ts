import { useEffect, useState } from "react";

const DEBOUNCE_MS = 300;

/** `value` as JSON, debounced by `DEBOUNCE_MS`, so that an expensive request does not follow every keystroke. */
export function useDebouncedJson(value: unknown): { json: string; waiting: boolean } {
  const latest = JSON.stringify(value);
  const [json, setJson] = useState(latest);
  useEffect(() => {
    const timer = setTimeout(setJson, DEBOUNCE_MS, latest);
    return () => clearTimeout(timer);
  }, [latest]);
  return { json, waiting: json !== latest };
}
