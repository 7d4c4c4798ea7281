/** An error in a user's input. Its message is displayed unchanged, and a retry cannot succeed. */
export class InputError extends Error {
  override name = "InputError";
  constructor(
    message: string,
    /** The response status, if the input came over HTTP. */
    readonly status = 400,
  ) {
    super(message);
  }
}

/**
 * Compares `name`, since the server, the pages and the worker are separate bundles, each with its own copy of the
 * class.
 */
export function isInputError(error: unknown): error is InputError {
  return error instanceof Error && error.name === "InputError";
}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

// SQLite reports SQLITE_IOERR_SHMSIZE when it cannot grow its shared-memory file.
const DISK_FULL_CODES = ["ENOSPC", "EDQUOT", "SQLITE_FULL", "SQLITE_IOERR_SHMSIZE"];

export function isDiskFull(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return ("code" in error && DISK_FULL_CODES.includes(String(error.code))) || isDiskFull(error.cause);
}
