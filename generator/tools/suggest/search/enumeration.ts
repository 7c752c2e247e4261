/**
 * Lists sequences by their length. Those that may stand inside a longer one are kept, and of several that agree on all
 * examples only the cheapest. The work is counted in steps and not in seconds, so that every run finds the same.
 */
import { groupBy } from "../../../../runtime/mir/index.js";
import { mix } from "../../prove/terms/term.js";
import type { ValueKind } from "./machine-model.js";
import type { ImmediateKind, Operation, Parameter } from "./operations.js";
import type { Plan } from "./plan.js";

export interface Value {
  readonly plan: Plan;
  readonly of: ValueKind | ImmediateKind | null;
  /** For each example. */
  readonly bits: readonly bigint[];
  /** The instructions and the constants in registers that it takes, itself too. */
  readonly parts: readonly Value[];
  /** Of itself alone, in instructions. */
  readonly price: number;
}

export type Visit = (operation: Operation, operands: readonly Value[], first: bigint) => void;

const MOST_KEPT = 300_000;

export function costOf(values: readonly Value[]): number {
  return partsIn(values).reduce((sum, { price }) => sum + price, 0);
}

/** The steps that it counts as to compute it once. */
function effortOf({ weight }: Operation): number {
  return 1 + (weight >> 4);
}

function partsIn(values: readonly Value[]): Value[] {
  return [...new Set(values.flatMap(({ parts }) => parts))];
}

export function leafValue(plan: Plan, of: Value["of"], bits: readonly bigint[], price = 0): Value {
  const parts: Value[] = [];
  const value = { plan, of, bits, parts, price };
  if (price > 0) parts.push(value);
  return value;
}

export function stepPlan(operation: Operation, operands: readonly Value[]): Plan {
  return { kind: "step", operation, operands: operands.map(({ plan }) => plan) };
}

export function bitsOf(operation: Operation, operands: readonly Value[], count: number): bigint[] {
  return Array.from({ length: count }, (_, i) => operation.compute(operands.map(({ bits }) => bits[i])));
}

export function stepValue(operation: Operation, operands: readonly Value[], bits: readonly bigint[]): Value {
  const parts = partsIn(operands);
  const value = { plan: stepPlan(operation, operands), of: operation.result, bits, parts, price: operation.price };
  parts.push(value);
  return value;
}

