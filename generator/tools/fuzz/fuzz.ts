/** `tdsel fuzz` as a function: random generic functions go through a description's passes, and are judged by its meanings. */
import { compileCondition } from "../../../runtime/engine/index.js";
import { entryOf, type RuleSource, type SubtargetOptions, type Target } from "../../../runtime/mir/index.js";
import { PassRunner } from "../../../runtime/pipeline/runner.js";
import { Summaries } from "../execute/summaries.js";
import { InputError } from "../files/errors.js";
import type { DescriptionOptions } from "../load/description.js";
import { Catalogue } from "../prove/situation/catalogue.js";
import { configurationsOf } from "../prove/situation/subtargets.js";
import { releaseTerms } from "../prove/terms/term.js";
import { loadForVerifying, type Shard } from "../prove/verify.js";
import { writeFunction } from "./author.js";
import { examine, type Finding, type Setup } from "./finding.js";
import { Random } from "./random.js";
import { Experience, Goals, type Goal } from "./steering.js";
import { Terrain } from "./terrain.js";
import { tryFunction } from "./trial.js";

export const DEFAULT_COUNT = 10_000;
/** Each function is run on so many inputs, out of three times as many that are drawn. */
const INPUTS = 2;
/** A rule may fire only once in a short run, so the function that is made for it gets more. */
const FIRST_INPUTS = 8;
/** It ends after so many failing functions, as most are then the same fault. */
const MAX_FAILURES = 8;
/** It gives up if it takes more functions than this for each that it can compare. */
const [MAX_WASTE, FIRST_WASTE] = [20, 5000];

/** What `fuzz` takes; each has the meaning of the option of `tdsel fuzz`. */
export interface FuzzOptions extends DescriptionOptions, Pick<SubtargetOptions, "triple" | "cpu" | "features"> {
  readonly seed?: number;
  /** How many functions to compare, in all shards together. */
  readonly count?: number;
  /** Ends after so long, even if the count is not reached. */
  readonly seconds?: number;
  readonly shard?: Shard;
  /** Ends with this pass, for a description that does not select yet. */
  readonly stopAfter?: string;
  /** Draws only these opcodes, and aims at no rule. */
  readonly opcodes?: readonly string[];
  readonly onProgress?: (done: number, total: number) => void;
}

/** What `tdsel fuzz --json` prints. */
export interface FuzzReport {
  /** The functions that were compiled, executed and compared. */
  readonly functions: number;
  readonly failures: readonly Finding[];
  /** Why the other functions could not be compared, commonest first. */
  readonly obstacles: readonly { readonly reason: string; readonly count: number }[];
  readonly rules: number;
  readonly unfired: readonly RuleSource[];
}

type Bench = Setup & { readonly runners: readonly [unwatched: PassRunner, watched: PassRunner] };

export function rankObstacles(counts: ReadonlyMap<string, number>): FuzzReport["obstacles"] {
  return [...counts].map(([reason, count]) => ({ reason, count })).sort((a, b) => b.count - a.count);
}

/** Failures in one pass whose small functions have the same opcodes are taken for one fault. */
export function distinct(findings: readonly Finding[]): Finding[] {
  const keyOf = (it: Finding): string => `${it.pass} ${it.function.match(/\bG_(?!CONSTANT|TRUNC|.EXT\b)\w+/g)?.join()}`;
  return [...new Map(findings.toSorted((a, b) => b.size - a.size).map((it) => [keyOf(it), it])).values()].reverse();
}

class Campaign {
  private readonly summaries: Summaries;
  private readonly settings: readonly SubtargetOptions[];
  private readonly benches = new Map<string, Bench>();
  private readonly experience = new Experience();
  private readonly goals: Goals;
  private readonly random: Random;

  constructor(
    private readonly target: Target,
    catalogue: Catalogue,
    private readonly options: FuzzOptions,
  ) {
    const { triple, cpu, features, seed = 1, shard } = options;
    this.summaries = new Summaries(catalogue);
    this.settings =
      triple || cpu || features ? [{ triple, cpu, features }] : configurationsOf(target).basic.map((it) => it.options);
    this.goals = new Goals(target.tables, options.stopAfter === undefined);
    this.random = new Random(shard && shard.count > 1 ? `${seed} ${shard.index}/${shard.count}` : seed);
  }

