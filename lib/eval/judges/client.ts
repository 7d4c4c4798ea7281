import { createHash } from "node:crypto";
import pLimit from "p-limit";
import type { z } from "zod";
import { describeProviderFailure, MALFORMED_REPLY_MESSAGE } from "@/lib/providers/failure";
import type { ModelRequest, ProviderModel } from "@/lib/providers/model";
import { computeTokenCostUsd, findPrice, type TokenCounts } from "@/lib/providers/prices";
import { MAX_CONCURRENT_REQUESTS, REQUEST_TIMEOUT_MS } from "./parameters";
import { type AskJudge, buildModelRequest, computeTokenCeiling, type JudgeQuestion, NotJudgedError } from "./question";
import type { CachedAnswer, JudgeServices } from "./services";
import type { JudgeUsage } from "./types";

const NO_TOKENS: TokenCounts = { text_in: 0, audio_in: 0, out: 0 };

function computeCacheKey(version: string, { instruction, schema, parts }: ModelRequest): string {
  const hash = createHash("sha256").update(JSON.stringify([version, instruction, schema]));
  for (const part of parts) hash.update("text" in part ? JSON.stringify(part.text) : part.wav);
  return hash.digest("hex");
}

export function parseAnswer<Answer>(text: string, schema: z.ZodType<Answer>): Answer {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    throw new NotJudgedError("failed", MALFORMED_REPLY_MESSAGE);
  }
}

/** Sends one call's requests to the models, through the cache and the budget, and sums their usage. */
export class JudgeClient {
  private readonly charges: Omit<CachedAnswer, "answer">[] = [];
  private readonly limit = pLimit(MAX_CONCURRENT_REQUESTS);
  /**
   * After a request to a model fails, the call's queued requests to that model fail immediately with the same error.
   */
  private readonly outages = new Map<ProviderModel, NotJudgedError>();

  constructor(private readonly services: JudgeServices) {}

  bindModel(model: ProviderModel): AskJudge {
    return (question) => this.limit(() => this.ask(model, question));
  }

  getUsage(): JudgeUsage {
    const sumCharges = (getAmount: (charge: Omit<CachedAnswer, "answer">) => number) =>
      this.charges.reduce((sum, charge) => sum + getAmount(charge), 0);
    const isPriced = this.charges.every(({ cost_usd }) => cost_usd !== null);
    return {
      input_tokens: sumCharges(({ tokens }) => tokens.text_in + tokens.audio_in),
      output_tokens: sumCharges(({ tokens }) => tokens.out),
      // Rounded, so that the floating-point sum does not depend on the order of the replies.
      cost_usd: isPriced ? Number(sumCharges(({ cost_usd }) => cost_usd ?? 0).toFixed(8)) : null,
    };
  }

  private async ask<Answer>(model: ProviderModel, question: JudgeQuestion<Answer>) {
    const request = buildModelRequest(question);
    const version = `${question.prompt}/${model.name}`;
    const key = computeCacheKey(version, request);
    const cached = this.services.cache.get(key);
    if (cached) {
      this.charges.push(cached);
      return { answer: question.answer.parse(cached.answer), version };
    }
    const { text, ...charge } = await this.sendRequest(model, question, request);
    const answer = parseAnswer(text, question.answer);
    this.services.cache.set(key, { answer, ...charge });
    return { answer, version };
  }

  private async sendRequest(model: ProviderModel, { judge }: JudgeQuestion<unknown>, request: ModelRequest) {
    const { signal: stopSignal = new AbortController().signal, timeoutMs = REQUEST_TIMEOUT_MS } = this.services;
    stopSignal.throwIfAborted();
    const outage = this.outages.get(model);
    if (outage) throw outage;

    const price = findPrice(model.name, this.services.prices);
    const computeCostUsd = (tokens: TokenCounts) => (price ? computeTokenCostUsd(tokens, price) : null);
    const ceiling = computeTokenCeiling(request);
    const settle = this.services.budget.reserve({ judge, model: model.name, ceilingUsd: computeCostUsd(ceiling) ?? 0 });
    if (!settle) throw new NotJudgedError("budget", "The judges' budget is used up for now.");

    const timeout = AbortSignal.timeout(timeoutMs);
    const reply = await model.ask(request, AbortSignal.any([timeout, stopSignal])).catch((error: unknown) => {
      const { reason, maybeBilled } = describeProviderFailure(error, timeout.aborted || stopSignal.aborted);
      settle(NO_TOKENS, maybeBilled ? (computeCostUsd(ceiling) ?? 0) : 0);
      const failure = new NotJudgedError("failed", reason);
      this.outages.set(model, failure);
      throw failure;
    });

    // With no usage reported, the cost is unknown, so the budget is charged the ceiling.
    const charge = { tokens: reply.tokens ?? NO_TOKENS, cost_usd: reply.tokens && computeCostUsd(reply.tokens) };
    settle(charge.tokens, computeCostUsd(reply.tokens ?? ceiling) ?? 0);
    this.charges.push(charge);
    if ("unusable" in reply) throw new NotJudgedError("failed", reply.unusable);
    return { text: reply.text, ...charge };
  }
}
