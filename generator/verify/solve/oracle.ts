/**
 * Decides whether a formula can be true, by the cheapest means that works. Answers are remembered by the formula's text,
 * so a rule is proved again exactly when it, a Meaning that it uses or the prover has changed what has to be shown.
 */
import { createHash } from "node:crypto";
import { readCache, writeCache } from "../../io/cache-folder.js";
import { and, or } from "../terms/build.js";
import { evaluator } from "../terms/evaluate.js";
import { toSmt } from "../terms/smt.js";
import { FALSE, subterms, type Term } from "../terms/term.js";
import { isHard, splitsOf, type Case } from "./cases.js";
import { abstractionsOf } from "./products.js";
import { inputBitsOf, searchAll, searchSome } from "./sampling.js";
import { Solver, type Answer } from "./solver.js";

const FIRST_SAMPLES = 40;
const LAST_SAMPLES = 600;
/** Inputs of at most this many bits are all tried: before the solver, and after it has given up. */
const FEW_BITS = 8;
const MOST_BITS = 14;
const CACHE_KEY = "verify";
const CACHE_VERSION = "1";
/** Changes when the prover gets stronger, so that what it gave up on is tried again. */
const METHOD = 3;
const MAX_REMEMBERED = 200_000;

const NEVER: Answer = { kind: "never" };
const UNKNOWN: Answer = { kind: "unknown" };

export class Oracle {
  /** How many questions the solver was given. */
  solverCalls = 0;
  private readonly solver = new Solver();
  /** The hashes of formulas that are never true, and of others with the effort that was spent on them in vain. */
  private readonly settled = new Set<string>();
  private readonly known: number;

  constructor(
    private readonly steps: number,
    private readonly usesCache: boolean,
  ) {
    if (usesCache) for (const line of readSettled()) this.settled.add(line);
    this.known = this.settled.size;
  }

  /** Without `solves`, it only tests. */
  async decide(formula: Term, solves = true, universal: ReadonlySet<Term> = new Set()): Promise<Answer> {
    if (formula.op === "const") return formula === FALSE ? NEVER : { kind: "possible", assignment: new Map() };
    const script = toSmt(formula, universal);
    const functions = subterms([formula]).flatMap(({ op, name }) => (op === "apply" ? [name] : []));
    const hash = createHash("sha256").update(`${script.text}${functions.join()}`).digest("base64").slice(0, 22);
    const inVain = `${hash} ${METHOD} ${solves ? this.steps : 0}`;
    if (this.settled.has(hash)) return NEVER;
    if (this.settled.has(inVain)) return UNKNOWN;
    const answer =
      universal.size > 0
        ? await this.solve(formula, this.steps, universal)
        : await this.search(formula, solves, functions.length > 0);
    if (answer.kind !== "possible") this.settled.add(answer.kind === "never" ? hash : inVain);
    return answer;
  }

  async close(): Promise<void> {
    if (this.usesCache && this.settled.size > this.known) {
      const lines = [...new Set([...readSettled(), ...this.settled])].slice(-MAX_REMEMBERED);
      writeCache(CACHE_KEY, CACHE_VERSION, Buffer.from(lines.join("\n")));
    }
    await this.solver.close();
  }

  private async search(formula: Term, solves: boolean, hasFunctions: boolean): Promise<Answer> {
    const found = (assignment: ReturnType<typeof searchAll>, otherwise: Answer): Answer =>
      assignment ? { kind: "possible", assignment } : otherwise;
    const bits = hasFunctions ? Infinity : inputBitsOf(formula);
    if (bits <= FEW_BITS) return found(searchAll(formula), NEVER);
    const sample = searchSome(formula, solves ? FIRST_SAMPLES : 4 * FIRST_SAMPLES);
    if (sample || !solves) return found(sample, UNKNOWN);
    const answer = await this.prove(formula);
    // The solver's floats are any functions at all, so its example may not be one.
    const isReal = answer.kind === "possible" && evaluator([formula])(answer.assignment)[0] === 1n;
    if (answer.kind === "never" || isReal) return answer;
    return bits <= MOST_BITS ? found(searchAll(formula), NEVER) : found(searchSome(formula, LAST_SAMPLES), UNKNOWN);
  }

  private async prove(formula: Term): Promise<Answer> {
    const cases = await this.casesOf(formula);
    if (!cases) return this.proveWhole(formula);
    const easy: Term[] = [];
    for (const { condition, rest } of cases) {
      if (!subterms([rest]).some(isHard)) {
        easy.push(and(condition, rest));
        continue;
      }
      const answer = await this.prove(rest);
      if (answer.kind === "possible") return this.proveWhole(and(condition, rest));
      if (answer.kind === "unknown") return answer;
    }
    return this.proveWhole(or(...easy));
  }

  private async casesOf(formula: Term): Promise<Case[] | null> {
    for (const { cases, outside } of splitsOf(formula)) {
      if ((await this.decide(outside)).kind === "never") return cases();
    }
    return null;
  }

  private async proveWhole(formula: Term): Promise<Answer> {
    if (formula === FALSE) return NEVER;
    for (const abstract of abstractionsOf(formula)) {
      if (abstract === FALSE || (await this.solve(abstract, this.steps / 2)).kind === "never") return NEVER;
    }
    return this.solve(formula, this.steps);
  }

  private solve(formula: Term, steps: number, universal?: ReadonlySet<Term>): Promise<Answer> {
    this.solverCalls++;
    return this.solver.check(toSmt(formula, universal), Math.ceil(steps));
  }
}

function readSettled(): string[] {
  return readCache(CACHE_KEY, CACHE_VERSION)?.toString().split("\n") ?? [];
}
