import { listUsers } from "@/lib/features/accounts/queries";
import { defineUserRoute } from "@/lib/server/auth/guard-route";

export const GET = defineUserRoute("reviewer", () =>
  listUsers().flatMap(({ id, name, active }) => (active ? [{ value: id, label: name }] : [])),
);
