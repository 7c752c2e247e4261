/** The integer opcodes, one lane at a time, with their poison and undefined behaviour. */
import { add, and, concat, divide, divisionOverflows, eq, extract, fill, ite, mul, neg } from "../terms/build.js";
import { not, or, sext, shift, signBit, slt, sub, ult, xor, zext, type Shift } from "../terms/build.js";
import { bitsFor, isZero, leadingZeros, popCount, reverse, trailingZeros } from "../terms/counts.js";
import { constant, FALSE, type Term } from "../terms/term.js";
import { inapplicable, knownNumber, unspecified } from "./obstacles.js";
import { readTruth, type Lane, type LaneSemantics } from "./operation.js";

type Extend = typeof zext;

function compare(predicate: string, a: Term, b: Term): Term {
  if (predicate === "eq" || predicate === "ne") return predicate === "eq" ? eq(a, b) : not(eq(a, b));
  const less = predicate[0] === "s" ? slt : ult;
  const relation = predicate.slice(1);
  const strict = relation === "lt" || relation === "ge" ? less(a, b) : less(b, a);
  return relation[1] === "t" ? strict : not(strict);
}

/** Whether an unsigned value is below a number that may not fit its width. */
export function isBelow(term: Term, limit: number): Term {
  const width = Math.max(term.width, bitsFor(limit));
  return ult(zext(term, width), constant(width, limit));
}

function limits(extend: Extend, width: number): [Term, Term] {
  const half = 1n << BigInt(width - 1);
  return extend === sext
    ? [constant(width, half), constant(width, half - 1n)]
    : [constant(width, 0), constant(width, -1)];
}

function fits(extend: Extend, wide: Term, width: number): Term {
  return eq(wide, extend(zext(wide, width), wide.width));
}

/** `wide` is signed. */
function saturate(extend: Extend, wide: Term, width: number): Term {
  return ite(fits(extend, wide, width), zext(wide, width), ite(signBit(wide), ...limits(extend, width)));
}

function exactSum(extend: Extend, combine: typeof sub, a: Term, b: Term, carry = FALSE): Term {
  const width = a.width + 2;
  return combine(combine(extend(a, width), extend(b, width)), zext(carry, width));
}

function exactProduct(extend: Extend, a: Term, b: Term): Term {
  return mul(extend(a, 2 * a.width), extend(b, 2 * a.width));
}

function wrapping(combine: typeof sub): LaneSemantics {
  const exact = (extend: Extend, a: Term, b: Term): Term =>
    combine === mul ? exactProduct(extend, a, b) : exactSum(extend, combine, a, b);
  return (lane, a, b) => {
    lane.promise("nuw", () => fits(zext, exact(zext, a, b), a.width));
    lane.promise("nsw", () => fits(sext, exact(sext, a, b), a.width));
    return combine(a, b);
  };
}

function overflowing(extend: Extend, combine: typeof sub): LaneSemantics {
  return (lane, a, b, carryIn = FALSE) => {
    const { bit, isInvalid } = readTruth(carryIn, lane.operation.args[2]?.type ?? lane.operation.types[1]);
    lane.poisonIf(isInvalid);
    // So written, the flags of a subtraction make up a comparison without the solver's help.
    if (combine === sub && bit === FALSE) {
      return [sub(a, b), lane.truth(extend === sext ? xor(slt(a, b), signBit(sub(a, b))) : ult(a, b), 1)];
    }
    const exact = combine === mul ? exactProduct(extend, a, b) : exactSum(extend, combine, a, b, bit);
    return [zext(exact, a.width), lane.truth(not(fits(extend, exact, a.width)), 1)];
  };
}

function division(...ops: Parameters<typeof divide>[0][]): LaneSemantics {
  const isSigned = ops[0][0] === "s";
  return (lane, a, b) => {
    const [poisonA, poisonB] = lane.argumentPoison;
    const overflows = or(divisionOverflows(a, b), and(poisonA, eq(b, constant(b.width, -1))));
    lane.world.undefinedIf(or(isZero(b), poisonB, isSigned ? overflows : FALSE));
    lane.promise("exact", () => isZero(divide(isSigned ? "srem" : "urem", a, b)));
    return ops.map((op) => divide(op, a, b));
  };
}

function shifted(lane: Lane, op: Shift, a: Term, amount: Term): Term {
  lane.poisonIf(not(isBelow(amount, a.width)));
  return shiftWithin(op, a, amount);
}

/** For an amount below the width. Its other bits are left out, so a machine's mask makes no difference to the term. */
function shiftWithin(op: Shift, a: Term, amount: Term): Term {
  return shift(op, a, zext(zext(amount, bitsFor(a.width - 1)), a.width));
}

