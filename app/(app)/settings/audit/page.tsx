import { createLoader, type SearchParams } from "nuqs/server";
import { AuditScreen } from "@/components/accounts/audit-screen";
import { AUDIT_PAGE_SIZE, auditParams } from "@/lib/server/auth/audit-params";
import { requireUser } from "@/lib/server/auth/guard-page";
import { listAuditEntries } from "@/lib/server/auth/queries";

export const metadata = { title: "Audit log" };

const readQuery = createLoader(auditParams);

export default async function AuditPage({ searchParams }: { searchParams: Promise<SearchParams> }) {
  await requireUser("admin");
  const query = await readQuery(searchParams);
  return <AuditScreen {...listAuditEntries(query, AUDIT_PAGE_SIZE, (query.page - 1) * AUDIT_PAGE_SIZE)} />;
}
