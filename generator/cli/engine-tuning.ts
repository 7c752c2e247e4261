import { setFlagsFromString } from "node:v8";

/** Each flag as we want it, and as V8 has it. */
const FLAGS = [
  ["--max-inlined-bytecode-size=100", "--max-inlined-bytecode-size=460"],
  ["--max-inlined-bytecode-size-cumulative=200", "--max-inlined-bytecode-size-cumulative=920"],
  ["--no-turbo-loop-peeling", "--turbo-loop-peeling"],
  ["--no-use-osr", "--use-osr"],
  ["--semi-space-growth-factor=16", "--semi-space-growth-factor=2"],
];

/**
 * Runs work that takes about a second with V8 set to optimise sooner rather than better: by default its compiler
 * is still busy when such work ends. The flags are put back because the code cache is valid only for the defaults.
 */
export function tunedForShortRun<T>(work: () => T): T {
  setFlagsFromString(FLAGS.map(([tuned]) => tuned).join(" "));
  try {
    return work();
  } finally {
    setFlagsFromString(FLAGS.map(([, usual]) => usual).join(" "));
  }
}
