import { connection } from "next/server";
import { SignInForm } from "@/components/accounts/sign-in-form";
import { hasUsers } from "@/lib/features/accounts/queries";

export const metadata = { title: "Sign in" };

export default async function SignInPage() {
  await connection();
  if (hasUsers()) return <SignInForm />;
  return (
    <>
      <h1 className="font-semibold text-lg tracking-tight">Create the first admin</h1>
      <p className="mt-1 text-muted">
        Open the one-time link that Hearsay printed in the terminal when it started. Restarting prints a new one.
      </p>
    </>
  );
}
