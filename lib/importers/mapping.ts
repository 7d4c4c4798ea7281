import { z } from "zod";
import { InputError, isInputError } from "@/lib/shared/errors";
import { type ImportedLog, type MappingPreview, SPEAKER_ROLES, type TranscriptMapping, TURN_FIELDS } from "./types";

export const mappingSchema = z.strictObject({
  speakers: z.record(z.string().trim().toLowerCase().max(200), z.enum(SPEAKER_ROLES)).optional(),
  fields: z.partialRecord(z.enum(TURN_FIELDS), z.string().max(200)).optional(),
});

/** Later mappings take precedence. */
export function mergeMappings(...mappings: (TranscriptMapping | undefined)[]): TranscriptMapping {
  return {
    speakers: Object.fromEntries(mappings.flatMap((mapping) => Object.entries(mapping?.speakers ?? {}))),
    fields: Object.fromEntries(mappings.flatMap((mapping) => Object.entries(mapping?.fields ?? {}))),
  };
}

/** A transcript that cannot be read until a user supplies a `TranscriptMapping`. */
export class MappingRequiredError extends InputError {
  constructor(
    message: string,
    readonly details: Pick<ImportedLog, "pairingKeys" | "durationMs"> & { preview: MappingPreview },
  ) {
    super(message);
  }
}

/** Tests a property instead of `instanceof`, since each bundle has its own copy of the class. */
export function isMappingRequiredError(error: unknown): error is MappingRequiredError {
  return isInputError(error) && "details" in error;
}
