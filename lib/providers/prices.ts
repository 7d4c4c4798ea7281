import { z } from "zod";

const usdSchema = z.number("A price is a number of dollars.").min(0, "A price cannot be negative.").max(10_000);

/** US dollars for a million tokens. */
export const priceSchema = z.object({
  model: z.string().trim().min(1, "Name the model in each row of prices.").max(200),
  text_in: usdSchema,
  audio_in: usdSchema,
  out: usdSchema,
});

export type Price = z.infer<typeof priceSchema>;

/** Google's list prices for January 2027. */
export const DEFAULT_PRICES: Price[] = [
  { model: "gemini-3.8-flash", text_in: 1.5, audio_in: 1.5, out: 7.5 },
  { model: "gemini-3.5-flash-lite", text_in: 0.3, audio_in: 0.3, out: 2.5 },
];

export interface TokenCounts {
  text_in: number;
  audio_in: number;
  /** Thinking included. */
  out: number;
}

export function findPrice(model: string, prices: Price[]): Price | undefined {
  return prices.find((price) => price.model === model);
}

export function computeTokenCostUsd(tokens: TokenCounts, price: Price): number {
  return (tokens.text_in * price.text_in + tokens.audio_in * price.audio_in + tokens.out * price.out) / 1e6;
}

/** Formats to the cent, or to two significant digits below $0.10. */
export function formatUsd(usd: number): string {
  const digits = usd > 0 && usd < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return usd.toLocaleString("en-US", { style: "currency", currency: "USD", ...digits });
}
