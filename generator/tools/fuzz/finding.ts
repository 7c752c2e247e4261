/** From a function that fails to a small one, the pass that is at fault, and the rules that fire on it. */
import type { RuleSource, SubtargetOptions } from "../../../runtime/mir/index.js";
import { PassRunner, type RunnerOptions } from "../../../runtime/pipeline/runner.js";
import { printFunction } from "../../../runtime/text/function-printer.js";
import { isShared } from "../check/places.js";
import { spell } from "../check/probing/settings.js";
import { hintsOf, Inputs } from "../execute/inputs.js";
import { ownStages } from "../execute/own-stages.js";
import { Program } from "../execute/program.js";
import { countOperations, reduce } from "../execute/reduce.js";
import { describeRefutation, explain, seedOf, tryInput, type Refutation } from "../execute/refutation.js";
import { Stop } from "../prove/semantics/obstacles.js";
import { readDocument, type Terrain } from "./terrain.js";
import { tryFunction, type Trial } from "./trial.js";

const MAX_ATTEMPTS = 1500;
/** An edit moves the inputs that matter, so each smaller function gets this many. */
const INPUTS = 40;

export interface Setup {
  readonly options: SubtargetOptions;
  readonly terrain: Terrain;
  readonly passes: RunnerOptions;
  readonly mustBeLegal: boolean;
}

/** A fault that `fuzz` has found, with the smallest function that shows it. */
export interface Finding {
  readonly reason: string;
  /** The first after which the function is wrong, if the stages between can be executed. */
  readonly pass?: string;
  /** As MIR. */
  readonly function: string;
  /** What that pass has made of it. */
  readonly output?: string;
  /** Its generic instructions. */
  readonly size: number;
  /** Those of `tdsel run` under which it fails. */
  readonly options: string;
  /** Gives the input to `tdsel validate --seed`. */
  readonly seed?: number;
  readonly counterexample?: Refutation;
  /** The rules that change it, in that pass if it is known. The description's own come before the prelude's. */
  readonly rules: readonly RuleSource[];
}

/** The first stage that differs from the function itself. */
function blame(
  text: string,
  { terrain, passes }: Setup,
  seed: number,
): Pick<Finding, "pass" | "output" | "counterexample"> {
  const { subtarget, summaries } = terrain;
  const source = new Program(readDocument(text, subtarget), summaries);
  for (const { pass, fn } of ownStages(readDocument(text, subtarget), passes)) {
    try {
      const result = new Program(fn, summaries);
      const failure = tryInput(source, result, new Inputs(seed, source.fn, hintsOf(source.fn)));
      if (failure) return { pass, output: printFunction(fn), counterexample: explain(source, result, failure) };
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
    }
  }
  return {};
}

export async function examine(
  text: string,
  failed: Trial & { kind: "wrong" | "broken" },
  setup: Setup,
): Promise<Finding> {
  const { terrain, passes, mustBeLegal } = setup;
  const { target } = terrain.subtarget;
  const runner = new PassRunner(target, passes);
  let latest = failed;
  const stillFails = (candidate: string): boolean => {
    const seeds = Array.from({ length: INPUTS }, (_, i) => seedOf(latest.kind === "wrong" ? latest.seed : 1, i));
    const trial = tryFunction(candidate, terrain, runner, seeds, failed.kind === "wrong" ? INPUTS : 1, mustBeLegal);
    if (trial.kind === failed.kind) latest = trial as typeof failed;
    return trial.kind === failed.kind;
  };
  const small = await reduce(text, {
    read: (it) => readDocument(it, terrain.subtarget),
    stillFails,
    attempts: MAX_ATTEMPTS,
  });
  const seed = latest.kind === "wrong" ? latest.seed : undefined;
  const blamed = seed === undefined ? {} : blame(small, setup, seed);
  const rules = new Set<RuleSource>();
  let isAtFault = true;
  const observer: RunnerOptions["observer"] = {
    passStarts: (pass) => (isAtFault = pass === (blamed.pass ?? pass)),
    ruleFired: ({ kind, source, detail }) => isAtFault && kind !== "mapping" && detail !== "legal" && rules.add(source),
  };
  tryFunction(small, terrain, new PassRunner(target, { ...passes, observer }), [seed ?? 1, 2, 3, 4], 1);
  const stop = passes.stopAfter ? [`-stop-after=${passes.stopAfter}`] : [];
  return {
    reason: latest.reason,
    function: small,
    size: countOperations(readDocument(small, terrain.subtarget)),
    options: [spell(setup.options), ...stop].filter(Boolean).join(" "),
    seed,
    ...blamed,
    rules: [...rules].sort((a, b) => Number(isShared(a)) - Number(isShared(b))),
  };
}

/** `description` is the arguments that name the description, as the regression runner should see them. */
export function regressionFile(finding: Finding, description: string): string {
  const { seed, counterexample, reason, options, pass } = finding;
  const common = [`--target ${description}`, options, "%s"].filter(Boolean).join(" ");
  const lines =
    seed === undefined
      ? [`RUN: tdsel run -verify-machineinstrs ${common} | FileCheck %s`, "CHECK: name: f"]
      : [
          `RUN: tdsel validate --passes tdsel --seed ${seed} --effort 0 --json ${common} | FileCheck %s`,
          'CHECK-NOT: "refuted"',
          'CHECK: "verdict"',
          'CHECK-NOT: "refuted"',
        ];
  const notes = [
    `${pass ? `after ${pass}, ` : ""}${reason}`,
    ...(counterexample ? describeRefutation(counterexample) : []),
  ];
  return [...lines, ...notes].map((line) => `# ${line.replaceAll("\n", " ")}\n`).join("") + finding.function;
}
