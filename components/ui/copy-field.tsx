"use client";

import { Copy } from "lucide-react";
import { toast } from "sonner";
import { Button } from "./button";
import { Input } from "./form";

export async function copyText(text: string, contentName: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast.success(`${contentName} copied`);
  } catch {
    toast.error("The browser would not copy it. Select it and copy by hand.", { description: text });
  }
}

export function CopyField({ label, value }: { label: string; value: string }) {
  return (
    <div className="flex gap-2">
      <Input
        readOnly
        aria-label={label}
        value={value}
        onFocus={(event) => event.target.select()}
        className="flex-1 font-mono text-xs"
      />
      <Button icon={Copy} onClick={() => copyText(value, label)}>
        Copy
      </Button>
    </div>
  );
}
