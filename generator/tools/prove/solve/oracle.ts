/**
 * Decides whether a formula can be true, by the cheapest means that works. Answers are remembered by the formula's text,
 * so a rule is proved again exactly when it, a Meaning that it uses or the prover has changed what has to be shown.
 */
import { createHash } from "node:crypto";
import { readCache, writeCache } from "../../files/cache-folder.js";
import { and, or } from "../terms/build.js";
import { evaluator, type Valuation } from "../terms/evaluate.js";
import { independentParts } from "../terms/rewrite.js";
import { toSmt } from "../terms/smt.js";
import { FALSE, subterms, type Term } from "../terms/term.js";
import {
  isFalseInEveryOrder,
  isHard,
  isProduct,
  isShiftedConstant,
  splitsOf,
  type Case,
  type Ranges,
  type CaseSplit,
} from "./cases.js";
import { abstractionsOf } from "./products.js";
import { inputBitsOf, searchAll, searchSome } from "./sampling.js";
import { Solver, type Answer } from "./solver.js";

const FIRST_SAMPLES = 40;
const LAST_SAMPLES = 600;
/** Inputs of at most this many bits are all tried: before the solver, and after it has given up. */
const FEW_BITS = 8;
const MOST_BITS = 14;
/** For floats: a half, and whether it is poison. */
const MOST_FLOAT_BITS = 17;
const FLOAT_SAMPLES = 2000;
const FLOAT_SHARE = 3;
/** A question and its cases may take this many times the steps of one call. Other work is counted as steps too. */
const ALLOWANCE = 6;
const STEPS_PER_CALL = 20_000;
const STEPS_PER_TERM = 5;
/** Shifts and products of this width are no trouble to the solver. */
const NARROW = 9;
/** What the solver does not soon see of wide products it never does, so those questions get only a share of its steps. */
const WIDE = 32;
const WIDE_SHARE = 0.1;
const PRODUCTS_SHARE = 0.4;
const CACHE_KEY = "verify";
const CACHE_VERSION = "1";
/** Changes when the prover gets stronger, so that what it gave up on is tried again. */
const METHOD = 7;
/** So that a run that is interrupted is not lost. */
const SAVE_EVERY_MS = 10_000;
const MAX_REMEMBERED = 200_000;

interface Allowance {
  left: number;
}

const NEVER: Answer = { kind: "never" };
const UNKNOWN: Answer = { kind: "unknown" };

export class Oracle {
  /** How many questions the solver was given. */
  solverCalls = 0;
  private readonly solver = new Solver();
  /** The hashes of formulas that are never true, and of others with the effort that was spent on them in vain. */
  private readonly settled = new Set<string>();
  private readonly answers = new WeakMap<Term, Answer>();
  private saved: number;
  private savedAt = Date.now();

  constructor(
    private readonly steps: number,
    private readonly usesCache: boolean,
  ) {
    if (usesCache) for (const line of readSettled()) this.settled.add(line);
    this.saved = this.settled.size;
  }

  /** Without `solves`, it only tests. */
  async decide(formula: Term, solves = true, universal: ReadonlySet<Term> = new Set()): Promise<Answer> {
    if (formula.op === "const") return formula === FALSE ? NEVER : { kind: "possible", assignment: new Map() };
    if (universal.size > 0) return this.lookUp(formula, solves, universal);
    const known = this.answers.get(formula);
    if (known) return known;
    const parts = independentParts(formula);
    const answer = await (parts.length > 1 ? this.decideApart(parts, solves) : this.lookUp(formula, solves, universal));
    if (answer.kind !== "unknown") this.answers.set(formula, answer);
    return answer;
  }

  /** The parts of one rule's formulas recur in those of others. */
  private async decideApart(parts: readonly Term[], solves: boolean): Promise<Answer> {
    if (parts.some((part) => this.answers.get(part)?.kind === "never")) return NEVER;
    const assignments: Valuation[] = [];
    for (const part of parts) {
      const answer = await this.decide(part, solves);
      if (answer.kind === "never") return NEVER;
      if (answer.kind === "possible") assignments.push(answer.assignment);
    }
    return assignments.length < parts.length
      ? UNKNOWN
      : { kind: "possible", assignment: new Map(assignments.flatMap((own) => [...own])) };
  }

  private async lookUp(formula: Term, solves: boolean, universal: ReadonlySet<Term>): Promise<Answer> {
    if (isFalseInEveryOrder(formula)) return NEVER;
    const script = toSmt(formula, universal);
    const functions = subterms([formula]).flatMap(({ op, name }) => (op === "apply" ? [name] : []));
    const hash = createHash("sha256").update(`${script.text}${functions.join()}`).digest("base64").slice(0, 22);
    const inVain = `${hash} ${METHOD} ${solves ? this.steps : 0}`;
    if (this.settled.has(hash)) return NEVER;
    if (this.settled.has(inVain)) return UNKNOWN;
    const answer =
      universal.size > 0
        ? await this.solve(formula, { left: this.steps }, 1, universal)
        : await this.search(formula, solves);
    if (answer.kind !== "possible") this.settled.add(answer.kind === "never" ? hash : inVain);
    if (Date.now() - this.savedAt > SAVE_EVERY_MS) this.save();
    return answer;
  }

