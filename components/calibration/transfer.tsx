"use client";

import { useMutation } from "@tanstack/react-query";
import { Download, Upload } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { createSubmitHandler, Field } from "@/components/ui/form";
import { Menu, MenuItem } from "@/components/ui/menu";
import { Notice } from "@/components/ui/notice";

const FORMATS = { csv: "CSV", jsonl: "JSON Lines", zip: "Both, with clips (zip)" };

export function LabelExportMenu({ url, label = "Export" }: { url: string; label?: string }) {
  return (
    <Menu trigger={<Button icon={Download}>{label}</Button>}>
      {Object.entries(FORMATS).map(([format, name]) => (
        <MenuItem key={format} onSelect={() => location.assign(`${url}?format=${format}`)}>
          {name}
        </MenuItem>
      ))}
    </Menu>
  );
}

interface LabelImportButtonProps<Outcome> {
  title: string;
  description: string;
  columns: string;
  /** Sends the file, given the form's other fields. */
  upload: (file: File, field: (name: string) => string) => Promise<Outcome>;
  onImported: (outcome: Outcome) => void;
  children?: ReactNode;
}

export function LabelImportButton<Outcome>({
  title,
  description,
  columns,
  upload,
  onImported,
  children,
}: LabelImportButtonProps<Outcome>) {
  const router = useRouter();
  const [open, setOpen] = useState(false);
  const [file, setFile] = useState<File>();
  const send = useMutation({
    mutationFn: (input: { file: File; field: (name: string) => string }) => upload(input.file, input.field),
    onSuccess(outcome) {
      close();
      router.refresh();
      onImported(outcome);
    },
  });
  function close() {
    setOpen(false);
    setFile(undefined);
    send.reset();
  }
  return (
    <>
      <Button icon={Upload} onClick={() => setOpen(true)}>
        {title}
      </Button>
      {open && (
        <Dialog title={title} description={description} onClose={close}>
          <form className="contents" onSubmit={createSubmitHandler((field) => file && send.mutate({ file, field }))}>
            {children}
            <Field label="CSV or JSON Lines file" hint={`Columns: ${columns}`}>
              <input
                type="file"
                required
                // A file that was corrected and chosen again must be read again.
                onClick={({ currentTarget }) => {
                  currentTarget.value = "";
                }}
                onChange={({ target }) => setFile(target.files?.[0])}
                className="file:mr-3 file:h-8 file:rounded-md file:border file:border-line-strong file:bg-raised file:px-3 file:font-medium"
              />
            </Field>
            {send.error && <Notice tone="bad">Nothing was imported. {send.error.message}</Notice>}
            <DialogButtons onCancel={close}>
              <Button type="submit" variant="primary" busy={send.isPending}>
                Import
              </Button>
            </DialogButtons>
          </form>
        </Dialog>
      )}
    </>
  );
}
