/**
 * The float opcodes. Signs, classes, compares, minima and maxima are exact. Arithmetic is uninterpreted for the solver,
 * and computed when a rule is tested.
 */
import { fractionBitsOf } from "../../../../runtime/analysis/float-formats.js";
import { Op } from "../../../../runtime/mir/opcodes.js";
import { evaluateFloat } from "../interpreter/floats.js";
import { and, concat, eq, extract, ite, not, or, sext, signBit, slt, ult, xor, zext } from "../terms/build.js";
import { isZero } from "../terms/counts.js";
import { apply } from "../terms/rewrite.js";
import { byStructure, constant, FALSE, TRUE, type Term } from "../terms/term.js";
import { inapplicable } from "./obstacles.js";
import { lanewise, type Lane, type LaneSemantics, type Semantics } from "./operation.js";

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

const opcodeNamed = (opcode: string): Op => Op[`G_${opcode}` as keyof typeof Op];

function arithmetic({ width, world }: Lane, opcode: string, args: readonly Term[], resultBits = width): Term {
  const widths = args.map((arg) => arg.width);
  const evaluate = (values: readonly bigint[]): bigint | null | undefined =>
    evaluateFloat(opcodeNamed(opcode), resultBits, widths, values);
  const isKnown = evaluate(args.map(() => 0n)) !== undefined;
  const compute = isKnown ? (values: readonly bigint[]): bigint => evaluate(values) ?? 0n : undefined;
  if (!compute) world.opaque.add(`G_${opcode} on ${widths[0]} bits`);
  return apply({ name: `${opcode}.${resultBits}.${widths.join(".")}`, compute }, resultBits, args);
}

function onFloats(opcode: string, isFloat: (position: number) => boolean = () => true): [string, LaneSemantics] {
  return [
    opcode,
    (lane, ...args) => {
      if (isFloat(-1)) fractionBits(constant(lane.width, 0));
      args.filter((_, i) => isFloat(i)).forEach(fractionBits);
      return arithmetic(lane, opcode, args);
    },
  ];
}

/** The exponent is a signed integer, whose width makes no difference. */
function byExponent(opcode: string): [string, LaneSemantics] {
  const [, compute] = onFloats(opcode, (position) => position < 1);
  return [opcode, (lane, a, exponent) => compute(lane, a, sext(exponent, Math.max(64, exponent.width)))];
}

function commuting(lane: Lane, opcode: string, a: Term, b: Term): Term {
  fractionBits(a);
  return arithmetic(lane, opcode, [a, b].sort(byStructure));
}

/** The sign of the product goes with one factor, so that it does not matter which a rule negates. */
function fused(lane: Lane, a: Term, b: Term, c: Term): Term {
  const [x, y] = [magnitude(a), magnitude(b)].sort(byStructure);
  fractionBits(a);
  return arithmetic(lane, "FMA", [concat([x, xor(signBit(a), signBit(b))]), concat([y, FALSE]), c]);
}

/** Within range it is the saturating conversion. */
function toInteger(opcode: string): LaneSemantics {
  return (lane, a) => {
    fractionBits(a);
    const fits = (values: readonly bigint[]): bigint =>
      BigInt(evaluateFloat(opcodeNamed(opcode), lane.width, [a.width], values) !== null);
    lane.poisonIf(or(isNaN(a), not(apply({ name: `fits.${opcode}.${lane.width}`, compute: fits }, 1, [a]))));
    return arithmetic(lane, `${opcode}_SAT`, [a]);
  };
}

// prettier-ignore
const FUNCTIONS = [
  "FDIV", "FREM", "FSQRT", "FCEIL", "FFLOOR", "FRINT", "INTRINSIC_TRUNC", "INTRINSIC_ROUND", "FPEXT", "FPTRUNC", "FPOW",
  "FEXP", "FEXP2", "FEXP10", "FLOG", "FLOG2", "FLOG10", "FSIN", "FCOS", "FTAN", "FASIN", "FACOS", "FATAN", "FATAN2",
  "FSINH", "FCOSH", "FTANH",
];

const GIVE_FLOATS: Record<string, LaneSemantics> = {
  ...Object.fromEntries([
    ...FUNCTIONS.map((opcode) => onFloats(opcode)),
    ...["SITOFP", "UITOFP"].map((opcode) => onFloats(opcode, (position) => position < 0)),
    ...["FLDEXP", "FPOWI"].map(byExponent),
    ...extremes("IMUM", (_, a, b, best) => ite(or(isNaN(a), isNaN(b)), quietNaN(a), best)),
    ...extremes("IMUMNUM", (_, a, b, best) => ignoringNaN(a, b, best)),
    ...extremes("NUM_IEEE", (_, a, b, best) => quieting(a, b, TRUE, best)),
    // Either zero may be given for two, and a signalling NaN may or may not be ignored.
    ...extremes("NUM", ({ world }, a, b, best) =>
      quieting(a, b, world.arbitrary(1), ite(and(world.arbitrary(1), areZeros(a, b)), xor(a, b, best), best)),
    ),
  ]),
  FNEARBYINT: onFloats("FRINT")[1],
  INTRINSIC_ROUNDEVEN: onFloats("FRINT")[1],
  FADD: (lane, a, b) => commuting(lane, "FADD", a, b),
  FSUB: (lane, a, b) => commuting(lane, "FADD", a, negated(b)),
  FMUL: (lane, a, b) => commuting(lane, "FMUL", a, b),
  FMAD: (lane, a, b, c) => commuting(lane, "FADD", commuting(lane, "FMUL", a, b), c),
  FMA: fused,
  FCANONICALIZE: (_, a) => ite(isNaN(a), quietNaN(a), a),
};

const GIVE_INTEGERS: Record<string, LaneSemantics> = {
  ...Object.fromEntries(
    ["FPTOSI_SAT", "FPTOUI_SAT", "LROUND", "LLROUND", "INTRINSIC_LRINT", "INTRINSIC_LLRINT"].map((opcode) =>
      onFloats(opcode, (position) => position >= 0),
    ),
  ),
  FPTOSI: toInteger("FPTOSI"),
  FPTOUI: toInteger("FPTOUI"),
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
