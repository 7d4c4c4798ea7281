import type { z } from "zod";
import type { notMeasuredSchema } from "./schemas";

export const LAYERS = ["signal", "quality", "words", "judges"] as const;

export type Layer = (typeof LAYERS)[number];

/** The layers that run on this machine with no provider. */
export const LOCAL_LAYERS: readonly Layer[] = ["signal", "quality", "words"];

export type NotMeasured = z.infer<typeof notMeasuredSchema>;
