/**
 * The expression language in which a description states conditions, immediates and types. Integers are unbounded.
 * The generator has checked every expression's sorts against the operator table, so evaluation checks none.
 */
import type { MatchState } from "../match/state.js";
import type { Instr } from "../../mir/instr.js";
import type { Operand } from "../../mir/operands.js";
import type { LLT } from "../../mir/types.js";
import type { Subtarget } from "../../mir/target/subtarget.js";

/**
 * A number is an integer, a string is text, and a list is an operator and its arguments.
 * Besides the operators there are `["big", digits]`, `["type", text]`,
 * `["ref", ref]`, `["instr", slot]`, `["hook", name, ...operands]`, and `all_of`, `any_of` and `ifElse`, which evaluate
 * no more than they need.
 */
export type Expr = number | string | readonly Expr[];

/** The conditions that a condition joins with `all_of`. */
export function conjunctsOf(test: Expr): Expr[] {
  return typeof test === "object" && test[0] === "all_of" ? test.slice(1).flatMap(conjunctsOf) : [test];
}

export interface Sorts {
  int: bigint;
  bool: boolean;
  type: LLT;
  operand: Operand;
  instr: Instr;
  text: string;
}
export type Sort = keyof Sorts;
export type Value = Sorts[Sort];

/** What a result depends on besides the arguments: the subtarget, the root's types, its memory access, or more. */
export type Dependence = "nothing" | "subtarget" | "types" | "memory" | "instruction";

export interface Operator {
  readonly params: readonly Sort[];
  readonly result: Sort;
  /** `fold`: more than two arguments nest to the left. `rest`: the last parameter repeats. */
  readonly arity?: "fold" | "rest";
  readonly dependsOn: Dependence;
  /** Takes the arguments, after the subtarget or the match state if it is declared to. */
  readonly evaluate: (...args: never) => Value;
  readonly context: "none" | "subtarget" | "state";
  /** For a common operator: a quicker function of the first argument, given that the others are these values. */
  readonly withFixedRest?: (...rest: never) => (first: never) => Value;
}

type Values<Params extends readonly Sort[]> = { -readonly [I in keyof Params]: Sorts[Params[I]] };

export function pure<const Params extends readonly Sort[], Result extends Sort>(
  params: Params,
  result: Result,
  evaluate: (...args: Values<Params>) => Sorts[Result],
  arity?: "fold" | "rest",
): Operator {
  return { params, result, arity, dependsOn: "nothing", context: "none", evaluate };
}

/** Whether the first argument is like one of the others, which are usually fixed. */
export function choice<Param extends Sort>(
  param: Param,
  keyOf: (value: Sorts[Param]) => Value = (value) => value,
): Operator {
  const among =
    (...choices: Sorts[Param][]) =>
    (value: Sorts[Param]): boolean => {
      const key = keyOf(value);
      for (let i = 0; i < choices.length; i++) if (choices[i] === value || choices[i] === key) return true;
      return false;
    };
  const evaluate = (value: Sorts[Param], ...choices: Sorts[Param][]): boolean => among(...choices)(value);
  return {
    params: [param, param],
    result: "bool",
    arity: "rest",
    dependsOn: "nothing",
    context: "none",
    evaluate,
    withFixedRest: among,
  };
}

export function ofSubtarget<const Params extends readonly Sort[], Result extends Sort>(
  params: Params,
  result: Result,
  evaluate: (subtarget: Subtarget, ...args: Values<Params>) => Sorts[Result],
): Operator {
  return { params, result, dependsOn: "subtarget", context: "subtarget", evaluate };
}

export function ofMatch<const Params extends readonly Sort[], Result extends Sort>(
  params: Params,
  result: Result,
  evaluate: (state: MatchState, ...args: Values<Params>) => Sorts[Result],
  dependsOn: Dependence = "instruction",
): Operator {
  return { params, result, dependsOn, context: "state", evaluate };
}
