/** Turns expressions into closures for one subtarget. What depends on the subtarget alone is computed here, once. */
import type { MatchState } from "../match/state.js";
import { indexOfRef, ROOT_SLOT, slotOfRef } from "../match/tables.js";
import { PassError } from "../../mir/errors.js";
import type { Operand } from "../../mir/operands.js";
import type { Subtarget } from "../../mir/target/subtarget.js";
import type { Dependence, Expr, Operator, Sort, Sorts, Value } from "./expr.js";
import { integer } from "../../mir/integers.js";
import { misuse } from "./operators/instructions.js";

export type Evaluator<Result extends Sort = Sort> = (state: MatchState) => Sorts[Result];

/** A hook that stands in an expression. */
export type TestHook = (state: MatchState, ...operands: Operand[]) => boolean;
export type ValueHook = (state: MatchState, ...operands: Operand[]) => bigint;

/** A value if it is known already. No value is a function. */
type Compiled = Value | Evaluator;
type Callable = (...args: unknown[]) => Value;

export function compileExpr<Result extends Sort>(expr: Expr, subtarget: Subtarget): Evaluator<Result> {
  return evaluator(guarded(compile(expr, subtarget))) as Evaluator<Result>;
}

/** An expression, or its value if the subtarget decides it. */
export function compileOrCompute<Result extends Sort>(
  expr: Expr,
  subtarget: Subtarget,
): Sorts[Result] | Evaluator<Result> {
  return guarded(compile(expr, subtarget)) as Sorts[Result] | Evaluator<Result>;
}

/** A condition, or its truth if the subtarget decides it. */
export function compileCondition(expr: Expr, subtarget: Subtarget): boolean | Evaluator<"bool"> {
  return compileOrCompute<"bool">(expr, subtarget);
}

/** Everything that an expression's value depends on, so that a caller knows what to cache it by. */
export function dependencesOf(
  expr: Expr,
  operators: ReadonlyMap<string, Operator>,
  found = new Set<Dependence>(),
): Set<Dependence> {
  if (typeof expr !== "object") return found;
  const name = expr[0] as string;
  found.add(name === "hook" || name === "ref" ? "instruction" : (operators.get(name)?.dependsOn ?? "nothing"));
  for (let i = 1; i < expr.length; i++) dependencesOf(expr[i], operators, found);
  return found;
}

function evaluator(compiled: Compiled): Evaluator {
  return typeof compiled === "function" ? compiled : (): Value => compiled;
}

/** Arithmetic can fail, as in a division by zero. That is the rule's fault, and is reported at the instruction. */
function guarded(compiled: Compiled): Compiled {
  if (typeof compiled !== "function") return compiled;
  return (state) => {
    try {
      return compiled(state);
    } catch (error) {
      throw error instanceof RangeError ? noValue(state, error) : error;
    }
  };
}

function noValue({ root }: MatchState, { message }: RangeError): PassError {
  return new PassError(root, "bad-rule-operand", `a rule's expression has no value here: ${message}`);
}

function compile(expr: Expr, subtarget: Subtarget): Compiled {
  if (typeof expr !== "object") return typeof expr === "number" ? integer(expr) : expr;
  const name = expr[0] as string;
  const args = expr.slice(1);
  switch (name) {
    case "big":
      return BigInt(args[0] as string);
    case "type":
      return subtarget.type(args[0] as string);
    case "ref": {
      const slot = slotOfRef(args[0] as number);
      const index = indexOfRef(args[0] as number);
      return (state) => state.operands[slot][index];
    }
    case "typeAt": {
      const index = args[0];
      if (typeof index === "number") return (state) => state.instrs[ROOT_SLOT].typeAt(index);
      break;
    }
    case "operandOf": {
      const [owner, index] = args;
      if (typeof owner !== "object" || owner[0] !== "instr" || typeof index !== "number") break;
      const slot = owner[1] as number;
      return (state) => state.instrs[slot].ops[index] ?? misuse(state, `operand ${index}`);
    }
    case "not": {
      const test = compile(args[0], subtarget);
      return typeof test === "function" ? (state): boolean => test(state) === false : !test;
    }
    case "instr":
      return (state) => state.instrs[args[0] as number];
    case "hook": {
      const hook = subtarget.target.hook<TestHook | ValueHook>(args[0] as string);
      const operands = args.slice(1).map((arg) => compileExpr<"operand">(arg, subtarget));
      return (state) => hook(state, ...operands.map((operand) => operand(state)));
    }
    case "all_of":
    case "any_of":
      return junction(name === "any_of", args, subtarget);
    case "ifElse": {
      const test = compile(args[0], subtarget);
      if (typeof test !== "function") return compile(args[test ? 1 : 2], subtarget);
      const [ifTrue, ifFalse] = [args[1], args[2]].map((arm) => evaluator(compile(arm, subtarget)));
      return (state) => (test(state) ? ifTrue(state) : ifFalse(state));
    }
  }
  const operator = subtarget.target.operators.get(name);
  if (!operator) throw new Error(`the tables use an operator '${name}' that this runtime lacks`);
  return apply(
    operator,
    args.map((arg) => compile(arg, subtarget)),
    subtarget,
  );
}

/** `decisive` is the value that ends the evaluation: true for `any_of`, false for `all_of`. */
function junction(decisive: boolean, args: readonly Expr[], subtarget: Subtarget): Compiled {
  const tests: Evaluator[] = [];
  for (const arg of args) {
    const test = compile(arg, subtarget);
    if (test === decisive) return decisive;
    if (typeof test === "function") tests.push(test);
  }
  if (tests.length <= 1) return tests[0] ?? !decisive;
  return (state) => {
    for (let i = 0; i < tests.length; i++) if (tests[i](state) === decisive) return decisive;
    return !decisive;
  };
}

/** A part that has no value may stand behind a test that is never true, so it fails only if it is reached. */
function folded(compute: () => Compiled): Compiled {
  try {
    return compute();
  } catch (error) {
    return () => {
      throw error;
    };
  }
}

function apply(operator: Operator, args: readonly Compiled[], subtarget: Subtarget): Compiled {
  const declared = operator.evaluate as Callable;
  const evaluate = operator.context === "subtarget" ? declared.bind(null, subtarget) : declared;
  const evaluators = args.map(evaluator);
  const a = evaluators[0];
  const b = evaluators[1];
  if (operator.context === "state") {
    if (args.length === 1) return (state) => evaluate(state, a(state));
    if (args.length === 2) return (state) => evaluate(state, a(state), b(state));
    return (state) => evaluate(state, ...evaluators.map((arg) => arg(state)));
  }
  if (args.every((arg) => typeof arg !== "function")) return folded(() => evaluate(...args));
  if (operator.withFixedRest && args.every((arg, i) => i === 0 || typeof arg !== "function")) {
    return folded(() => {
      const ofFirst = (operator.withFixedRest as (...rest: unknown[]) => Callable)(...args.slice(1));
      return (state) => ofFirst(a(state));
    });
  }
  if (args.length === 1) return (state) => evaluate(a(state));
  const c = evaluators[2];
  if (args.length === 3) return (state) => evaluate(a(state), b(state), c(state));
  if (args.length > 3) return (state) => evaluate(...evaluators.map((arg) => arg(state)));
  const second = args[1];
  if (typeof second === "function") return (state) => evaluate(a(state), second(state));
  return (state) => evaluate(a(state), second);
}