  save(): void {
    if (this.usesCache && this.settled.size > this.saved) {
      const lines = [...new Set([...readSettled(), ...this.settled])].slice(-MAX_REMEMBERED);
      writeCache(CACHE_KEY, CACHE_VERSION, Buffer.from(lines.join("\n")));
    }
    [this.saved, this.savedAt] = [this.settled.size, Date.now()];
  }

  private async search(formula: Term, solves: boolean): Promise<Answer> {
    const functions = subterms([formula]).filter(({ op }) => op === "apply");
    const bits = functions.every(({ compute }) => compute) ? inputBitsOf(formula) : Infinity;
    const hasFloats = functions.some(({ compute }) => compute);
    if (bits <= FEW_BITS) return answerWith(searchAll(formula), NEVER);
    const sample = searchSome(formula, solves ? FIRST_SAMPLES : 4 * FIRST_SAMPLES, hasFloats);
    if (sample || !solves) return answerWith(sample, UNKNOWN);
    // Unknown functions may be any at all, so the solver's example may not be one.
    const isSettled = (answer: Answer): boolean =>
      answer.kind === "never" || (answer.kind === "possible" && evaluator([formula])(answer.assignment)[0] === 1n);
    let answer = await this.prove(formula, { left: ALLOWANCE * this.steps });
    if (isSettled(answer)) return answer;
    const hardCase = hasFloats && searchSome(formula, FLOAT_SAMPLES, true);
    if (hardCase) return answerWith(hardCase, UNKNOWN);
    if (functions.some(({ definition }) => definition)) {
      this.solverCalls++;
      answer = await this.solver.check(toSmt(formula, new Set(), true), FLOAT_SHARE * this.steps);
      if (isSettled(answer)) return answer;
    }
    if (bits <= (hasFloats ? MOST_FLOAT_BITS : MOST_BITS)) return answerWith(searchAll(formula), NEVER);
    return hasFloats ? UNKNOWN : answerWith(searchSome(formula, LAST_SAMPLES), UNKNOWN);
  }

  private async prove(formula: Term, allowance: Allowance, given: Ranges = new Map()): Promise<Answer> {
    const terms = subterms([formula]);
    if (inputBitsOf(formula) <= FEW_BITS && !terms.some(({ op }) => op === "apply"))
      return answerWith(searchAll(formula), NEVER);
    if (terms.every((term) => !isHard(term) || term.width <= NARROW || isShiftedConstant(term))) {
      const answer = await this.solve(formula, allowance);
      if (answer.kind !== "unknown" || !terms.some(isHard)) return answer;
    }
    const ranges = new Map(given);
    const cases = await this.casesOf(formula, allowance, ranges);
    const easy: Term[] = [];
    for (const { condition, rest } of cases ?? []) {
      if (!subterms([rest]).some(isHard)) {
        easy.push(and(condition, rest));
        continue;
      }
      const answer = await this.prove(rest, allowance, ranges);
      if (answer.kind === "possible") return this.solve(and(condition, rest), { left: this.steps });
      if (answer.kind === "unknown") return answer;
    }
    const whole = cases ? or(...easy) : formula;
    const abstractions = abstractionsOf(whole);
    for (const abstract of abstractions) {
      if ((await this.solve(abstract, allowance, PRODUCTS_SHARE)).kind === "never") return NEVER;
    }
    const isWide = subterms([whole]).some((term) => isProduct(term) && term.width >= WIDE);
    return this.solve(whole, allowance, isWide ? WIDE_SHARE : 1);
  }

  /** Adds to `ranges`, so that what holds of the other variables is not proved again in each case. */
  private async casesOf(
    formula: Term,
    allowance: Allowance,
    ranges: Map<Term, readonly Term[]>,
  ): Promise<Case[] | null> {
    let chosen: CaseSplit | undefined;
    for (const split of allowance.left > 0 ? splitsOf(formula, ranges) : []) {
      if (chosen && !split.range) break;
      if ((await this.decide(split.outside)).kind !== "never") continue;
      if (split.range) ranges.set(...split.range);
      chosen ??= split;
    }
    allowance.left -= (chosen?.count ?? 0) * subterms([formula]).length * STEPS_PER_TERM;
    return chosen?.cases() ?? null;
  }

  private async solve(formula: Term, allowance: Allowance, share = 1, universal?: ReadonlySet<Term>): Promise<Answer> {
    if (formula === FALSE || allowance.left <= 0) return formula === FALSE ? NEVER : UNKNOWN;
    this.solverCalls++;
    const answer = await this.solver.check(toSmt(formula, universal), Math.ceil(share * this.steps));
    allowance.left -= STEPS_PER_CALL + this.solver.lastSteps;
    return answer;
  }
}

function answerWith(assignment: Valuation | null, otherwise: Answer): Answer {
  return assignment ? { kind: "possible", assignment } : otherwise;
}

function readSettled(): string[] {
  return readCache(CACHE_KEY, CACHE_VERSION)?.toString().split("\n") ?? [];
}
