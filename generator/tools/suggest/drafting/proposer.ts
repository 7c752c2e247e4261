/** For a tree that is selected badly or not at all, the rules that would do better on one subtarget. */
import { bitLength, entryOf, scalar } from "../../../../runtime/mir/index.js";
import { cheapestFor, type Effort, type Leaf } from "../search/cheapest.js";
import { constantsOf } from "../search/constants.js";
import {
  conditionsFor,
  formulasFor,
  neighboursOfConstant,
  partsOfConstant,
  type Formula,
  type Widths,
} from "../search/formulas.js";
import { Generalizer, type Generalization } from "../search/generalize.js";
import { Goal } from "../search/goal.js";
import { ifMeaningful, type MachineModel, type ValueKind } from "../search/machine-model.js";
import { operationsOf, type ImmediateKind, type Operation } from "../search/operations.js";
import { holdingOf, keyOf, partsOf, renumbered, withNumbers, type Tree } from "../tree.js";
import { UNSELECTABLE, type Meter } from "./meter.js";
import { patternText } from "./pattern-text.js";

export interface Candidate {
  readonly text: string;
  /** What it was found for. */
  readonly tree: Tree;
  /** That tree with other constants that the rule takes. */
  readonly instances: readonly Tree[];
  readonly rule: Generalization;
}

const [MOST_VARIANTS, MOST_NARROWED, MOST_INSTANCES] = [3, 6, 120];
/** An immediate that has no more values than this is tried with each. */
const FEW_VALUES = 16;
const COMMON_CONSTANTS = [0n, 1n, -1n];

export class Proposer {
  readonly operations: readonly Operation[];
  /** With some of the values that each holds. */
  readonly immediates: ReadonlyMap<ImmediateKind, readonly bigint[]>;
  /** The widths of the immediates. */
  readonly fields: readonly number[];
  /** The cost of what was offered for each hole. If it is asked for again, that was not taken. */
  private readonly offered = new Map<string, number>();
  private readonly formulas = new Map<string, Formula[]>();

  constructor(readonly model: MachineModel) {
    this.operations = operationsOf(model);
    const kinds = this.operations.flatMap(({ parameters }) =>
      parameters.flatMap((it) => (it.kind === "immediate" ? it.of : [])),
    );
    this.immediates = new Map([...new Set(kinds)].map((kind) => [kind, constantsOf(scalar(64)).filter(kind.holds)]));
    const widths = [...this.immediates.values()].map((values) => {
      const sorted = values.toSorted((a, b) => Number(a - b));
      return bitLength((sorted.at(-1) ?? 0n) - (sorted[0] ?? 0n));
    });
    this.fields = [...new Set(widths)].filter((bits) => bits > 6 && bits < 64).sort((a, b) => a - b);
  }

  /** The best first. Each takes fewer instructions for the tree than `meter` counts. */
  candidatesFor(tree: Tree, meter: Meter, effort: Omit<Effort, "mostCost">): Candidate[] {
    const now = meter.costOf(tree);
    const goal = now > 0 ? ifMeaningful(() => new Goal(tree, this.model)) : null;
    // To fold what has one result for all inputs is the combiner's work.
    const isSettled =
      goal && goal.inputs.length > 0 && goal.examples.every(({ value }) => value === goal.examples[0].value);
    if (!goal || (isSettled && now < UNSELECTABLE)) return [];
    const sizes = [
      ...partsOf(tree).flatMap((part) => holdingOf(part)?.type.bits ?? []),
      ...goal.inputs.map(({ width }) => width),
    ];
    const widths = {
      values: [...new Set(sizes)].filter((bits) => bits > 1).sort((a, b) => a - b),
      fields: this.fields,
    };
    const own = entryOf(this.formulas, JSON.stringify([goal.numbers.length, widths]), () =>
      formulasFor(goal.numbers.length, widths),
    );
    const parts =
      tree.kind === "constant" ? partsOfConstant(widths) : goal.numbers.length === 1 ? neighboursOfConstant() : [];
    const leaves = [...this.immediateLeaves(goal, own, widths), ...this.registerLeaves(goal, parts, meter)];
    const operations = this.operations.filter(({ isSlow }) => !isSlow || goal.isSlow);
    const leastCost = now >= UNSELECTABLE ? (this.offered.get(keyOf(tree)) ?? -1) + 1 : 0;
    const solutions = cheapestFor(goal, operations, leaves, { ...effort, mostCost: now - 1, leastCost });
    if (solutions.length === 0) return [];
    if (now >= UNSELECTABLE) this.offered.set(keyOf(tree), solutions[0].cost);
    const generalizer = new Generalizer(goal, [...own, ...parts], conditionsFor(goal.numbers.length, widths));
    const all = generalizer.of(solutions);
    const plain = all.filter(({ isSymbolic }) => !isSymbolic.includes(true));
    const wide = all.filter((it) => !plain.includes(it));
    // The rules for constants overlap, so the widest one may hide a better one.
    const narrowed = wide
      .slice(0, tree.kind === "constant" ? 1 : 0)
      .flatMap((it) => generalizer.narrowed(it).slice(0, MOST_NARROWED));
    const alone = meter.costOf(rootAlone(tree));
    return [...wide.slice(0, MOST_VARIANTS), ...narrowed, ...plain.slice(0, MOST_VARIANTS)].map((rule) => {
      const stride = Math.ceil(rule.instances.length / MOST_INSTANCES);
      const instances = rule.instances.filter((_, i) => i % stride === 0).map((numbers) => withNumbers(tree, numbers));
      const text = patternText(this.model, tree, rule, rule.cost > alone);
      return { text, tree, instances, rule };
    });
  }

