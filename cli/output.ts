export const EXIT = { gateFailed: 1, badInput: 2 } as const;

/** A result, for standard output. */
export function printResult(line: string): void {
  process.stdout.write(`${line}\n`);
}

/** Progress or a problem, for standard error. */
export function printDiagnostic(line: string): void {
  process.stderr.write(`${line}\n`);
}

/** Sets the exit code. Bad input outranks a failed gate. */
export function setExitCode(code: (typeof EXIT)[keyof typeof EXIT]): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), code);
}
