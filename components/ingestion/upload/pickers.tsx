"use client";

import { FolderOpen, Upload } from "lucide-react";
import { type ComponentProps, type ReactNode, useRef } from "react";
import { useDropzone } from "react-dropzone";
import { Button } from "@/components/ui/button";
import { useUploader } from "./use-uploader";

/** Paths include their directories, which pairing uses. */
function withPaths(files: (File & { path?: string })[]) {
  return files.map((blob) => ({
    blob,
    path: (blob.path || blob.webkitRelativePath || blob.name).replace(/^\.?\//, ""),
  }));
}

export function FilePickerButton({
  selectsDirectory,
  children,
  ...buttonProps
}: ComponentProps<typeof Button> & { selectsDirectory?: boolean }) {
  const uploader = useUploader();
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon={selectsDirectory ? FolderOpen : Upload} onClick={() => input.current?.click()} {...buttonProps}>
        {children}
      </Button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        {...(selectsDirectory && { webkitdirectory: "" })}
        onChange={({ target }) => {
          uploader.add(withPaths([...(target.files ?? [])]));
          target.value = "";
        }}
      />
    </>
  );
}

/** Uploads the files and directories that are dropped on `children`. */
export function DropArea({ children }: { children: ReactNode }) {
  const uploader = useUploader();
  const { getRootProps, isDragActive } = useDropzone({
    noClick: true,
    noKeyboard: true,
    onDrop: (files) => uploader.add(withPaths(files)),
  });
  return (
    <div {...getRootProps({ className: "relative flex min-h-0 flex-1 flex-col" })}>
      {children}
      {isDragActive && (
        <div className="pointer-events-none absolute inset-2 z-50 grid place-items-center rounded-xl border-2 border-accent border-dashed bg-selected/90 font-medium text-[15px] text-accent">
          Drop recordings and their logs
        </div>
      )}
    </div>
  );
}
