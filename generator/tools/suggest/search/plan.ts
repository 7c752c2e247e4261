/** A sequence of instructions, as the graph of what each one reads. */
import type { Example } from "./goal.js";
import type { ValueKind } from "./machine-model.js";
import type { ImmediateKind, Operation } from "./operations.js";

/** An immediate, or a constant in a register, which is selected in its turn. */
export interface NumberPlan {
  readonly kind: "number";
  readonly value: bigint;
  readonly of: ImmediateKind | ValueKind;
}

export interface StepPlan {
  readonly kind: "step";
  readonly operation: Operation;
  readonly operands: readonly Plan[];
}

export type Plan =
  | { readonly kind: "input"; readonly index: number }
  /** A hard-wired register, a block or a code. */
  | { readonly kind: "fixed"; readonly text: string; readonly value: bigint }
  | NumberPlan
  | StepPlan;

/** Each once, after its operands. */
export function stepsOf(plan: Plan): StepPlan[] {
  return plan.kind === "step" ? [...new Set([...plan.operands.flatMap(stepsOf), plan])] : [];
}

export function numbersIn(plan: Plan): NumberPlan[] {
  return stepsOf(plan).flatMap(({ operands }) => operands.filter((operand) => operand.kind === "number"));
}

/** The same plan, in which no two operands are one number: each can then follow a formula of its own. */
export function withOwnNumbers(root: Plan): Plan {
  const steps = new Map<Plan, Plan>();
  const copy = (plan: Plan): Plan => {
    if (plan.kind !== "step") return { ...plan };
    const made = steps.get(plan) ?? { ...plan, operands: plan.operands.map(copy) };
    steps.set(plan, made);
    return made;
  };
  return copy(root);
}

/** `numbers` has the values that differ from the plan's own. */
export function satisfies(root: Plan, example: Example, numbers?: ReadonlyMap<Plan, bigint>): boolean {
  const run = (plan: Plan): bigint => {
    if (plan.kind === "step") return plan.operation.compute(plan.operands.map(run));
    return plan.kind === "input" ? example.inputs[plan.index] : (numbers?.get(plan) ?? plan.value);
  };
  return (run(root) & example.care) === example.value;
}