  async run(): Promise<FuzzReport> {
    const { random, goals, experience } = this;
    const { count = DEFAULT_COUNT, shard = { index: 1, count: 1 }, opcodes, onProgress } = this.options;
    const total = Math.ceil((count - shard.index + 1) / shard.count);
    const [findings, obstacles] = [new Array<Finding>(), new Map<string, number>()];
    const deadline = performance.now() + 1000 * (this.options.seconds ?? Infinity);
    let functions = 0;
    for (let drawn = 0; functions < total && findings.length < MAX_FAILURES; drawn++) {
      if (drawn > FIRST_WASTE + MAX_WASTE * functions || performance.now() > deadline) break;
      if (drawn % 64 === 0) onProgress?.(functions, total);
      releaseTerms();
      const goal = !opcodes && random.chance(0.5) ? goals.next(random) : undefined;
      const bench = this.benchFor(goal);
      const { text, traits } = writeFunction(random, bench.terrain, experience, { goal, opcodes });
      const isNew = goal !== undefined && !goals.fired.has(goal.row.source);
      const inputs = isNew && goal.tries <= FIRST_INPUTS ? FIRST_INPUTS : INPUTS;
      const seeds = Array.from({ length: 3 * inputs }, () => random.below(2 ** 30));
      // Watching the passes slows them, and rules fire anew only now and then.
      const isWatched = drawn < 2000 || drawn % 8 === 0 || isNew;
      const trial = tryFunction(
        text,
        bench.terrain,
        bench.runners[Number(isWatched)],
        seeds,
        inputs,
        bench.mustBeLegal,
      );
      if (trial.kind === "void") continue;
      if (trial.kind === "refused" || trial.kind === "unspecified") {
        const reason = trial.reason.replaceAll(/%\d+/g, "%N");
        obstacles.set(reason, (obstacles.get(reason) ?? 0) + 1);
        const culprit = traits[(trial.line ?? 0) - 1];
        for (const own of culprit?.length ? [culprit] : traits) experience.note(own ?? []);
        continue;
      }
      functions++;
      for (const own of traits) if (own) experience.note(own, trial.kind === "agrees" ? trial.growth : 0);
      if (trial.kind === "wrong" || trial.kind === "broken") findings.push(await examine(text, trial, bench));
    }
    onProgress?.(total, total);
    const unfired = goals.all.filter((source) => !goals.fired.has(source));
    return {
      functions,
      failures: distinct(findings),
      obstacles: rankObstacles(obstacles),
      rules: goals.all.length,
      unfired,
    };
  }

  /** On a subtarget that the goal does not rule out, if a few draws find one. */
  private benchFor(goal: Goal | undefined): Bench {
    const { random, settings } = this;
    const checks = goal?.row.checks.map((index) => goal.table.checks[index]) ?? [];
    const tests = checks.filter((check) => check.kind === "test");
    // The combiners would simplify much of what a hook looks for.
    const optimized = checks.some(({ kind }) => kind === "complex") ? 0.3 : 0.85;
    for (let draws = 1; ; draws++) {
      const [index, isOptimizing] = [random.below(settings.length), random.chance(optimized)];
      const bench = entryOf(this.benches, `${index} ${isOptimizing}`, () =>
        this.newBench(settings[index], isOptimizing),
      );
      if (draws === 6 || tests.every(({ test }) => compileCondition(test, bench.terrain.subtarget) !== false))
        return bench;
    }
  }

  private newBench(own: SubtargetOptions, isOptimizing: boolean): Bench {
    const { target, goals } = this;
    const options = isOptimizing ? own : { ...own, optLevel: 0 };
    const passes = { optLevel: options.optLevel, stopAfter: this.options.stopAfter };
    const runners = [new PassRunner(target, passes), new PassRunner(target, { ...passes, observer: goals })] as const;
    const terrain = new Terrain(target.subtarget(options), this.summaries, runners[0]);
    if (terrain.ports.length === 0)
      throw new InputError(
        `${target.name} has no register that a value can be copied out of and into, so no function can be tried`,
      );
    return { options, terrain, passes, runners, mustBeLegal: passes.stopAfter === "legalizer" };
  }
}

/** Puts random functions through the passes of the description at `path`, and judges the results by its meanings. */
export async function fuzz(path: string, options: FuzzOptions = {}): Promise<FuzzReport> {
  const [{ description }, target] = await loadForVerifying(path, options);
  return new Campaign(target, new Catalogue(description), options).run();
}
