/** Bit counts and reversals, spelt out. A count has `width` bits. */
import { add, concat, eq, extract, ite, zext } from "./build.js";
import { constant, type Term } from "./term.js";

export function isZero(term: Term): Term {
  return eq(term, constant(term.width, 0));
}

/** Equal parts, lowest first. */
export function split(term: Term, width: number): Term[] {
  return Array.from({ length: term.width / width }, (_, i) => extract(term, i * width, width));
}

export function reverse(term: Term, unit: number): Term {
  return concat(split(term, unit).reverse());
}

/** The bits that hold any number up to `limit`. */
export function bitsFor(limit: number): number {
  return Math.max(1, 32 - Math.clz32(limit));
}

function countUntilOne(bits: readonly Term[], width: number): Term {
  const exact = bitsFor(bits.length);
  const count = bits.reduceRight((rest, bit, i) => ite(bit, constant(exact, i), rest), constant(exact, bits.length));
  return zext(count, width);
}

export function leadingZeros(term: Term, width: number): Term {
  return countUntilOne(split(term, 1).reverse(), width);
}

export function trailingZeros(term: Term, width: number): Term {
  return countUntilOne(split(term, 1), width);
}

/** A tree of sums, which is how programs count too, so that a solver finds their common parts. */
export function popCount(term: Term, width: number): Term {
  if (term.width === 1 || term.op === "const") return zext(term.width === 1 ? term : onesIn(term), width);
  const half = 1 << (bitsFor(term.width - 1) - 1);
  const halves = [extract(term, 0, half), extract(term, half, term.width - half)];
  return zext(add(...halves.map((part) => popCount(part, bitsFor(term.width)))), width);
}

function onesIn({ value, width }: Term): Term {
  return constant(bitsFor(width), value.toString(2).replaceAll("0", "").length);
}
