/** How an operator of expressions is declared: its sorts, what it depends on, and what it computes. */
import type { Instr, LLT, Subtarget } from "../../mir/index.js";
import { type Operand } from "../../mir/index.js";
import type { MatchState } from "../match/state.js";

export interface Sorts {
  int: bigint;
  bool: boolean;
  type: LLT;
  operand: Operand;
  instr: Instr;
  text: string;
}
export type Sort = keyof Sorts;
export type ExprValue = Sorts[Sort];

/** What a result depends on besides the arguments: the subtarget, the root's types, its memory access, or more. */
export type Dependence = "nothing" | "subtarget" | "types" | "memory" | "instruction";

/** `fold`: more than two arguments nest to the left. `rest`: the last parameter repeats. */
type Arity = "fold" | "rest";

export interface Operator<Params extends readonly Sort[] = readonly Sort[], Result extends Sort = Sort> {
  readonly params: Params;
  readonly result: Result;
  readonly arity?: Arity;
  readonly dependsOn: Dependence;
  /** Takes the arguments, after the subtarget or the match state if it is declared to. */
  readonly evaluate: (...args: never) => ExprValue;
  readonly context: "none" | "subtarget" | "state";
}

type Values<Params extends readonly Sort[]> = { -readonly [I in keyof Params]: Sorts[Params[I]] };

export function pure<const Params extends readonly Sort[], Result extends Sort>(
  params: Params,
  result: Result,
  evaluate: (...args: Values<Params>) => Sorts[Result],
): Operator<Params, Result> {
  return { params, result, dependsOn: "nothing", context: "none", evaluate };
}

export function withArity<Kind extends Arity, Declared extends Operator>(
  arity: Kind,
  operator: Declared,
): Declared & { readonly arity: Kind } {
  return { ...operator, arity };
}

export function ofSubtarget<const Params extends readonly Sort[], Result extends Sort>(
  params: Params,
  result: Result,
  evaluate: (subtarget: Subtarget, ...args: Values<Params>) => Sorts[Result],
): Operator<Params, Result> {
  return { params, result, dependsOn: "subtarget", context: "subtarget", evaluate };
}

export function ofMatch<const Params extends readonly Sort[], Result extends Sort>(
  params: Params,
  result: Result,
  evaluate: (state: MatchState, ...args: Values<Params>) => Sorts[Result],
  dependsOn: Dependence = "instruction",
): Operator<Params, Result> {
  return { params, result, dependsOn, context: "state", evaluate };
}
