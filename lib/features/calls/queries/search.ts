import { type SQL, sql } from "drizzle-orm";
import type { TimelineEvent } from "@/lib/eval/timeline/types";
import { getDatabase } from "@/lib/server/db/client";

// call_search is an FTS5 table, which drizzle cannot describe; its migration is written by hand.

/** Delimits a match in a snippet. This control character is stripped from indexed text. */
const MATCH_DELIMITER = "\u0001";

function getSearchableText(event: TimelineEvent): string[] {
  if (event.src === "agent_text") return [event.generated];
  if (event.src === "tool") return [event.name];
  return event.src === "vad" || event.src === "flag" ? [] : [event.text];
}

export function indexCall(callId: number, name: string, events: TimelineEvent[]): void {
  const text = [...new Set(events.flatMap(getSearchableText))].join("\n").replaceAll(MATCH_DELIMITER, "");
  getDatabase().run(sql`insert or replace into call_search(rowid, name, text) values (${callId}, ${name}, ${text})`);
}

/** Requires every word or "quoted phrase" in `query`, the last as a prefix. FTS5 operators in `query` are escaped. */
function buildMatchExpression(query: string): string {
  const terms = [...query.matchAll(/"([^"]+)"|([^\s"]+)/g)].map(([, phrase, word]) => phrase ?? word ?? "");
  const searchableTerms = terms
    .map((term) => term.replaceAll(/\p{Cc}/gu, " "))
    .filter((term) => /[\p{L}\p{N}]/u.test(term));
  const isPrefixQuery = /[\p{L}\p{N}]{2}$/u.test(query);
  return searchableTerms.length === 0
    ? '""'
    : `${searchableTerms.map((term) => `"${term}"`).join(" ")}${isPrefixQuery ? "*" : ""}`;
}

export function buildSearchSubquery(query: string): SQL {
  return sql`(select rowid from call_search where call_search match ${buildMatchExpression(query)})`;
}

/** Maps each call id to the text around its best match, split so that the parts at odd indices are the matches. */
export function findSearchSnippets(callIds: number[], query: string): Map<number, string[]> {
  if (callIds.length === 0) return new Map();
  // The unary plus disables the rowid constraint, with which FTS5 would repeat the search for each id.
  const rows = getDatabase().all<{ id: number; snippet: string }>(sql`
    select rowid as id, snippet(call_search, 1, ${MATCH_DELIMITER}, ${MATCH_DELIMITER}, '…', 12) as snippet from call_search
    where call_search match ${buildMatchExpression(query)} and +rowid in ${callIds}`);
  return new Map(rows.map(({ id, snippet }) => [id, snippet.split(MATCH_DELIMITER)]));
}
