"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { Button } from "./button";

interface DialogProps {
  title: string;
  description?: ReactNode;
  wide?: boolean;
  onClose: () => void;
  children?: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, description, wide, onClose, children }: DialogProps) {
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 bg-[#000]/40" />
        <Radix.Content
          {...(description ? {} : { "aria-describedby": undefined })}
          className={clsx(
            "fixed top-[10vh] left-1/2 z-40 flex max-h-[82vh] w-[92vw] -translate-x-1/2 flex-col gap-4 overflow-y-auto rounded-xl border bg-surface p-5 shadow-2xl outline-none",
            wide ? "max-w-3xl" : "max-w-md",
          )}
        >
          <div className="pr-6">
            <Radix.Title className="font-semibold text-[15px]">{title}</Radix.Title>
            {description && <Radix.Description className="mt-1 text-muted">{description}</Radix.Description>}
          </div>
          {children}
          <Radix.Close aria-label="Close" className="absolute top-4 right-4 rounded p-1 text-muted hover:bg-hover">
            <X size={15} />
          </Radix.Close>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** Cancel, then the dialog's own buttons. */
export function DialogButtons({ onCancel, children }: { onCancel: () => void; children: ReactNode }) {
  return (
    <div className="flex justify-end gap-2 pt-1">
      <Button onClick={onCancel}>Cancel</Button>
      {children}
    </div>
  );
}

type ConfirmDialogProps = Omit<DialogProps, "wide"> & { confirmLabel: string; busy?: boolean; onConfirm: () => void };

/** Asks for confirmation of an irreversible action. */
export function ConfirmDialog({ confirmLabel, busy, onConfirm, children, ...dialog }: ConfirmDialogProps) {
  return (
    <Dialog {...dialog}>
      {children}
      <DialogButtons onCancel={dialog.onClose}>
        <Button variant="danger" busy={busy} onClick={onConfirm}>
          {confirmLabel}
        </Button>
      </DialogButtons>
    </Dialog>
  );
}
