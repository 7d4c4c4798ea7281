"use client";

import { createSubmitHandler, Field, Input } from "@/components/ui/form";
import { useAction } from "@/components/ui/requests";
import { signInAction } from "@/lib/features/accounts/actions";
import { AuthForm } from "./auth-form";

/** Navigates to the `next` URL parameter if it has the same origin, otherwise to /calls. */
function redirectToNextPage(): void {
  const next = URL.parse(new URLSearchParams(location.search).get("next") ?? "/calls", location.origin);
  location.assign(next?.origin === location.origin ? next : "/calls");
}

export function SignInForm() {
  const signIn = useAction(signInAction, { refresh: false, onError: () => {}, onSuccess: redirectToNextPage });
  return (
    <AuthForm
      title="Sign in"
      submitLabel="Sign in"
      request={signIn}
      onSubmit={createSubmitHandler((getField) =>
        signIn.mutate({ email: getField("email"), password: getField("password") }),
      )}
    >
      <Field label="Email">
        <Input name="email" type="email" autoComplete="username" required autoFocus />
      </Field>
      <Field label="Password" hint="Forgotten it? An admin can give you a link to set a new one.">
        <Input name="password" type="password" autoComplete="current-password" required />
      </Field>
    </AuthForm>
  );
}
