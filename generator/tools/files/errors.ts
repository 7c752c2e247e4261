/** Failures that have no line to point at. The command line prints them as one line, without a stack trace. */
import { getSystemErrorMap } from "node:util";

/** Bad input, or a file that cannot be read or written: exit status 1. */
export class InputError extends Error {}

/** A malformed command line: exit status 2. */
export class UsageError extends Error {}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Runs `action`, and words an error of the operating system as "cannot WHAT: cause". */
export function attempt<T>(what: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const { errno } = error as NodeJS.ErrnoException;
    if (errno === undefined) throw error;
    throw new InputError(`cannot ${what}: ${getSystemErrorMap().get(errno)?.[1] ?? errorCode(error)}`);
  }
}

/** Node may leave a standard stream non-blocking; a command wants to wait for it. */
export function blocking<T>(action: () => T): T {
  for (;;) {
    try {
      return action();
    } catch (error) {
      if (errorCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
