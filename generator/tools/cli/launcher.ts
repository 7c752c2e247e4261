/** The `tdsel` executable. */
import { join } from "node:path";
import { load } from "./cached-code.js";

// A command takes about a second, and by default V8's optimiser is still busy when it ends; these make it optimise
// sooner rather than better. They must be set before anything is hot: a change under the optimiser aborts the process.
const SOONER =
  "--ticks-before-optimization=1 --bytecode-size-allowance-per-tick=1000 --no-turbo-loop-peeling --no-use-osr";
const inlining = (bytes: number): string =>
  `--max-inlined-bytecode-size=${bytes} --max-inlined-bytecode-size-cumulative=${2 * bytes}`;
// TableGen has eleven kinds of value, and by default V8 stops specialising code that has met more than four.
const MANY_KINDS = "--max-valid-polymorphic-map-count=12";
const EVALUATING = `${SOONER} ${inlining(100)} ${MANY_KINDS} --semi-space-growth-factor=16 --heap-growing-percent=400`;
// Generating has a thousand warm functions and few hot ones, and the optimiser would take as much time as they do.
const SPARING =
  "--max-inlined-bytecode-size-cumulative=100 --min-inlining-frequency=0.5 --no-turbo-inline-array-builtins";
// The optimiser's threads slow the passes down, and on a file of ordinary size they end before its work pays.
const SELECTING = `${SOONER} ${inlining(150)} --interrupt-budget=400000`;
const FLAGS = new Map([
  ["records", EVALUATING],
  ["generate", `${EVALUATING} ${SPARING}`],
  ["test", EVALUATING],
  ["run", SELECTING],
  ["llc", SELECTING],
  ["fuzz", `${inlining(150)} --semi-space-growth-factor=16`],
]);

// What is alive at the first collections would be allocated as old from then on, and keep every function's code alive.
process
  .getBuiltinModule("node:v8")
  .setFlagsFromString(`--no-allocation-site-pretenuring ${FLAGS.get(process.argv[2]) ?? ""}`);

load(join(import.meta.dirname, "main.cjs"), process.argv[2]);
