/** From a sequence that is right for a tree's own constants to rules for as many constants as can be. */
import { entryOf } from "../../../../runtime/mir/index.js";
import { holdingOf, numbersOf, partsOf, type Tree } from "../tree.js";
import type { Solution } from "./cheapest.js";
import { constantsOf, countsBelow } from "./constants.js";
import { literal, numberName, type Condition, type Formula } from "./formulas.js";
import type { Example, Goal } from "./goal.js";
import { numbersIn, satisfies, stepsOf, type NumberPlan } from "./plan.js";

export interface Generalization extends Solution {
  /** For each number of the tree: whether the rule names it, and takes others in its place. */
  readonly isSymbolic: readonly boolean[];
  readonly formulas: ReadonlyMap<NumberPlan, Formula>;
  readonly conditions: readonly Condition[];
  /** The values of the tree's numbers that were tried and that the rule takes. */
  readonly instances: readonly (readonly bigint[])[];
}

const [MOST_FORMULAS, MOST_COMBINATIONS, MOST_CONDITIONS, FEWEST_INSTANCES, EXAMPLES] = [4, 48, 3, 4, 6];
/** Where a tree has several numbers, which take far longer to try. */
const MOST_TRIALS = 96;

/** What each number of a tree is varied over. */
function rangesOf(tree: Tree): bigint[][] {
  const bits = Math.max(...partsOf(tree).map((part) => holdingOf(part)?.type.bits ?? 0));
  return numbersOf(tree).map((it) => (it.kind === "constant" ? constantsOf(it.type) : countsBelow(bits)));
}

function product<Item>(lists: readonly (readonly Item[])[]): Item[][] {
  return lists.reduce<Item[][]>((all, list) => all.flatMap((items) => list.map((item) => [...items, item])), [[]]);
}

export class Generalizer {
  private readonly examples = new Map<readonly bigint[], Example[]>();
  private readonly instances = new Map<string, (readonly bigint[])[]>();
  private readonly fitting = new Map<string, Condition[]>();

  constructor(
    private readonly goal: Goal,
    private readonly formulas: readonly Formula[],
    private readonly conditions: readonly Condition[],
  ) {}

  /** With as many symbolic numbers as can be, the widest first. The last one names no number. */
  of(solutions: readonly Solution[]): Generalization[] {
    const { numbers } = this.goal;
    const size = (choice: readonly boolean[]): number => choice.filter(Boolean).length;
    const choices = product(numbers.map(() => [true, false])).sort((a, b) => size(b) - size(a));
    const length = ({ formulas, conditions }: Generalization): number =>
      [...formulas.values(), ...conditions].reduce((sum, { text }) => sum + text.length, 0);
    return choices.flatMap((isSymbolic) =>
      solutions
        .flatMap((solution) => this.forChoice(solution, isSymbolic, Math.ceil(MOST_TRIALS / solutions.length)))
        .sort(
          (a, b) =>
            b.instances.length - a.instances.length ||
            stepsOf(a.plan).length - stepsOf(b.plan).length ||
            length(a) - length(b),
        ),
    );
  }

  /** Each of the conditions that narrows a rule, for where another rule is better. */
  narrowed(wide: Generalization): Generalization[] {
    return this.conditionsOn(wide.isSymbolic)
      .map((it) => ({ ...wide, conditions: [...wide.conditions, it], instances: wide.instances.filter(it.of) }))
      .filter(({ instances }) => instances.length >= FEWEST_INSTANCES && instances.length < wide.instances.length)
      .sort((a, b) => b.instances.length - a.instances.length);
  }

  /** They know only the instances of that choice. */
  private conditionsOn(isSymbolic: readonly boolean[]): Condition[] {
    return entryOf(this.fitting, isSymbolic.join(), () =>
      this.conditions
        .filter((it) => readsOnly(it, isSymbolic) && it.of(this.goal.numbers))
        .map(({ text, of }) => {
          const holding = new Set(this.instancesFor(isSymbolic).filter(of));
          return { text, of: (numbers) => holding.has(numbers) };
        }),
    );
  }

  private forChoice(solution: Solution, isSymbolic: readonly boolean[], trials: number): Generalization[] {
    const { numbers } = this.goal;
    const slots = numbersIn(solution.plan);
    const options = slots.map(({ value }) => {
      const fitting = this.formulas.filter((it) => readsOnly(it, isSymbolic) && it.of(numbers) === value);
      return [...fitting.slice(0, MOST_FORMULAS), literal(value)];
    });
    return product(options)
      .slice(0, numbers.length > 1 ? trials : MOST_COMBINATIONS)
      .flatMap((chosen) => {
        const formulas = new Map(slots.map((slot, i) => [slot, chosen[i]]));
        return isSymbolic.includes(true)
          ? (this.conditioned(solution, isSymbolic, formulas) ?? [])
          : { ...solution, isSymbolic, formulas, conditions: [], instances: [numbers] };
      });
  }

