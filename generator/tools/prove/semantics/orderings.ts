/** Orderings as sets of guarantees, so that one is at least as strong as another if it has all its bits. */
import { and, eq, ite, not, zext } from "../terms/build.js";
import { isZero } from "../terms/counts.js";
import { constant, type Term } from "../terms/term.js";

export const [ATOMIC, ACQUIRES, RELEASES, IN_TOTAL_ORDER] = [1, 2, 4, 8];
/** By the number of an ordering. */
const GUARANTEES = [0, 1, 1, 3, 5, 7, 15];

export function guarantees(bits: number): Term {
  return constant(4, bits);
}

/** `ordering` is numbered as `orderingOf` gives it. */
export function guaranteesOf(ordering: Term): Term {
  const is = (number: number): Term =>
    eq(zext(ordering, Math.max(3, ordering.width)), constant(Math.max(3, ordering.width), number));
  return GUARANTEES.reduce((other, bits, number) => ite(is(number), guarantees(bits), other), guarantees(0));
}

export function includes(given: Term, wanted: Term): Term {
  return isZero(and(wanted, not(given)));
}
