/**
 * The float opcodes. Signs, classes, compares, minima and maxima are exact. Arithmetic is uninterpreted for the solver,
 * and computed when a rule is tested.
 */
import { fractionBitsOf } from "../../../../runtime/analysis/float-formats.js";
import { and, concat, eq, extract, ite, not, or, sext, signBit, slt, ult, xor, zext } from "../terms/build.js";
import { isZero } from "../terms/counts.js";
import { apply } from "../terms/rewrite.js";
import { byStructure, constant, FALSE, TRUE, type Term, type Uninterpreted } from "../terms/term.js";
import { decode, encode, fromInteger, scaled, toIntegral, type Real, type Rounding } from "./float-encoding.js";
import { inapplicable } from "./obstacles.js";
import { lanewise, type Lane, type LaneSemantics, type Semantics } from "./operation.js";
import * as reals from "./reals.js";

const magnitude = (a: Term): Term => (fractionBits(a) ? extract(a, 0, a.width - 1) : a);
const withSign = (a: Term, sign: Term): Term => concat([magnitude(a), sign]);
const negated = (a: Term): Term => withSign(a, not(signBit(a)));

function fractionBits({ width }: Term): number {
  return fractionBitsOf(width) || inapplicable();
}

function infinity(a: Term): Term {
  return constant(a.width - 1, -1n << BigInt(fractionBits(a)));
}

export function isNaN(a: Term): Term {
  return ult(infinity(a), magnitude(a));
}

const isQuiet = (a: Term): Term => extract(a, fractionBits(a) - 1, 1);
const isSignalling = (a: Term): Term => and(isNaN(a), not(isQuiet(a)));
const quietNaN = (a: Term): Term => zext(constant(a.width - 1, -1n << BigInt(fractionBits(a) - 1)), a.width);

/** A signed integer with the order of the floats, in which -0 comes before +0. */
function rank(a: Term): Term {
  return concat([ite(signBit(a), not(magnitude(a)), magnitude(a)), signBit(a)]);
}

const areZeros = (a: Term, b: Term): Term => and(isZero(magnitude(a)), isZero(magnitude(b)));

function compare(predicate: string, a: Term, b: Term): Term {
  const isUnordered = or(isNaN(a), isNaN(b));
  const [less, greater] = [slt(rank(a), rank(b)), slt(rank(b), rank(a))].map((is) => and(is, not(areZeros(a, b))));
  const equal = or(eq(a, b), areZeros(a, b));
  const whole: Record<string, Term> = { false: FALSE, true: TRUE, ord: not(isUnordered), uno: isUnordered };
  const relations: Record<string, Term> = {
    ...{ eq: equal, ne: not(equal), lt: less, ge: not(less), gt: greater, le: not(greater) },
  };
  const relation = relations[predicate.slice(1)];
  return whole[predicate] ?? (predicate[0] === "u" ? or(isUnordered, relation) : and(not(isUnordered), relation));
}

/** In the order of the bits of `G_IS_FPCLASS`'s mask. */
function classesOf(a: Term): Term[] {
  const exponent = extract(a, fractionBits(a), a.width - 1 - fractionBits(a));
  const zero = isZero(magnitude(a));
  const normal = and(not(isZero(exponent)), ult(magnitude(a), infinity(a)));
  const sizes = [zero, and(isZero(exponent), not(zero)), normal, eq(magnitude(a), infinity(a))];
  const signed = (sign: Term): Term[] => sizes.map((size) => and(sign, size));
  return [isSignalling(a), and(isNaN(a), isQuiet(a)), ...signed(signBit(a)).reverse(), ...signed(not(signBit(a)))];
}

function extremes(
  suffix: string,
  combine: (lane: Lane, a: Term, b: Term, best: Term) => Term,
): [string, LaneSemantics][] {
  return ["MIN", "MAX"].map((which) => [
    `F${which}${suffix}`,
    (lane, a, b) => combine(lane, a, b, ite(which === "MIN" ? slt(rank(a), rank(b)) : slt(rank(b), rank(a)), a, b)),
  ]);
}

const ignoringNaN = (a: Term, b: Term, best: Term): Term => ite(isNaN(a), b, ite(isNaN(b), a, best));
const quieting = (a: Term, b: Term, when: Term, best: Term): Term =>
  ite(and(when, or(isSignalling(a), isSignalling(b))), quietNaN(a), ignoringNaN(a, b, best));

