/** What the bits of a float say without arithmetic: its sign, its class and its order. */
import { floatPow2, fractionBitsOf } from "../../../../runtime/analysis/float-formats.js";
import { add, and, concat, eq, extract, fill, ite, not, or, signBit, slt, sub, ult, zext } from "../terms/build.js";
import { isZero } from "../terms/counts.js";
import { constant, FALSE, TRUE, type Term } from "../terms/term.js";
import { inapplicable } from "./obstacles.js";

export const magnitude = (a: Term): Term => (fractionBits(a) ? extract(a, 0, a.width - 1) : a);
export const withSign = (a: Term, sign: Term): Term => concat([magnitude(a), sign]);
export const negated = (a: Term): Term => withSign(a, not(signBit(a)));

export function fractionBits({ width }: Term): number {
  return fractionBitsOf(width) || inapplicable();
}

export function infinity(a: Term): Term {
  return constant(a.width - 1, -1n << BigInt(fractionBits(a)));
}

export function isNaN(a: Term): Term {
  return ult(infinity(a), magnitude(a));
}

const isQuiet = (a: Term): Term => extract(a, fractionBits(a) - 1, 1);
export const isSignalling = (a: Term): Term => and(isNaN(a), not(isQuiet(a)));
export const quietNaN = (a: Term): Term => zext(constant(a.width - 1, -1n << BigInt(fractionBits(a) - 1)), a.width);

/** A signed integer with the order of the floats, in which -0 comes before +0. */
export function rank(a: Term): Term {
  return concat([ite(signBit(a), not(magnitude(a)), magnitude(a)), signBit(a)]);
}

export const areZeros = (a: Term, b: Term): Term => and(isZero(magnitude(a)), isZero(magnitude(b)));

export function compare(predicate: string, a: Term, b: Term): Term {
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
export function classesOf(a: Term): Term[] {
  const exponent = extract(a, fractionBits(a), a.width - 1 - fractionBits(a));
  const zero = isZero(magnitude(a));
  const normal = and(not(isZero(exponent)), ult(magnitude(a), infinity(a)));
  const sizes = [zero, and(isZero(exponent), not(zero)), normal, eq(magnitude(a), infinity(a))];
  const signed = (sign: Term): Term[] => sizes.map((size) => and(sign, size));
  return [isSignalling(a), and(isNaN(a), isQuiet(a)), ...signed(signBit(a)).reverse(), ...signed(not(signBit(a)))];
}

/** Some of these bits as a float from 1/8 to 32 with few digits, on which most arithmetic is exact. */
export function tamed(bits: Term): Term {
  const fraction = fractionBitsOf(bits.width);
  if (fraction === 0 || bits.width === 80) return bits;
  const [digits, top] = [extract(bits, 3, 3), extract(bits, 2, 1)];
  const exponent = concat([extract(bits, 0, 2), fill(not(top), bits.width - fraction - 4), top]);
  return concat([constant(fraction - 3, 0), digits, exponent, signBit(bits)]);
}

/** Whether two results of tame inputs differ by no more than another order of roundings can explain. */
export function areClose(a: Term, b: Term): Term {
  const slack = constant(a.width, 1n << BigInt(fractionBits(a) - 6));
  const isNear = ult(add(sub(rank(a), rank(b)), slack), add(slack, slack));
  const isTiny = (it: Term): Term => ult(magnitude(it), constant(a.width - 1, floatPow2(a.width, -5n)));
  return or(isNear, and(isTiny(a), isTiny(b)), ...[a, b].map((it) => not(ult(magnitude(it), infinity(it)))));
}