function shifting(op: Shift): LaneSemantics {
  return (lane, a, amount) => {
    const result = shifted(lane, op, a, amount);
    const undoes = (back: Shift) => (): Term => eq(shiftWithin(back, result, amount), a);
    if (op !== "shl") lane.promise("exact", undoes("shl"));
    if (op === "shl") lane.promise("nuw", undoes("lshr"));
    if (op === "shl") lane.promise("nsw", undoes("ashr"));
    return result;
  };
}

function saturatingShift(extend: Extend): LaneSemantics {
  return (lane, a, amount) => {
    const result = shifted(lane, "shl", a, amount);
    const isExact = eq(shiftWithin(extend === sext ? "ashr" : "lshr", result, amount), a);
    return ite(isExact, result, ite(extend === sext ? signBit(a) : FALSE, ...limits(extend, a.width)));
  };
}

function funnel(op: "shl" | "lshr", high: Term, low: Term, amount: Term): Term {
  const { width } = high;
  const amountWidth = Math.max(amount.width, bitsFor(width));
  const within = divide("urem", zext(amount, amountWidth), constant(amountWidth, width));
  return extract(shiftWithin(op, concat([low, high]), within), op === "shl" ? width : 0, width);
}

/** The low `count` bits, extended, for a count from 1 to the width. */
function extendInPlace(op: Shift, a: Term, count: Term): Term {
  const rest = sub(constant(a.width, a.width), zext(count, a.width));
  return shiftWithin(op, shiftWithin("shl", a, rest), rest);
}

function bitField(op: Shift): LaneSemantics {
  return (lane, a, position, count) => {
    lane.poisonIf(not(isBelow(add(zext(position, position.width + 1), zext(count, position.width + 1)), a.width + 1)));
    return ite(isZero(count), constant(a.width, 0), extendInPlace(op, shiftWithin("lshr", a, position), count));
  };
}

function asserted(op: Shift): LaneSemantics {
  return (lane, a, count) => {
    lane.poisonIf(not(eq(a, extendInPlace(op, a, count))));
    return a;
  };
}

function counting(count: typeof leadingZeros, zeroIsPoison: boolean): LaneSemantics {
  return (lane, a) => {
    if (zeroIsPoison) lane.poisonIf(isZero(a));
    return count(a, lane.width);
  };
}

/** The opcodes that come signed and unsigned; `?` in a name stands for S or U. */
function family(extend: Extend): Record<string, LaneSemantics> {
  const [less, sign] = extend === sext ? ([slt, "s"] as const) : ([ult, "u"] as const);
  const average = (carry: Term): LaneSemantics => {
    return (_, a, b) => extract(exactSum(extend, add, a, b, carry), 1, a.width);
  };
  const scaled = (a: Term, b: Term, scale: Term): Term => {
    const product = extend(exactProduct(extend, a, b), 2 * a.width + 1);
    return shift("ashr", product, constant(product.width, knownNumber(scale)));
  };
  /** Rounded down, and with a bit to spare, so that it is signed and never overflows. */
  const quotient = (lane: Lane, a: Term, b: Term, scale: Term): Term => {
    lane.world.undefinedIf(or(isZero(b), lane.argumentPoison[1]));
    const width = a.width + knownNumber(scale) + 1;
    const [n, d] = [shift("shl", extend(a, width), constant(width, knownNumber(scale))), extend(b, width)];
    const truncated = divide(`${sign}div`, n, d);
    const isAbove = and(not(eq(n, mul(truncated, d))), signBit(xor(n, d)));
    return extend === sext ? sub(truncated, zext(isAbove, width)) : truncated;
  };
  const members: Record<string, LaneSemantics> = {
    "?MIN": (_, a, b) => ite(less(a, b), a, b),
    "?MAX": (_, a, b) => ite(less(a, b), b, a),
    "ABD?": (_, a, b) => ite(less(a, b), sub(b, a), sub(a, b)),
    "?CMP": ({ width }, a, b) => ite(less(a, b), constant(width, -1), zext(less(b, a), width)),
    "?DIV": division(`${sign}div`),
    "?REM": division(`${sign}rem`),
    "?DIVREM": division(`${sign}div`, `${sign}rem`),
    "?MULH": (_, a, b) => extract(exactProduct(extend, a, b), a.width, a.width),
    "?ADDO": overflowing(extend, add),
    "?ADDE": overflowing(extend, add),
    "?SUBO": overflowing(extend, sub),
    "?SUBE": overflowing(extend, sub),
    "?MULO": overflowing(extend, mul),
    "?ADDSAT": (_, a, b) => saturate(extend, exactSum(extend, add, a, b), a.width),
    "?SUBSAT": (_, a, b) => saturate(extend, exactSum(extend, sub, a, b), a.width),
    "?SHLSAT": saturatingShift(extend),
    "?AVGFLOOR": average(FALSE),
    "?AVGCEIL": average(not(FALSE)),
    "?BFX": bitField(extend === sext ? "ashr" : "lshr"),
    "?MULFIXSAT": (_, a, b, scale) => saturate(extend, scaled(a, b, scale), a.width),
    "?MULFIX": (lane, a, b, scale) => {
      lane.world.undefinedIf(not(fits(extend, scaled(a, b, scale), a.width)));
      return zext(scaled(a, b, scale), a.width);
    },
    "?DIVFIXSAT": (lane, a, b, scale) => saturate(extend, quotient(lane, a, b, scale), a.width),
    "?DIVFIX": (lane, a, b, scale) => {
      const exact = quotient(lane, a, b, scale);
      lane.world.undefinedIf(not(fits(extend, exact, a.width)));
      return zext(exact, a.width);
    },
    "TRUNC_SSAT_?": ({ width }, a) => saturate(extend, a, width),
  };
  return Object.fromEntries(Object.entries(members).map(([name, f]) => [name.replace("?", sign.toUpperCase()), f]));
}

