/**
 * `!if` and `!cond`. Only the chosen arm can fail or recurse. An arm that may not be chosen is still simplified,
 * tentatively, because llvm-tblgen defines the anonymous records that it mentions and we define the same ones.
 */
import { Failure } from "../../diagnostics/failure.js";
import { type Bindings, resolve, resolveOperands, resolveTentatively } from "../resolve.js";
import { asTruth, convert } from "../../values/convert.js";
import { describeValue } from "../../values/print.js";
import { commonType, INT, isConvertible, type Type, UNTYPED } from "../../values/types.js";
import { MAKES_RECORD, type Value } from "../../values/value.js";
import { castTo } from "./cast.js";
import { bang, type BangOperator, type Call, type Site, type Term } from "./operator.js";

function operandOf(call: Call, index: number, certain: boolean, hint?: Type): Value {
  return certain ? call.operand(index, hint) : call.tentatively(() => call.operand(index, hint));
}

/** The type of the arms at `indexes`. Arms with no common type are cast, in place, to one that they all convert to. */
function unifyArms(call: Call, args: Value[], indexes: readonly number[]): Type {
  let common: Type | undefined = UNTYPED;
  for (const index of indexes) {
    const before: Type = common;
    common = commonType(before, args[index].type);
    if (common !== undefined) continue;
    const suits = (type?: Type): boolean =>
      indexes.every((at) => type && (args[at].type === UNTYPED || isConvertible(args[at].type, type)));
    const target = [call.expected, INT].find(suits);
    if (!target) throw call.mismatch(index, `a value of type ${before.toString()}, like the arm before`, args[index]);
    for (const at of indexes) args[at] = castTo(args[at], target, call.span(at)) ?? args[at];
    return target;
  }
  if (common === UNTYPED) throw call.mismatch(indexes[0], "an arm with a type", args[indexes[0]]);
  return common;
}

function notATest(test: Value, { span }: Site): Failure {
  return new Failure("type-mismatch", `a condition must be a known bit or number, not ${describeValue(test)}`, span);
}

const IF = bang({
  name: "if",
  arity: [3, 3],
  elaborate(call) {
    const test = call.operand(0);
    const truth = asTruth(test);
    const args = [
      test,
      operandOf(call, 1, truth === true, call.expected),
      operandOf(call, 2, truth === false, call.expected),
    ];
    return call.apply(unifyArms(call, args, [1, 2]), args);
  },
  fold(args) {
    const truth = asTruth(args[0]);
    return truth === undefined ? undefined : args[truth ? 1 : 2];
  },
  resolve(term, bindings) {
    const { args } = term;
    const test = resolve(args[0], bindings);
    const truth = asTruth(test);
    if (truth !== undefined) return resolve(args[truth ? 1 : 2], bindings);
    return resolveOperands(
      term,
      [test, resolveTentatively(args[1], bindings), resolveTentatively(args[2], bindings)],
      bindings,
    );
  },
  awaited: (args) => args[0],
  explain: (args, site) => notATest(args[0], site),
});

const firstUndecided = (args: readonly Value[]): Value | undefined =>
  args.find((test, index) => index % 2 === 0 && asTruth(test) === undefined);

const COND = bang({
  name: "cond",
  arity: [2, Infinity],
  elaborate(call) {
    const args: Value[] = [];
    const arms: number[] = [];
    for (let index = 0, reached = true; index < call.count; index += 2) {
      const test = operandOf(call, index, reached);
      const truth = asTruth(test);
      arms.push(args.push(test, operandOf(call, index + 1, reached && truth === true, call.expected)) - 1);
      reached &&= truth === false;
    }
    const type = unifyArms(call, args, arms);
    // An int that is to become bits must be checked for width when it is known, not cut. One that fits stays as written.
    if (type.kind === "bits" && type === call.expected) {
      for (const index of arms) {
        const arm = args[index];
        if (arm.open !== 0 || !convert(arm, type)) args[index] = castTo(arm, type, call.span(index)) ?? arm;
      }
    }
    return call.apply(type, args);
  },
  fold(args, site) {
    for (let index = 0; index < args.length; index += 2) {
      const truth = asTruth(args[index]);
      if (truth === undefined) return undefined;
      if (truth) return convert(args[index + 1], site.type) ?? args[index + 1];
    }
    throw new Failure("no-true-condition", "no condition of this '!cond' is true", site.span);
  },
  resolve: resolveCond,
  awaited: firstUndecided,
  explain: (args, site) => notATest(firstUndecided(args) ?? args[0], site),
  print: (args) =>
    `!cond(${args.flatMap((test, index) => (index % 2 ? [] : `${test}: ${args[index + 1]}`)).join(", ")})`,
});

function resolveCond(term: Term, bindings: Bindings): Value {
  const args = term.args.slice();
  let index = 0;
  let truth: boolean | undefined = false;
  for (; truth === false && index < args.length; index += 2) {
    truth = asTruth((args[index] = resolve(args[index], bindings)));
    if (truth) args[index + 1] = resolve(args[index + 1], bindings);
    else if (args[index + 1].open & MAKES_RECORD) args[index + 1] = resolveTentatively(args[index + 1], bindings);
  }
  for (let at = 0; at < args.length; at++) {
    const makesRecord = (term.args[at].open & MAKES_RECORD) !== 0;
    const isLeft =
      at >= index ? makesRecord || truth === undefined : truth === undefined && at % 2 === 1 && !makesRecord;
    if (isLeft) args[at] = resolveTentatively(args[at], bindings);
  }
  return resolveOperands(term, args, bindings);
}

export const CONDITIONALS: readonly BangOperator[] = [IF, COND];
