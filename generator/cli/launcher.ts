/** The `tdsel` executable. */
import { join } from "node:path";
import { load } from "./cached-code.js";

// Evaluation takes about a second, and by default V8's optimiser is still busy when it ends; these make it optimise
// sooner rather than better. They must be set before anything is hot: a change under the optimiser aborts the process.
if (["records", "generate", "test"].includes(process.argv[2])) {
  const flags = "--max-inlined-bytecode-size=100 --max-inlined-bytecode-size-cumulative=200 --no-turbo-loop-peeling";
  const sooner = "--ticks-before-optimization=1 --bytecode-size-allowance-per-tick=1000";
  process
    .getBuiltinModule("node:v8")
    .setFlagsFromString(`${flags} ${sooner} --no-use-osr --semi-space-growth-factor=16 --heap-growing-percent=400`);
}

// What is alive at the first collections would be allocated as old from then on, and keep every function's code alive.
process.getBuiltinModule("node:v8").setFlagsFromString("--no-allocation-site-pretenuring");

load(join(import.meta.dirname, "main.cjs"), process.argv[2]);
