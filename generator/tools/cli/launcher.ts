/** The `tdsel` executable. */
import { existsSync, statSync } from "node:fs";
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
const SELECTING = `${SOONER} ${inlining(150)}`;
const FLAGS = new Map([
  ["records", EVALUATING],
  ["generate", `${EVALUATING} ${SPARING}`],
  ["test", EVALUATING],
  ["run", SELECTING],
  ["llc", SELECTING],
  ["fuzz", `${inlining(150)} --semi-space-growth-factor=16`],
]);

/** On so little, the passes end before the optimiser's work pays, and its threads only slow them down. */
const SMALL_INPUT_BYTES = 2_000_000;

function hasSmallInput(words: readonly string[]): boolean {
  const inputs = words.filter((word, i) => /\.(mir|ll|bc)$/.test(word) && words[i - 1] !== "-o" && existsSync(word));
  const bytes = inputs.reduce((sum, path) => sum + statSync(path).size, 0);
  return bytes > 0 && bytes < SMALL_INPUT_BYTES;
}

const [command, ...words] = process.argv.slice(2);
const later = FLAGS.get(command) === SELECTING && hasSmallInput(words) ? " --interrupt-budget=1000000" : "";

// What is alive at the first collections would be allocated as old from then on, and keep every function's code alive.
process
  .getBuiltinModule("node:v8")
  .setFlagsFromString(`--no-allocation-site-pretenuring ${FLAGS.get(command) ?? ""}${later}`);

// Compiled code is good only under the flags that it was made with.
load(join(import.meta.dirname, "main.cjs"), command + later);
