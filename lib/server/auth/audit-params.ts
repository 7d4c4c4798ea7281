import { parseAsInteger, parseAsStringLiteral } from "nuqs/server";

export const AUDITED_ACTS = ["listen", "export", "delete"] as const;

export const AUDIT_PAGE_SIZE = 50;

export const auditParams = {
  act: parseAsStringLiteral(AUDITED_ACTS),
  call: parseAsInteger,
  page: parseAsInteger.withDefault(1),
};
