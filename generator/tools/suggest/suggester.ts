/** Goes through the trees that may need a rule: constants, holes, what instructions cover, and what programs have. */
import { entryOf, MachineModule, remembered, type Target } from "../../../runtime/mir/index.js";
import { subtargetChooser } from "../../../runtime/pipeline/function-settings.js";
import type { Hole } from "../check/probing/selection.js";
import type { Setting } from "../check/probing/settings.js";
import type { SettingSurvey } from "../check/probing/survey.js";
import type { Catalogue } from "../prove/situation/catalogue.js";
import { isFloatOpcode } from "../prove/subjects/subject.js";
import type { Collection, Place, Weigher } from "./drafting/collection.js";
import { UNSELECTABLE } from "./drafting/meter.js";
import { Proposer, type Candidate } from "./drafting/proposer.js";
import { survivesCombiner } from "./goals/canonical.js";
import { ladderOf, treeOfSample, withCompares, withConstants } from "./goals/legal.js";
import { coveredTrees } from "./goals/meanings.js";
import { rankedTrees, weigherFor, type Workload } from "./goals/programs.js";
import type { Effort } from "./search/cheapest.js";
import { MachineModel } from "./search/machine-model.js";
import { stepsOf } from "./search/plan.js";
import { distinct, holdingOf, keyOf, numbersOf, partsOf, type NodeTree, type Tree } from "./tree.js";

export type Progress = (stage: string, done: number, total: number) => void;

type Limits = Omit<Effort, "mostCost">;

const SHORT: Limits = { mostInstructions: 2, steps: 1_000_000 };
const LONGER: Limits = { mostInstructions: 3, steps: 3_000_000 };
const THOROUGH: Limits = { mostInstructions: 4, steps: 25_000_000 };
/** How hard to search, and for how many of the trees that would gain most. */
const FOR_PROGRAMS = [
  [{ ...SHORT, steps: 200_000 }, 1500],
  [LONGER, 16],
] as const;
/** What was found for so many trees is proved and taken at once, so that the time limit loses little. */
const BATCH = 200;

interface Round {
  readonly stage: string;
  readonly place: Place;
  readonly limits: Limits;
  readonly wants?: (candidate: Candidate) => boolean;
  readonly weigh?: Weigher;
}

const placeOf = remembered(
  ({ options }: Setting): Place =>
    (target) =>
      subtargetChooser(new MachineModule(), target, options)("f"),
);

function isOfIntegers(tree: Tree): boolean {
  const isFloat = (part: Tree): boolean => part.kind === "node" && isFloatOpcode(part.opcode);
  return partsOf(tree).every((part) => !isFloat(part) && !holdingOf(part)?.type.isVector);
}

export class Suggester {
  private readonly proposers = new Map<Place, Proposer>();
  /** By a tree and the instructions that there were: searches that have found nothing. */
  private readonly inVain = new Set<string>();

  constructor(
    private readonly catalogue: Catalogue,
    private readonly target: Target,
    private readonly collection: Collection,
    private readonly isOutOfTime: () => boolean,
    private readonly onProgress?: Progress,
  ) {}

  async fillHoles(setting: Setting, holes: readonly Hole[]): Promise<void> {
    const place = placeOf(setting);
    const trees = distinct(holes.flatMap(({ sample, mapping }) => treeOfSample(sample, setting, mapping) ?? []));
    const isOpen = (tree: Tree): boolean => this.costOf(tree, place) >= UNSELECTABLE;
    const constants = trees.filter((tree) => tree.kind === "constant" && isOpen(tree));
    await this.makeConstants(constants, place);
    const [plain, special] = [false, true].map((wanted) =>
      trees.filter((tree) => partsOf(tree).some(({ kind }) => kind === "constant") === wanted),
    );
    for (const [limits, some] of [
      [SHORT, plain],
      [THOROUGH, plain.filter(isOfIntegers)],
      [LONGER, special],
    ] as const)
      while (await this.try(some.filter(isOpen), { stage: "holes", place, limits }));
  }