/** Beyond this, every exponent gives zero or infinity. */
const MAX_EXPONENT = 40_000;

type Exact = (...operands: Real[]) => Real;

/** `compute` gives the bits of the result, and is left out for a function that is not known, such as a sine. */
function applied({ world }: Lane, name: string, width: number, args: Term[], compute?: Uninterpreted["compute"]): Term {
  if (!compute) world.opaque.add(`G_${name} on ${args[0].width} bits`);
  return apply({ name: `${name}.${width}.${args.map((arg) => arg.width).join(".")}`, compute }, width, args);
}

/** An operation on floats whose exact result is rounded once. */
function rounded(name: string, exact?: Exact): (lane: Lane, ...args: Term[]) => Term {
  return (lane, ...args) => {
    const { width } = lane;
    for (const float of [constant(width, 0), ...args]) fractionBits(float);
    const operandsOf = (values: readonly bigint[]): Real[] => values.map((value, i) => decode(value, args[i].width));
    return applied(lane, name, width, args, exact && ((values): bigint => encode(exact(...operandsOf(values)), width)));
  };
}

function commuting(name: string, exact: Exact): (lane: Lane, a: Term, b: Term) => Term {
  return (lane, a, b) => rounded(name, exact)(lane, ...[a, b].sort(byStructure));
}

const sum = commuting("FADD", reals.add);
const product = commuting("FMUL", reals.multiply);
const integral = (rounding: Rounding): LaneSemantics => rounded(rounding, (a) => toIntegral(a, rounding));

/** The sign of the product goes with one factor, so that it does not matter which a rule negates. */
function fused(lane: Lane, a: Term, b: Term, c: Term): Term {
  const [x, y] = [magnitude(a), magnitude(b)].sort(byStructure);
  const factors = [concat([x, xor(signBit(a), signBit(b))]), concat([y, FALSE])];
  return rounded("FMA", (p, q, r) => reals.add(reals.multiply(p, q), r))(lane, ...factors, c);
}

/** The exponent is a signed integer, whose width makes no difference. */
function byExponent(name: string, exact?: (a: Real, exponent: number) => Real): LaneSemantics {
  return (lane, a, own) => {
    fractionBits(a);
    const exponent = sext(own, Math.max(64, own.width));
    const within = (n: bigint): number =>
      Math.max(-MAX_EXPONENT, Math.min(MAX_EXPONENT, Number(BigInt.asIntN(exponent.width, n))));
    const compute: Uninterpreted["compute"] =
      exact && (([x, n]): bigint => encode(exact(decode(x, a.width), within(n)), a.width));
    return applied(lane, name, a.width, [a, exponent], compute);
  };
}

function fromIntegers(name: string, isSigned: boolean): LaneSemantics {
  return (lane, a) => {
    const { width } = lane;
    fractionBits(constant(width, 0));
    return applied(lane, name, width, [a], ([x]) =>
      encode(fromInteger(isSigned ? BigInt.asIntN(a.width, x) : x), width),
    );
  };
}

/** Within range, a plain conversion is the saturating one. */
function toIntegers(name: string, isSigned: boolean, saturates: boolean): LaneSemantics {
  return (lane, a) => {
    const { width } = lane;
    const converted = ([x]: readonly bigint[]): ReturnType<typeof reals.toInteger> =>
      reals.toInteger(decode(x, a.width), width, isSigned);
    const fits = applied(lane, `fits.${name}.${width}`, 1, [a], (values) => BigInt(converted(values).fits));
    const isPoison = or(isNaN(a), not(fits));
    if (!saturates) lane.poisonIf(isPoison);
    return applied(lane, name, width, [a], (values) => converted(values).value);
  };
}

// prettier-ignore
const LIBRARY_FUNCTIONS = [
  "FPOW", "FEXP", "FEXP2", "FEXP10", "FLOG", "FLOG2", "FLOG10", "FSIN", "FCOS", "FTAN", "FASIN", "FACOS", "FATAN",
  "FATAN2", "FSINH", "FCOSH", "FTANH",
];