function hashOf({ width }: ValueKind, bits: readonly bigint[]): number {
  let [high, low] = [width, 1];
  for (const value of bits) {
    const [upper, lower] = [Number(BigInt.asIntN(32, value >> 32n)), Number(BigInt.asIntN(32, value))];
    [high, low] = [mix(mix(high, upper), lower), mix(mix(low, lower), upper + 1)];
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

export class Enumeration {
  private readonly levels: Value[][] = [[]];
  private readonly known = new Map<ValueKind, Map<number, number>>();
  private readonly leavesByKind: Map<Value["of"], Value[]>;
  private readonly fixed = new Map<Parameter, Value[]>();

  /** Nothing is listed that costs more than `mostCost`, and nothing at all once `steps` is used up. */
  constructor(
    readonly operations: readonly Operation[],
    readonly leaves: readonly Value[],
    readonly exampleCount: number,
    public mostCost: number,
    public steps: number,
  ) {
    this.leavesByKind = groupBy(leaves, ({ of }) => of);
    for (const { of, bits, price } of leaves) if (of && "width" in of) this.isNew(of, bits, price);
  }

  /** The values of that many instructions. */
  level(size: number): readonly Value[] {
    while (this.levels.length <= size) {
      const values: Value[] = [];
      const hasInputs = this.leaves.some(({ plan }) => plan.kind === "input");
      const inner = this.operations.filter(({ isPlain }) => isPlain);
      this.each(this.levels.length, inner, 2, (operation, operands) => {
        // Beside inputs, a constant is a leaf, which the rules for constants make.
        const isConstant = hasInputs && operands.every(({ plan }) => plan.kind === "number" || plan.kind === "fixed");
        if (isConstant || values.length >= MOST_KEPT) return;
        this.steps -= this.exampleCount * effortOf(operation);
        const bits = bitsOf(operation, operands, this.exampleCount);
        if (this.isNew(operation.result, bits, costOf(operands) + operation.price))
          values.push(stepValue(operation, operands, bits));
      });
      this.levels.push(values);
    }
    return this.levels[size];
  }

  choicesFor(parameter: Parameter): readonly Value[] {
    if (parameter.kind !== "fixed") return this.leavesByKind.get(parameter.of) ?? [];
    const plan = { kind: "fixed", text: parameter.text, value: 0n } as const;
    const values = this.fixed.get(parameter) ?? [leafValue(plan, null, new Array<bigint>(this.exampleCount).fill(0n))];
    this.fixed.set(parameter, values);
    return values;
  }

  /** Visits each sequence of `size` instructions that ends in one of `last`, and leaves room for `more` of them. */
  each(size: number, last: readonly Operation[], more: number, visit: Visit): void {
    const over = (...roots: Value[]): void => {
      if (this.steps > 0 && costOf(roots) + more <= this.mostCost)
        for (const operation of last) this.fill(operation, roots, this.mostCost - more - operation.price + 1, visit);
    };
    if (size === 1) return over();
    for (const value of this.level(size - 1)) over(value);
    const stepsIn = (...values: Value[]): number => partsIn(values).filter(({ plan }) => plan.kind === "step").length;
    const overPairs = (some: readonly Value[], others: readonly Value[]): void => {
      for (const [i, a] of some.entries())
        for (let j = some === others ? i + 1 : 0; j < others.length && this.steps-- > 0; j++)
          if (stepsIn(a, others[j]) === size - 1) over(a, others[j]);
    };
    if (size > 2) overPairs(this.level(size - 2), this.level(1));
    if (size === 4)
      for (const alike of groupBy(this.level(2), ({ parts }) =>
        parts.find(({ plan }) => plan.kind === "step"),
      ).values())
        overPairs(alike, alike);
  }

  /** Tries the operands among which are all of `roots`. The others are leaves, or what the roots compute anyway. */
  private fill(operation: Operation, roots: readonly Value[], mostCost: number, visit: Visit): void {
    const { parameters, compute } = operation;
    if (roots.some((root) => !parameters.some((it) => it.kind !== "fixed" && it.of === root.of))) return;
    const paid = roots.length === 1 ? roots[0].parts : partsIn(roots);
    const effort = effortOf(operation);
    const operands: Value[] = [];
    const firsts: bigint[] = [];
    const place = (position: number, missing: number, cost: number): void => {
      if (position === parameters.length) {
        this.steps -= effort;
        return visit(operation, operands, compute(firsts));
      }
      const parameter = parameters[position];
      const take = (value: Value, left: number, total: number): void => {
        if (left >= parameters.length - position || total > mostCost || this.steps <= 0) return;
        operands[position] = value;
        firsts[position] = value.bits[0];
        place(position + 1, left, total);
      };
      const isFresh = (value: Value): boolean => position === 0 || operands.lastIndexOf(value, position - 1) < 0;
      if (parameter.kind !== "fixed")
        for (const value of paid)
          if (value.of === parameter.of && value.plan.kind === "step")
            take(value, missing - Number(roots.includes(value) && isFresh(value)), cost);
      if (missing < parameters.length - position)
        for (const value of this.choicesFor(parameter))
          take(value, missing, value.price > 0 && !paid.includes(value) && isFresh(value) ? cost + value.price : cost);
    };
    place(
      0,
      roots.length,
      paid.reduce((sum, { price }) => sum + price, 0),
    );
  }

  private isNew(kind: ValueKind, bits: readonly bigint[], cost: number): boolean {
    const costs = this.known.get(kind) ?? new Map<number, number>();
    const hash = hashOf(kind, bits);
    if ((costs.get(hash) ?? Infinity) <= cost) return false;
    this.known.set(kind, costs.set(hash, cost));
    return true;
  }
}