const resized: LaneSemantics = ({ width }, a) => zext(a, width);

export const INTEGER_OPCODES: Record<string, LaneSemantics> = {
  ...family(zext),
  ...family(sext),
  CONSTANT: ({ width }, a) => sext(a, width),
  FCONSTANT: ({ width }, a) => sext(a, width),
  ADD: wrapping(add),
  SUB: wrapping(sub),
  MUL: wrapping(mul),
  PTR_ADD: (_, a, b) => add(a, sext(b, a.width)),
  PTRMASK: (_, a, b) => and(a, b.width < a.width ? concat([b, fill(not(FALSE), a.width - b.width)]) : zext(b, a.width)),
  AND: (_, a, b) => and(a, b),
  XOR: (_, a, b) => xor(a, b),
  OR: (lane, a, b) => {
    lane.promise("disjoint", () => isZero(and(a, b)));
    return or(a, b);
  },
  ABS: (_, a) => ite(signBit(a), neg(a), a),
  SHL: shifting("shl"),
  LSHR: shifting("lshr"),
  ASHR: shifting("ashr"),
  FSHL: (_, high, low, amount) => funnel("shl", high, low, amount),
  FSHR: (_, high, low, amount) => funnel("lshr", high, low, amount),
  ROTL: (_, a, amount) => funnel("shl", a, a, amount),
  ROTR: (_, a, amount) => funnel("lshr", a, a, amount),
  BSWAP: (_, a) => (a.width % 16 === 0 || a.width === 8 ? reverse(a, 8) : inapplicable()),
  BITREVERSE: (_, a) => reverse(a, 1),
  CTLZ: counting(leadingZeros, false),
  CTLZ_ZERO_UNDEF: counting(leadingZeros, true),
  CTTZ: counting(trailingZeros, false),
  CTTZ_ZERO_UNDEF: counting(trailingZeros, true),
  CTPOP: counting(popCount, false),
  ANYEXT: ({ width, world }, a) => world.resize(a, width),
  SEXT: ({ width }, a) => sext(a, width),
  ZEXT: (lane, a) => {
    lane.promise("nneg", () => not(signBit(a)));
    return zext(a, lane.width);
  },
  TRUNC: (lane, a) => {
    lane.promise("nuw", () => fits(zext, a, lane.width));
    lane.promise("nsw", () => fits(sext, a, lane.width));
    return zext(a, lane.width);
  },
  TRUNC_USAT_U: ({ width }, a) => saturate(zext, zext(a, a.width + 1), width),
  PTRTOINT: resized,
  INTTOPTR: resized,
  CONSTANT_FOLD_BARRIER: resized,
  ASSERT_ALIGN: resized,
  SEXT_INREG: (_, a, count) => extendInPlace("ashr", a, count),
  ASSERT_SEXT: asserted("ashr"),
  ASSERT_ZEXT: asserted("lshr"),
  ICMP: (lane, a, b) => {
    lane.promise("samesign", () => eq(signBit(a), signBit(b)));
    return lane.truth(compare(lane.operation.name ?? unspecified("a comparison has no predicate"), a, b));
  },
};
