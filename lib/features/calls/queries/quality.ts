import { and, desc, eq, isNotNull, ne } from "drizzle-orm";
import type { QualityScores } from "@/lib/eval/quality/types";
import type { Speaker } from "@/lib/eval/span";
import { getDatabase } from "@/lib/server/db/client";
import { type Call, calls } from "@/lib/server/db/schema/calls";

const MAX_COMPARED_CALLS = 500;
const MIN_COMPARED_CALLS = 5;

/** For each DNSMOS score of `call`, computes the fraction of recent calls of the same origin that scored lower. */
export function computeQualityRanks(call: Call) {
  const otherCalls = getDatabase()
    .select({ quality: calls.quality })
    .from(calls)
    .where(and(eq(calls.origin, call.origin), ne(calls.id, call.id), isNotNull(calls.quality)))
    .orderBy(desc(calls.startedAt))
    .limit(MAX_COMPARED_CALLS)
    .all();

  function computeSpeakerRanks(speaker: Speaker): QualityScores | null {
    const scores = call.quality?.[speaker];
    const otherScores = otherCalls.flatMap(({ quality }) => quality?.[speaker] ?? []);
    if (!scores || otherScores.length < MIN_COMPARED_CALLS) return null;
    const computeRank = (scale: keyof QualityScores) =>
      otherScores.filter((other) => other[scale] < scores[scale]).length / otherScores.length;
    return { sig: computeRank("sig"), bak: computeRank("bak"), ovrl: computeRank("ovrl") };
  }
  return { compared: otherCalls.length, caller: computeSpeakerRanks("caller"), agent: computeSpeakerRanks("agent") };
}

export type QualityRanks = ReturnType<typeof computeQualityRanks>;
