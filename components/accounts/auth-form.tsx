"use client";

import type { ComponentProps, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";

interface AuthFormProps extends Pick<ComponentProps<"form">, "onSubmit"> {
  title: string;
  description?: string;
  submitLabel: string;
  request: { error: Error | null; isPending: boolean; isSuccess: boolean };
  children: ReactNode;
}

export function AuthForm({ title, description, submitLabel, request, onSubmit, children }: AuthFormProps) {
  return (
    // POST keeps the password out of the URL if the form is submitted before hydration.
    <form method="post" onSubmit={onSubmit} className="flex flex-col gap-4">
      <div>
        <h1 className="font-semibold text-lg tracking-tight">{title}</h1>
        {description && <p className="text-muted">{description}</p>}
      </div>
      {children}
      {request.error && <Notice tone="bad">{request.error.message}</Notice>}
      <Button type="submit" variant="primary" busy={request.isPending || request.isSuccess}>
        {submitLabel}
      </Button>
    </form>
  );
}
