/**
 * Ways around what solvers find hard. A shift by a known amount is only wiring, and so is a product by a power of two, so
 * a formula is split by the values of such an operand.
 */
import { and, eq, extract, not, or, overwrite } from "../terms/build.js";
import { bitsFor } from "../terms/counts.js";
import { evaluator } from "../terms/evaluate.js";
import { conjunctsOf, simplifyConjunction, substitute } from "../terms/rewrite.js";
import { constant, FALSE, subterms, TRUE, variablesOf, type Term } from "../terms/term.js";

/** Under the condition, the formula is `rest`. */
export interface Case {
  readonly condition: Term;
  readonly rest: Term;
}

/** The cases cover the formula if `outside` is never true. */
export interface CaseSplit {
  readonly outside: Term;
  readonly count: number;
  readonly cases: () => Case[];
  /** A variable, and the values of it that are the cases. */
  readonly range?: readonly [subject: Term, values: readonly Term[]];
}

/** For some variables, all the values that the formula allows. */
export type Ranges = ReadonlyMap<Term, readonly Term[]>;

const MAX_AMOUNT_BITS = 7;
const MAX_CASES = 260;

const isShift = ({ op }: Term): boolean => op === "shl" || op === "lshr" || op === "ashr";

export function isShiftedConstant(term: Term): boolean {
  return isShift(term) && term.args[0].op === "const";
}

export function isProduct({ op, args }: Term): boolean {
  return op === "mul" ? args[1].op !== "const" : /^[us](div|rem)$/.test(op);
}

export function isHard(term: Term): boolean {
  return isShift(term) || isProduct(term);
}

function caseWhere(formula: Term, subject: Term, low: Term): Case[] {
  const rest = simplifyConjunction(substitute(formula, new Map([[subject, overwrite(subject, 0, low)]])));
  return rest === FALSE ? [] : [{ condition: eq(extract(subject, 0, low.width), low), rest }];
}

/** Small numbers, and those next to a power of two or to its negation. */
function usualValues(width: number): Term[] {
  const powers = Array.from({ length: width }, (_, i) => 1n << BigInt(i));
  const near = powers.flatMap((power) => [power, -power]).flatMap((power) => [power, power + 1n, power - 1n]);
  const small = Array.from({ length: 1 << MAX_AMOUNT_BITS }, (_, i) => BigInt(i));
  return [...new Set([...small, ...near].map((value) => BigInt.asUintN(width, value)))].map((value) =>
    constant(width, value),
  );
}

export function* splitsOf(formula: Term, ranges: Ranges): Generator<CaseSplit> {
  const terms = subterms([formula]);
  const shifts = terms.filter(isShift);
  const amounts = variablesOf(...shifts.map(({ args }) => args[1]));
  const conditions = conjunctsOf(formula);
  for (const subject of new Set([
    ...(amounts.length <= 2 ? amounts : []),
    ...variablesOf(...terms.filter(isProduct)),
  ])) {
    const own = and(...conditions.filter((condition) => variablesOf(condition).every((other) => other === subject)));
    if (own === TRUE) continue;
    const holds = evaluator([own]);
    const values = (ranges.get(subject) ?? usualValues(subject.width)).filter(
      ({ value }) => holds(new Map([[subject.name, value]]))[0] === 1n,
    );
    const outside = ranges.has(subject) ? FALSE : and(own, not(or(...values.map((value) => eq(subject, value)))));
    // A question about the subject alone cannot be split by it again.
    const isAlone = variablesOf(formula).length === 1;
    if (values.length <= MAX_CASES && !isAlone)
      yield {
        outside,
        count: values.length,
        range: [subject, values],
        cases: () => values.flatMap((value) => caseWhere(formula, subject, value)),
      };
  }
  const bits = Math.min(MAX_AMOUNT_BITS, bitsFor(Math.max(1, ...shifts.map(({ width }) => width - 1))));
  for (const subject of amounts.length <= 2 ? amounts : []) {
    const lows = Array.from({ length: 1 << Math.min(bits, subject.width) }, (_, low) =>
      constant(Math.min(bits, subject.width), low),
    );
    if (decides(shifts, subject, lows[1])) {
      yield {
        outside: FALSE,
        count: lows.length,
        cases: () => lows.flatMap((low) => caseWhere(formula, subject, low)),
      };
    }
  }
}

/** Whether no amount depends on the subject once its low bits are known. */
function decides(shifts: readonly Term[], subject: Term, low: Term): boolean {
  const known = new Map([[subject, overwrite(subject, 0, low)]]);
  return shifts.every(({ args }) => !variablesOf(substitute(args[1], known)).includes(subject));
}

const isComparison = ({ op }: Term): boolean => op === "eq" || op === "ult" || op === "slt";

/** Whether a formula is false however two values that it compares are ordered, signed and unsigned. */
export function isFalseInEveryOrder(formula: Term): boolean {
  const comparisons = subterms([formula]).filter(isComparison);
  return comparisons.some(({ op, args: [a, b] }) => {
    if (op === "eq") return false;
    const own = comparisons.filter(({ args }) => args.includes(a) && args.includes(b));
    const orders = [[0, 0], [1, 1], [1, -1], [-1, 1], [-1, -1]]; // prettier-ignore
    const isFalseIf = ([unsigned, signed]: number[]): boolean => {
      const holds = (it: Term): boolean =>
        (it.op === "slt" ? signed : unsigned) === (it.op === "eq" ? 0 : it.args[0] === a ? -1 : 1);
      return substitute(formula, new Map(own.map((it) => [it, holds(it) ? TRUE : FALSE]))) === FALSE;
    };
    return own.length > 1 && orders.every(isFalseIf);
  });
}
