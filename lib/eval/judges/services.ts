import type { ProviderModel } from "@/lib/providers/model";
import type { Price, TokenCounts } from "@/lib/providers/prices";
import type { Report } from "../report";
import type { Span, Speaker } from "../span";
import type { JudgeName, ReferenceClip } from "./types";

export interface Pcm {
  samples: Int16Array;
  sampleRate: number;
}

/** Reads `span` of the agent's channel only, since a provider would downmix both channels. */
export type ReadClip = (span: Span) => Promise<Pcm>;

export interface CachedAnswer {
  answer: unknown;
  tokens: TokenCounts;
  cost_usd: number | null;
}

export interface AnswerCache {
  get(key: string): CachedAnswer | undefined;
  set(key: string, answer: CachedAnswer): void;
}

type SettleReservation = (tokens: TokenCounts, costUsd: number) => void;

export interface JudgeBudget {
  /** Atomically reserves `ceilingUsd`, the request's maximum cost. Returns null if that would exceed the limit. */
  reserve(request: { judge: JudgeName; model: string; ceilingUsd: number }): SettleReservation | null;
}

export type CallTurns = { turns: (Span & { ch: Speaker })[]; duration_ms: number };

/** A call that references can be cut from. */
export interface ReferenceSource extends Pick<ReferenceClip, "origin" | "call_id"> {
  report: CallTurns & Pick<Report, "events" | "flags">;
  tags: Record<string, string>;
  /** The span that a reviewer marked. If absent, any unflagged speech is a candidate. */
  marked?: Span;
  readClip: ReadClip;
}

export interface JudgeModels {
  text: ProviderModel | null;
  audio: ProviderModel | null;
}

export interface JudgeServices {
  models: JudgeModels;
  prices: Price[];
  cache: AnswerCache;
  budget: JudgeBudget;
  references(): ReferenceSource[];
  /** Tells a user who has no reference how to pick one. */
  referenceHint: string;
  timeoutMs?: number;
  /** Once this aborts, nothing more is sent. */
  signal?: AbortSignal;
}

export function createMemoryCache(): AnswerCache {
  return new Map();
}

export function createMemoryBudget(limitUsd: number): JudgeBudget {
  let committedUsd = 0;
  return {
    reserve({ ceilingUsd }) {
      if (committedUsd + ceilingUsd > limitUsd) return null;
      committedUsd += ceilingUsd;
      return (_tokens, costUsd) => {
        committedUsd += costUsd - ceilingUsd;
      };
    },
  };
}
