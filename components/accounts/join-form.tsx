"use client";

import { createSubmitHandler, Field, Input } from "@/components/ui/form";
import { useAction } from "@/components/ui/requests";
import { joinAction } from "@/lib/features/accounts/actions";
import type { Role } from "@/lib/server/auth/roles";
import { AuthForm } from "./auth-form";

interface JoinFormProps {
  token: string;
  role: Role;
  /** Set if the link resets this user's password. */
  user: { name: string; email: string } | null;
}

export function JoinForm({ token, role, user }: JoinFormProps) {
  const join = useAction(joinAction, { refresh: false, onError: () => {} });
  return (
    <AuthForm
      title={user ? "Set a new password" : `Create your ${role} account`}
      description={user ? undefined : "It exists only on this server."}
      submitLabel={user ? "Set password" : "Create account"}
      request={join}
      onSubmit={createSubmitHandler((getField) =>
        join.mutate({
          token,
          name: user?.name ?? getField("name"),
          email: getField("email"),
          password: getField("password"),
        }),
      )}
    >
      {!user && (
        <Field label="Name">
          <Input name="name" autoComplete="name" required autoFocus />
        </Field>
      )}
      <Field label="Email">
        <Input
          name="email"
          type="email"
          autoComplete="username"
          required
          readOnly={!!user}
          defaultValue={user?.email}
        />
      </Field>
      <Field label="Password" hint="At least 8 characters.">
        <Input name="password" type="password" autoComplete="new-password" minLength={8} required />
      </Field>
    </AuthForm>
  );
}
