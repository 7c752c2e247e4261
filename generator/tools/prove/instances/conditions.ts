/** What can be told of a rule's conditions before there is anything to match. Each is looked at once. */
import { compileCondition, dependencesOf } from "../../../../runtime/engine/expr/compile.js";
import { OPERATORS } from "../../../../runtime/passes/operators.js";
import type { Expr } from "../../../../runtime/engine/expr/expr.js";
import type { Check } from "../../../../runtime/engine/match/tables.js";
import type { Subtarget } from "../../../../runtime/mir/target/subtarget.js";

export type Call = readonly [name: string, ...args: Expr[]];

const ABOUT_SHAPES = new Set(["holdsConstant", "isSameOperand", "isText", "hook"]);
const shapeQuestions = new WeakMap<Check, Call[]>();

function callsIn(expr: Expr): Call[] {
  return typeof expr === "object" ? [expr as Call, ...(expr as Call).slice(1).flatMap(callsIn)] : [];
}

/** The parts of a test that may ask what defines an operand. */
export function shapeQuestionsIn(check: Check & { 0: "test" }): readonly Call[] {
  let calls = shapeQuestions.get(check);
  if (!calls) shapeQuestions.set(check, (calls = callsIn(check[1]).filter(([name]) => ABOUT_SHAPES.has(name))));
  return calls;
}

const subtargetTests = new WeakMap<Check, ((subtarget: Subtarget) => boolean) | null>();

/** How to decide a test that asks only about features and options; null for any other. */
export function subtargetTest(check: Check & { 0: "test" }): ((subtarget: Subtarget) => boolean) | null {
  if (!subtargetTests.has(check)) {
    const isFixed = [...dependencesOf(check[1], OPERATORS)].every((on) => on === "nothing" || on === "subtarget");
    const answers = new WeakMap<Subtarget, boolean>();
    const holdsOn = (subtarget: Subtarget): boolean => {
      if (!answers.has(subtarget)) answers.set(subtarget, compileCondition(check[1], subtarget) === true);
      return answers.get(subtarget) === true;
    };
    subtargetTests.set(
      check,
      isFixed && !/isLegalOp|tuning|isOptimizing/.test(JSON.stringify(check[1])) ? holdsOn : null,
    );
  }
  return subtargetTests.get(check) ?? null;
}
