import { z } from "zod";
import { parseInstant } from "@/lib/importers/times";

/** Epoch milliseconds once parsed. */
export const timestampSchema = z
  .union([z.string(), z.number()])
  // In a query, an unescaped "+" before the zone arrives as a space.
  .transform((value) => parseInstant(String(value).replace(/(T[\d:.]+) (\d\d:?\d\d)$/, "$1+$2")))
  .describe("A date and time such as 2027-01-15T08:00:00Z, or an epoch. With no zone it is UTC.");

export const isoTimeSchema = z.iso.datetime();

export const toIsoTime = (epochMs: number) => new Date(epochMs).toISOString();

export const binarySchema = z.string().meta({ format: "binary" });

export function defineRepeatableParameter<Item extends z.ZodType>(item: Item) {
  return z.preprocess((value) => [value].flat(), z.array(item)).optional();
}

export const pageSizeSchema = z.coerce.number().int().min(1).max(1000).default(100);
