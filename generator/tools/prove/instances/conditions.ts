/** What can be told of a rule's conditions before there is anything to match. Each is looked at once. */
import { compileCondition } from "../../../../runtime/engine/expr/compile.js";
import { subexpressions, type Expr } from "../../../../runtime/engine/expr/expr.js";
import type { Check, TestCheck } from "../../../../runtime/engine/match/tables.js";
import type { Subtarget } from "../../../../runtime/mir/target/subtarget.js";
import { isFixedBySubtarget } from "../../../../runtime/passes/operators.js";

const ABOUT_SHAPES = new Set(["holdsConstant", "isSameOperand", "isText", "hook"]);
const shapeQuestions = new WeakMap<Check, Expr[]>();

/** The parts of a test that may ask what defines an operand. */
export function shapeQuestionsIn(check: TestCheck): readonly Expr[] {
  let calls = shapeQuestions.get(check);
  if (!calls)
    shapeQuestions.set(check, (calls = subexpressions(check.test).filter(({ kind }) => ABOUT_SHAPES.has(kind))));
  return calls;
}

const subtargetTests = new WeakMap<Check, ((subtarget: Subtarget) => boolean) | null>();

/** How to decide a test that asks only about features and options; null for any other. */
export function subtargetTest(check: TestCheck): ((subtarget: Subtarget) => boolean) | null {
  if (!subtargetTests.has(check)) {
    const isFixed = isFixedBySubtarget(check.test);
    const answers = new WeakMap<Subtarget, boolean>();
    const holdsOn = (subtarget: Subtarget): boolean => {
      if (!answers.has(subtarget)) answers.set(subtarget, compileCondition(check.test, subtarget) === true);
      return answers.get(subtarget) === true;
    };
    subtargetTests.set(
      check,
      isFixed && !/isLegalOp|tuning|isOptimizing/.test(JSON.stringify(check.test)) ? holdsOn : null,
    );
  }
  return subtargetTests.get(check) ?? null;
}
