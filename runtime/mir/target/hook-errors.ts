/** An exception in a hook becomes an error at the instruction that the hook was given. */
import { MirError, PassError, type ErrorNote } from "../errors.js";
import type { Instr } from "../instr.js";
import type { RuleSource } from "./tables.js";

const CODE = "hook-threw";

/** What a hook's first argument can be: a match, a builder, an instruction, a function or a module. */
interface Subject {
  readonly root?: Instr;
  readonly position?: Instr | null;
  readonly ops?: unknown;
}

export function isThrownByHook(error: unknown): error is MirError | PassError {
  return (error instanceof MirError || error instanceof PassError) && error.code === CODE;
}

export function reportingExceptions(
  hook: (...args: unknown[]) => unknown,
  name: string,
  source: RuleSource | undefined,
): (...args: unknown[]) => unknown {
  return (...args) => {
    try {
      return hook(...args);
    } catch (thrown) {
      if (thrown instanceof MirError || thrown instanceof PassError) throw thrown;
      const message = `the hook '${name}' threw ${String(thrown).split("\n")[0]}`;
      const notes: ErrorNote[] = [{ message: `it was thrown in the hook '${name}'`, thrown, source }];
      const subject = args[0] as Subject;
      const instr = subject.ops ? (subject as Instr) : (subject.root ?? subject.position);
      throw instr ? new PassError(instr, CODE, message, notes) : new MirError(CODE, message, 0, 1, notes);
    }
  };
}
