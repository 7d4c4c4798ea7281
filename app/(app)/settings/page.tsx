import { redirect } from "next/navigation";
import { requireUser } from "@/lib/server/auth/guard-page";

export default async function SettingsPage() {
  await requireUser("manager");
  redirect("/settings/thresholds");
}
