/** Integer operators, which wrap at 64 bits, and comparisons. */
import { Failure } from "../../diagnostics/failure.js";
import { type Bindings, resolve, resolveOperands } from "../resolve.js";
import { asBigint } from "../../values/convert.js";
import { BIT, commonType, INT, isConvertible, STRING, type Type } from "../../values/types.js";
import { toBytes } from "../../values/utf8.js";
import { bitValue, intValue, operation, SETTLED, type Value } from "../../values/value.js";
import { allOf, applyToAll, bang, type BangOperator, type Site, type Term } from "./operator.js";

const LEAST = -(1n << 63n);

type Compute = (a: bigint, b: bigint, site: Site) => bigint;

/** `absorbing` is the left operand that settles the result without the right one. */
function binary(name: string, most: number, compute: Compute, absorbing?: bigint): BangOperator {
  const settles = (left: Value): boolean => absorbing !== undefined && asBigint(left) === absorbing;
  const shortCircuit = (term: Term, bindings: Bindings): Value => {
    const left = resolve(term.args[0], bindings);
    if (settles(left)) return intValue(absorbing ?? 0n);
    return resolveOperands(term, [left, resolve(term.args[1], bindings)], bindings);
  };
  return bang({
    name,
    arity: [2, most],
    elaborate: (call) => applyToAll(call, INT, allOf(call, INT)),
    resolve: absorbing === undefined ? undefined : shortCircuit,
    fold(args, site) {
      // llvm-tblgen keeps the term for now, which shows in the anonymous records that have it as an argument.
      if ((args[0].open | args[1].open) !== 0) return settles(args[0]) ? operation(site, args, SETTLED) : undefined;
      const a = asBigint(args[0]);
      const b = asBigint(args[1]);
      return a === undefined || b === undefined ? undefined : intValue(BigInt.asIntN(64, compute(a, b, site)));
    },
  });
}

function shift(name: string, compute: (value: bigint, amount: bigint) => bigint): BangOperator {
  return binary(name, 2, (value, amount, { span }) => {
    if (amount >= 0n && amount < 64n) return compute(value, amount);
    throw new Failure("out-of-range", `cannot shift by ${amount}: the amount must be from 0 to 63`, span);
  });
}

function divide(a: bigint, b: bigint, { span }: Site): bigint {
  if (b === 0n) throw new Failure("division-by-zero", `cannot divide ${a} by zero`, span);
  if (a === LEAST && b === -1n) throw new Failure("out-of-range", `${a} divided by -1 does not fit in 64 bits`, span);
  return a / b;
}

function unary(name: string, compute: (value: bigint, site: Site) => number): BangOperator {
  return bang({
    name,
    arity: [1, 1],
    elaborate: (call) => call.apply(INT, [call.of(0, INT)]),
    fold(args, site) {
      const value = asBigint(args[0]);
      return value === undefined ? undefined : intValue(compute(value, site));
    },
  });
}

function logTwo(value: bigint, { span }: Site): number {
  if (value <= 0n) throw new Failure("out-of-range", `'!logtwo' needs a positive number, not ${value}`, span);
  return value.toString(2).length - 1;
}

/** `undefined` unless both are known and are numbers, strings or records. */
export function areEqual(a: Value, b: Value): boolean | undefined {
  if (a.kind === "def") return b.kind === "def" ? a === b : undefined;
  if (a.kind === "string") return b.kind === "string" ? a.value === b.value : undefined;
  const left = asBigint(a);
  const right = asBigint(b);
  return left === undefined || right === undefined ? undefined : left === right;
}

function isLess(a: Value, b: Value): boolean | undefined {
  if (a.kind === "string") return b.kind === "string" ? toBytes(a.value) < toBytes(b.value) : undefined;
  const left = asBigint(a);
  const right = asBigint(b);
  return left === undefined || right === undefined ? undefined : left < right;
}

const isOrdered = (type: Type): boolean => type === STRING || isConvertible(type, INT);
const hasEquality = (type: Type): boolean => type.kind === "record" || isOrdered(type);

function comparison(name: string, test: typeof areEqual, holds: boolean): BangOperator {
  const [wanted, accepts] =
    test === areEqual ? ["a number, a string or a record", hasEquality] : ["a number or a string", isOrdered];
  return bang({
    name,
    arity: [2, 2],
    elaborate(call) {
      const left = call.checked(0, wanted, accepts);
      const right = call.checked(1, wanted, accepts);
      if (!commonType(left.type, right.type)) throw call.mismatch(1, `a value of type ${left.type.toString()}`, right);
      return call.apply(BIT, [left, right]);
    },
    fold(args) {
      const outcome = test(args[0], args[1]);
      return outcome === undefined ? undefined : bitValue(outcome === holds);
    },
  });
}

const isGreater: typeof isLess = (a, b) => isLess(b, a);

export const ARITHMETIC: readonly BangOperator[] = [
  binary("add", Infinity, (a, b) => a + b),
  binary("sub", 2, (a, b) => a - b),
  binary("mul", Infinity, (a, b) => a * b),
  binary("div", 2, divide),
  binary("and", Infinity, (a, b) => a & b, 0n),
  binary("or", Infinity, (a, b) => a | b, -1n),
  binary("xor", Infinity, (a, b) => a ^ b),
  shift("shl", (value, amount) => value << amount),
  shift("sra", (value, amount) => value >> amount),
  shift("srl", (value, amount) => BigInt.asUintN(64, value) >> amount),
  unary("not", (value) => (value === 0n ? 1 : 0)),
  unary("logtwo", logTwo),
  comparison("eq", areEqual, true),
  comparison("ne", areEqual, false),
  comparison("lt", isLess, true),
  comparison("ge", isLess, false),
  comparison("gt", isGreater, true),
  comparison("le", isGreater, false),
];