  private immediateLeaves({ tree, numbers, examples }: Goal, formulas: readonly Formula[], { values }: Widths): Leaf[] {
    const amounts = values
      .flatMap((bits) => [bits - 1, bits, ...values.map((other) => other - bits)])
      .filter((bits) => bits > 0)
      .concat(tree.kind === "constant" ? this.fields : []);
    // The complement of a bit, plus 2, is its opposite.
    const forBits = examples.every(({ value }) => value <= 1n) ? [2n] : [];
    const wanted = new Set([
      ...formulas.map(({ of }) => of(numbers)),
      ...[...COMMON_CONSTANTS, ...forBits, ...amounts.map(BigInt)],
    ]);
    return [...this.immediates].flatMap(([of, held]) =>
      (held.length <= FEW_VALUES ? held : [...wanted].filter(of.holds)).map((value) => ({
        plan: { kind: "number", value, of } as const,
        of,
        price: 0,
      })),
    );
  }

  /** Hard-wired registers, and the constants that can be selected: those of `parts`, and the common ones. */
  private registerLeaves({ tree, numbers, inputs, result }: Goal, parts: readonly Formula[], meter: Meter): Leaf[] {
    const { catalogue, subtarget } = this.model;
    const hardWired = catalogue.records.derivedFrom("RegisterValue").flatMap((record): Leaf[] => {
      const { name } = record.def("Reg");
      const registers = catalogue.named(
        "RegisterClass",
        subtarget.target.registers.classOfPhysical(name.toLowerCase())?.name ?? "",
      );
      const of = registers && this.model.kindOfClass(registers);
      return of ? [{ plan: { kind: "fixed", text: name, value: record.bigint("Value") }, of, price: 0 }] : [];
    });
    const values = [
      ...parts.map(({ of }) => of(numbers)),
      ...(tree.kind === "constant" ? [] : COMMON_CONSTANTS),
    ].filter((it) => tree.kind !== "constant" || it !== tree.value);
    const constants = [...new Set([...inputs, result])].flatMap((of: ValueKind) =>
      [...new Set(values)].flatMap((value): Leaf[] => {
        const bank = of.name.split(" ")[0];
        const isHeld = of.width <= 64 && subtarget.target.registers.findBank(bank) !== undefined;
        const price = isHeld ? meter.costOf({ kind: "constant", value, type: scalar(of.width), bank }) : UNSELECTABLE;
        const isWired = hardWired.some((it) => it.of === of && it.plan.value === value);
        return price < UNSELECTABLE && !isWired ? [{ plan: { kind: "number", value, of }, of, price }] : [];
      }),
    );
    return [...hardWired, ...constants];
  }
}

/** The root, with registers of which nothing is known as its operands. */
function rootAlone(tree: Tree): Tree {
  if (tree.kind !== "node") return tree;
  const operands = tree.operands.map((operand, index): Tree => {
    const holding = holdingOf(operand);
    return holding ? { kind: "input", index, ...holding } : operand;
  });
  return renumbered({ ...tree, operands });
}
