/** Finds the cheapest sequences that give a goal's result on all its examples. */
import { groupBy } from "../../../../runtime/mir/index.js";
import { searchBackwards } from "./backwards.js";
import { costOf, Enumeration, leafValue, stepPlan, type Value } from "./enumeration.js";
import type { Example, Goal } from "./goal.js";
import type { Operation } from "./operations.js";
import { satisfies, withOwnNumbers, type Plan } from "./plan.js";

/** What a sequence may start from, besides the goal's inputs. */
export interface Leaf {
  readonly plan: Plan & { readonly value: bigint };
  readonly of: Value["of"];
  readonly price: number;
}

export interface Effort {
  readonly mostInstructions: number;
  /** With what the constants in registers take. */
  readonly mostCost: number;
  /** Cheaper sequences have been found before, and were not proved. */
  readonly leastCost?: number;
  readonly steps: number;
}

export interface Solution {
  readonly plan: Plan;
  readonly cost: number;
}

const [FIRST_EXAMPLES, MOST_RESTARTS, MOST_SOLUTIONS] = [16, 4, 24];

/** With results that differ as far as they can. One of many mixed bits comes first, as most sequences fail on it. */
function telling(examples: readonly Example[]): Example[] {
  const mixed = (value: bigint): number =>
    BigInt.asUintN(32, value ^ (value >> 1n))
      .toString(2)
      .split("1").length;
  const scores = examples
    .slice(0, 32)
    .map(({ value, inputs }) => 4 * mixed(value) + Math.min(32, ...inputs.map(mixed)));
  const first = examples[scores.indexOf(Math.max(...scores))];
  const groups = [...groupBy(examples, ({ value }) => value).values()];
  const inTurn = Array.from({ length: FIRST_EXAMPLES }, (_, round) => groups.flatMap((group) => group[round] ?? []));
  return [...new Set([first, ...inTurn.flat()])].slice(0, FIRST_EXAMPLES);
}

class Search {
  solutions: Solution[] = [];
  /** On which a sequence has failed that passed the examples of this search. */
  readonly counterexamples = new Set<Example>();
  private readonly all: Enumeration;
  private readonly last: readonly Operation[];

  constructor(
    private readonly goal: Goal,
    operations: readonly Operation[],
    leaves: readonly Leaf[],
    private readonly examples: readonly Example[],
    private readonly effort: Effort,
  ) {
    const values = [
      ...goal.inputs.map((of, index) =>
        leafValue(
          { kind: "input", index },
          of,
          examples.map(({ inputs }) => inputs[index]),
        ),
      ),
      ...leaves.map(({ plan, of, price }) =>
        leafValue(
          plan,
          of,
          examples.map(() => plan.value),
          price,
        ),
      ),
    ];
    const usable = operations.filter(({ effect }) => effect === "" || effect === goal.effect);
    this.all = new Enumeration(usable, values, examples.length, effort.mostCost, effort.steps);
    this.last = usable.filter(({ result }) => result === goal.result);
  }

  /** Sequences of `size` instructions. False once no longer one can be cheaper. */
  tries(size: number, isBackwards = false): boolean {
    const { all, last, examples } = this;
    const [{ value, care }] = examples;
    const offer = this.offer.bind(this);
    if (size > 0 && isBackwards) searchBackwards(all, last, examples, offer);
    else if (size > 0)
      all.each(size, last, 1, (operation, operands, first) => (first & care) === value && offer(operation, operands));
    else
      for (const { plan, of } of all.leaves) if (of === this.goal.result && plan.kind !== "number") this.judge(plan, 0);
    return size < all.mostCost && (this.solutions.length > 0 || this.counterexamples.size === 0);
  }

  private offer(operation: Operation, operands: readonly Value[]): void {
    const { examples } = this;
    if (operands.some(({ of }, i) => of !== null && of !== (operation.parameters[i] as { of?: unknown }).of)) return;
    for (let i = 0; i < examples.length; i++) {
      const result = operation.compute(operands.map(({ bits }) => bits[i]));
      if ((result & examples[i].care) !== examples[i].value) return;
    }
    this.judge(stepPlan(operation, operands), costOf(operands) + operation.price);
  }

  private judge(plan: Plan, cost: number): void {
    const { all, solutions } = this;
    if (cost < (this.effort.leastCost ?? 0)) return;
    if (cost > all.mostCost || (solutions.length >= MOST_SOLUTIONS && cost === all.mostCost)) return;
    const failed = this.goal.examples.find((example) => !satisfies(plan, example));
    if (failed && !this.examples.includes(failed)) this.counterexamples.add(failed);
    if (failed) return;
    this.solutions = [...solutions.filter((it) => it.cost === cost), { plan: withOwnNumbers(plan), cost }];
    all.mostCost = cost;
  }
}

export function cheapestFor(
  goal: Goal,
  operations: readonly Operation[],
  leaves: readonly Leaf[],
  effort: Effort,
): Solution[] {
  const examples = telling(goal.examples);
  for (let restarts = 0; ; restarts++) {
    let search = new Search(goal, operations, leaves, examples, effort);
    let goesOn = true;
    for (let size = 0; goesOn && size <= effort.mostInstructions; size++) goesOn = search.tries(size, size === 4);
    // Without immediates and constants, all sequences of four can be listed.
    if (goesOn && effort.mostInstructions === 4 && search.solutions.length === 0) {
      const free = leaves.filter(({ of, price }) => price === 0 && of !== null && "width" in of);
      search = new Search(goal, operations, free, examples, effort);
      search.tries(4);
    }
    if (search.solutions.length > 0 || search.counterexamples.size === 0 || restarts === MOST_RESTARTS)
      return search.solutions;
    examples.push(...[...search.counterexamples].slice(0, 4));
  }
}