  private conditioned(
    solution: Solution,
    isSymbolic: readonly boolean[],
    formulas: Generalization["formulas"],
  ): Generalization | null {
    const encodings = [...formulas].flatMap(([{ of }, formula]): Condition[] =>
      "holds" in of ? [{ text: of.testOf(formula.text), of: (numbers) => of.holds(formula.of(numbers)) }] : [],
    );
    const all = this.instancesFor(isSymbolic);
    let [right, wrong]: (readonly bigint[])[][] = [[], []];
    for (const numbers of all) {
      if (!encodings.every((it) => it.of(numbers))) continue;
      const values = new Map([...formulas].map(([slot, formula]) => [slot, formula.of(numbers)]));
      const examples = this.examplesAt(numbers);
      if (!examples.every((example) => satisfies(solution.plan, example, values))) wrong.push(numbers);
      else if (examples.length > 0) right.push(numbers);
    }
    const extra: Condition[] = [];
    while (wrong.length > 0 && right.length >= FEWEST_INSTANCES) {
      const best = extra.length < MOST_CONDITIONS && bestCut(this.conditionsOn(isSymbolic), right, wrong);
      if (!best) return null;
      extra.push(best);
      [right, wrong] = [right.filter(best.of), wrong.filter(best.of)];
    }
    const varies = (i: number): boolean => right.some((numbers) => numbers[i] !== this.goal.numbers[i]);
    if (right.length < FEWEST_INSTANCES || isSymbolic.some((is, i) => is && !varies(i))) return null;
    // A condition that the others imply is left out.
    let conditions = [...extra, ...encodings];
    for (const condition of conditions.toReversed()) {
      const others = conditions.filter((it) => it !== condition);
      if (all.every((numbers) => condition.of(numbers) || !others.every((it) => it.of(numbers)))) conditions = others;
    }
    return { ...solution, isSymbolic, formulas, conditions, instances: right };
  }

  /** Each number alone takes every value of its range, and two together take the amounts and the masks. */
  private instancesFor(isSymbolic: readonly boolean[]): (readonly bigint[])[] {
    return entryOf(this.instances, isSymbolic.join(), () => {
      const { numbers, tree } = this.goal;
      const ranges = rangesOf(tree).map((range, i) => (isSymbolic[i] ? range : [numbers[i]]));
      const alone = ranges.flatMap((range, i) => (isSymbolic[i] ? range.map((value) => numbers.with(i, value)) : []));
      const isPlain = (value: bigint): boolean => (value >= 0n && value < 64n) || (value & (value + 1n)) === 0n;
      const few = ranges.map((range) =>
        range.filter(isPlain).filter((_, i) => i < 2 || i % (numbers.length > 2 ? 11 : 3) === 0),
      );
      return isSymbolic.filter(Boolean).length > 1
        ? [...alone, ...product(few.map((it, i) => (isSymbolic[i] ? it : [numbers[i]])))]
        : alone;
    });
  }

  /** A compare goes wrong only beside its constant. */
  private examplesAt(numbers: readonly bigint[]): Example[] {
    return entryOf(this.examples, numbers, () => {
      const given = this.goal.examples.slice(0, EXAMPLES).map(({ inputs }) => inputs);
      const nearby = numbers.flatMap((value) => [value - 1n, value, value + 1n]).concat(-1n, 0n);
      const inputs = given[0].length > 0 ? [...given, ...nearby.map((value) => given[0].with(0, value))] : given;
      return inputs.flatMap((own) => this.goal.exampleAt(numbers, own) ?? []);
    });
  }
}

function readsOnly({ text }: Formula<unknown>, isSymbolic: readonly boolean[]): boolean {
  return isSymbolic.every((is, i) => is || !text.includes(numberName(i)));
}

/** The condition that rules out all wrong instances and the fewest right ones, or else the one that gains most. */
function bestCut(
  conditions: readonly Condition[],
  right: (readonly bigint[])[],
  wrong: (readonly bigint[])[],
): Condition | undefined {
  const cuts = conditions.flatMap((condition) => {
    const [kept, left] = [right, wrong].map((all) => all.filter(condition.of).length / all.length);
    return left < 1 ? { condition, gain: kept * (left === 0 ? 2 : 1 - left) } : [];
  });
  return cuts.sort((a, b) => b.gain - a.gain).at(0)?.condition;
}