  async useInstructions({ setting, legal }: SettingSurvey): Promise<void> {
    const place = placeOf(setting);
    const proposer = this.proposerAt(place);
    const trees = distinct([...legal.values()].flatMap((sample) => treeOfSample(sample, setting) ?? [])).filter(
      isOfIntegers,
    );
    const isPlain = (tree: Tree): tree is NodeTree =>
      tree.kind === "node" && numbersOf(tree).length === 0 && tree.memory.every(({ isAtomic }) => !isAtomic);
    // A long sequence that saves one instruction is not worth a line.
    const pays = ({ tree, rule: { cost } }: Candidate): boolean => cost <= 2 || cost + 2 <= this.costOf(tree, place);
    const round = { stage: "instructions", place, limits: SHORT, wants: pays };
    await this.makeConstants(
      trees.filter(({ kind }) => kind === "constant"),
      place,
    );
    const plain = trees.filter(isPlain);
    await this.try(plain, round);
    await this.try(coveredTrees(proposer), round);
    // What the combiner rewrites is worth a rule only where an immediate takes the constant, for code at -O0.
    const isMet = ({ tree, rule: { plan, isSymbolic } }: Candidate): boolean => {
      const isGeneral = isSymbolic.includes(true);
      if (plan.kind !== "step" || !(isGeneral || numbersOf(tree).every(({ value }) => value >= -1n && value <= 1n)))
        return false;
      return (isGeneral && stepsOf(plan).length === 1) || survivesCombiner(tree, proposer.model.subtarget);
    };
    await this.try(distinct(withConstants(plain, proposer.fields)), { ...round, wants: (it) => pays(it) && isMet(it) });
    await this.try(distinct(withCompares(plain)), { ...round, limits: { ...SHORT, mostInstructions: 1 } });
  }

  async learn(workload: Workload): Promise<void> {
    const { place } = workload;
    const weigh = weigherFor(workload, this.catalogue.records);
    for (const [limits, count] of FOR_PROGRAMS) {
      const trees = rankedTrees(workload, (tree) => (isOfIntegers(tree) ? this.costOf(tree, place) : 0), count);
      await this.try(trees, { stage: "programs", place, limits, weigh });
    }
  }

  /** One at a time, as a large constant is built from smaller ones. A rule for just one value would say little. */
  private async makeConstants(samples: readonly Tree[], place: Place): Promise<void> {
    const holdings = samples
      .flatMap((tree) => holdingOf(tree) ?? [])
      .filter(({ type }) => type.bits <= 64 && !type.isPointer);
    const { fields } = this.proposerAt(place);
    const ladder = distinct(holdings.sort((a, b) => b.type.bits - a.type.bits).flatMap((it) => ladderOf(it, fields)));
    const wants = ({ rule }: Candidate): boolean => rule.isSymbolic[0] || rule.plan.kind === "fixed";
    for (const [done, tree] of ladder.entries()) {
      this.onProgress?.("constants", done, ladder.length);
      const isFound = await this.try([tree], { stage: "", place, limits: SHORT, wants });
      if (!isFound && this.costOf(tree, place) >= UNSELECTABLE)
        await this.try([tree], { stage: "", place, limits: LONGER, wants });
    }
  }

  /** Gives whether a rule was taken. */
  private async try(
    trees: readonly Tree[],
    { stage, place, limits, wants = (): boolean => true, weigh }: Round,
  ): Promise<boolean> {
    const proposer = this.proposerAt(place);
    let isTaken = false;
    for (let start = 0; start < trees.length; start += BATCH) {
      const meter = this.collection.meterAt(place);
      const lists = trees.slice(start, start + BATCH).map((tree, i) => {
        if (stage) this.onProgress?.(stage, start + i, trees.length);
        const key = [keyOf(tree), meter.costOf(tree), limits.steps, proposer.operations.length].join();
        if (this.inVain.has(key) || this.isOutOfTime()) return [];
        this.inVain.add(key);
        return proposer.candidatesFor(tree, meter, limits).filter(wants);
      });
      isTaken = (await this.collection.consider(lists, place, weigh)) || isTaken;
    }
    return isTaken;
  }

  private costOf(tree: Tree, place: Place): number {
    return this.collection.meterAt(place).costOf(tree);
  }

  private proposerAt(place: Place): Proposer {
    return entryOf(this.proposers, place, () => new Proposer(new MachineModel(this.catalogue, place(this.target))));
  }
}
