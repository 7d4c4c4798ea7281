import {
  type inferParserType,
  parseAsInteger,
  parseAsNativeArrayOf,
  parseAsString,
  parseAsStringLiteral,
} from "nuqs/server";
import { CALL_ORIGINS, CALL_STATUSES } from "@/lib/eval/call-types";
import { FLAG_KIND_NAMES } from "@/lib/eval/flags";

export const REVIEW_STATES = ["open", "reviewed", "clean", "unconfirmed-roles"] as const;

/** The URL parameters that filter calls. */
export const callFilterParams = {
  q: parseAsString,
  status: parseAsStringLiteral(CALL_STATUSES),
  /** Calls with a flag of this kind. */
  kind: parseAsStringLiteral(FLAG_KIND_NAMES),
  review: parseAsStringLiteral(REVIEW_STATES),
  /** Each is `key:value`. Values of one key are combined with OR, and different keys with AND. */
  tag: parseAsNativeArrayOf(parseAsString),
  origin: parseAsNativeArrayOf(parseAsStringLiteral(CALL_ORIGINS)),
  /** Epoch milliseconds, from inclusive to exclusive. */
  from: parseAsInteger,
  to: parseAsInteger,
};

export type CallFilter = Partial<inferParserType<typeof callFilterParams>>;

export const CALL_SORTS = ["time", "name", "status", "length", "flags", "p50", "p95"] as const;

export type CallSort = (typeof CALL_SORTS)[number];

export const callListParams = {
  ...callFilterParams,
  sort: parseAsStringLiteral(CALL_SORTS).withDefault("time"),
  order: parseAsStringLiteral(["asc", "desc"]).withDefault("desc"),
  page: parseAsInteger.withDefault(1),
};

export type CallListQuery = inferParserType<typeof callListParams>;

export const CALLS_PER_PAGE = 50;
