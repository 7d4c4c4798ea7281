import { ZodError } from "zod";
import { isDiskFull, isInputError } from "@/lib/shared/errors";
import { logger } from "@/lib/shared/logger";
import { createDiskFullError } from "../disk";

export interface HttpProblem {
  status: number;
  error: string;
}

/** Maps `error` to an HTTP status and message. The details of an unexpected error are logged, not returned. */
export function toHttpProblem(error: unknown): HttpProblem {
  if (isInputError(error)) return { status: error.status, error: error.message };
  if (error instanceof ZodError) {
    const sentences = error.issues.slice(0, 3).map(({ path, message }) => {
      // Custom messages are complete sentences; zod's default messages need the field's path.
      return message.endsWith(".") || path.length === 0 ? message : `${path.join(".")}: ${message}.`;
    });
    return { status: 400, error: sentences.join(" ") };
  }
  if (isDiskFull(error)) return toHttpProblem(createDiskFullError());
  logger.error({ error: error instanceof Error ? error.stack : String(error) }, "request failed");
  return { status: 500, error: "Something went wrong on the server. Its log has the details." };
}