const GIVE_FLOATS: Record<string, LaneSemantics> = {
  ...Object.fromEntries([
    ...LIBRARY_FUNCTIONS.map((opcode) => [opcode, rounded(opcode)] as const),
    ...extremes("IMUM", (_, a, b, best) => ite(or(isNaN(a), isNaN(b)), quietNaN(a), best)),
    ...extremes("IMUMNUM", (_, a, b, best) => ignoringNaN(a, b, best)),
    ...extremes("NUM_IEEE", (_, a, b, best) => quieting(a, b, TRUE, best)),
    // Either zero may be given for two, and a signalling NaN may or may not be ignored.
    ...extremes("NUM", ({ world }, a, b, best) =>
      quieting(a, b, world.arbitrary(1), ite(and(world.arbitrary(1), areZeros(a, b)), xor(a, b, best), best)),
    ),
  ]),
  FADD: sum,
  FSUB: (lane, a, b) => sum(lane, a, negated(b)),
  FMUL: product,
  FMAD: (lane, a, b, c) => sum(lane, product(lane, a, b), c),
  FMA: fused,
  FDIV: rounded("FDIV", reals.divide),
  FREM: rounded("FREM", reals.remainder),
  FSQRT: rounded("FSQRT", reals.squareRoot),
  FPEXT: rounded("FPEXT", (a) => a),
  FPTRUNC: rounded("FPTRUNC", (a) => a),
  FCEIL: integral("upward"),
  FFLOOR: integral("downward"),
  FRINT: integral("tonearest"),
  FNEARBYINT: integral("tonearest"),
  INTRINSIC_ROUNDEVEN: integral("tonearest"),
  INTRINSIC_ROUND: integral("tonearestaway"),
  INTRINSIC_TRUNC: integral("towardzero"),
  FLDEXP: byExponent("FLDEXP", scaled),
  FPOWI: byExponent("FPOWI"),
  SITOFP: fromIntegers("SITOFP", true),
  UITOFP: fromIntegers("UITOFP", false),
  FCANONICALIZE: (_, a) => ite(isNaN(a), quietNaN(a), a),
};

const GIVE_INTEGERS: Record<string, LaneSemantics> = {
  ...Object.fromEntries(
    ["LROUND", "LLROUND", "INTRINSIC_LRINT", "INTRINSIC_LLRINT"].map((opcode): [string, LaneSemantics] => [
      opcode,
      (lane, a) => (fractionBits(a) ? applied(lane, opcode, lane.width, [a]) : a),
    ]),
  ),
  FPTOSI: toIntegers("FPTOSI", true, false),
  FPTOUI: toIntegers("FPTOUI", false, false),
  FPTOSI_SAT: toIntegers("FPTOSI", true, true),
  FPTOUI_SAT: toIntegers("FPTOUI", false, true),
  FCMP: (lane, a, b) => {
    lane.promise("nnan", () => not(or(isNaN(a), isNaN(b))));
    return lane.truth(compare(lane.operation.name ?? "", a, b));
  },
  IS_FPCLASS: (lane, a, mask) => lane.truth(not(isZero(and(concat(classesOf(a)), zext(mask, 10))))),
};

const SIGNS: Record<string, LaneSemantics> = {
  FNEG: (_, a) => negated(a),
  FABS: (_, a) => withSign(a, FALSE),
  FCOPYSIGN: (_, a, b) => (fractionBits(b) ? withSign(a, signBit(b)) : a),
};

function promisingNumbers(compute: LaneSemantics): LaneSemantics {
  return (lane, ...args) => {
    const [result] = [compute(lane, ...args)].flat();
    const floats = [
      result,
      ...args.filter(({ width }) => width === result.width && !/ITOFP|EXP$|POWI/.test(lane.operation.opcode)),
    ];
    lane.promise("nnan", () => not(or(...floats.map(isNaN))));
    lane.promise("ninf", () => not(or(...floats.map((a) => eq(magnitude(a), infinity(a))))));
    return result;
  };
}

function each(
  table: Record<string, LaneSemantics>,
  wrap: (compute: LaneSemantics) => Semantics,
): Record<string, Semantics> {
  return Object.fromEntries(Object.entries(table).map(([opcode, compute]) => [opcode, wrap(compute)]));
}

export const FLOAT_OPCODES: Record<string, Semantics> = {
  ...each(GIVE_FLOATS, (compute) => lanewise(promisingNumbers(compute), true)),
  ...each(GIVE_INTEGERS, (compute) => lanewise(compute)),
  ...each(SIGNS, (compute) => (operation) => lanewise(compute, operation.args[0].isFloat)(operation)),
};
