/**
 * Decides a claim. The source's undefined bits may be chosen to suit, so a claim is proved by any choice that works, and
 * refuted only by inputs for which none does.
 */
import type { Claim } from "./refinement.js";
import type { Obligation } from "../semantics/world.js";
import type { Oracle } from "../solve/oracle.js";
import type { Answer } from "../solve/solver.js";
import { add, and, extract, not, or, overwrite, sub, xor, zext } from "../terms/build.js";
import { evaluator, type Valuation } from "../terms/evaluate.js";
import { assuming, simplifyConjunction, substitute } from "../terms/rewrite.js";
import { constant, FALSE, subterms, variablesOf, type Term } from "../terms/term.js";

type Judgement =
  | { readonly verdict: "proved" | "tested" }
  | { readonly verdict: "refuted"; readonly assignment: Valuation; readonly demand: Obligation };

type Resolution = ReadonlyMap<Term, Term>;

const PROVED: Judgement = { verdict: "proved" };
const TESTED: Judgement = { verdict: "tested" };
/** How many of the replacement's undefined values are each tried as all of the source's. */
const MAX_LENDERS = 3;
/** Up to so many single bits are set in every way: to compare terms, and in one formula for the solver. */
const MAX_TRIED_BITS = 6;
const MAX_SOLVED_BITS = 4;

function areFewBits(choices: readonly Term[], limit: number): boolean {
  return choices.length <= limit && choices.every(({ width }) => width === 1);
}

function settingOf(choices: readonly Term[], bits: number): Resolution {
  return new Map(choices.map((choice, i) => [choice, constant(1, bits >> i)]));
}

function violation({ holds, unless = FALSE }: Obligation): Term {
  return and(not(unless), not(holds));
}

/** Moves what a choice is added to, or exclusive-ored with, to the other side of `left = right`. */
function isolate(left: Term, right: Term, choices: readonly Term[]): [Term, Term] {
  const choice = variablesOf(left).find((variable) => choices.includes(variable) && variable.width === left.width);
  if (!choice || (left.op !== "xor" && left.op !== "add")) return [left, right];
  if (left.op === "xor") return [choice, xor(right, left, choice)];
  return [choice, left.args.includes(choice) ? add(sub(right, left), choice) : add(sub(left, right), choice)];
}

/** Undefined bits that go straight into a result are best chosen as what the replacement has there. */
function evidentChoices({ demands, choices }: Claim): Map<Term, Term> {
  const witness = new Map<Term, Term>();
  for (const [wanted, got] of demands.flatMap(({ values }) => (values && values[0] !== values[1] ? [values] : []))) {
    let at = 0;
    for (const piece of wanted.op === "concat" ? wanted.args : [wanted]) {
      const [part, theirs] = isolate(piece, extract(got, at, piece.width), choices);
      const whole = part.op === "extract" ? part.args[0] : part;
      if (choices.includes(whole) && !variablesOf(theirs).some((variable) => choices.includes(variable))) {
        witness.set(whole, overwrite(witness.get(whole) ?? constant(whole.width, 0), Number(part.value), theirs));
      }
      at += part.width;
    }
  }
  return witness;
}

function witnessesFor(claim: Claim, choices: readonly Term[]): Resolution[] {
  const evident = evidentChoices(claim);
  const rest = choices.filter((choice) => !evident.has(choice));
  const using = (pick: (choice: Term, i: number) => Term | undefined): Resolution =>
    new Map([...evident, ...rest.map((choice, i) => [choice, zext(pick(choice, i) ?? FALSE, choice.width)] as const)]);
  if (rest.length === 0) return [evident];
  const used = new Set(variablesOf(...claim.demands.map(violation)));
  const lenders = claim.undefineds.filter((term) => used.has(term));
  return [
    using((_, i) => lenders[i]),
    using(() => FALSE),
    using(({ width }) => constant(width, -1)),
    ...lenders.slice(0, MAX_LENDERS).map((lender) => using(() => lender)),
  ];
}

export class ClaimJudge {
  /** The bits that made both sides of the last claim alike. The next instance of a rule mostly needs the same. */
  private lastBits = 0;

  constructor(private readonly oracle: Oracle) {}

  /** Without `solves`, it only tests. */
  async judge(claim: Claim, solves: boolean): Promise<Judgement> {
    const { inexact } = claim.situation;
    const given = and(claim.given, not(inexact));
    const broken = and(given, or(...claim.demands.map(violation)));
    const used = new Set(variablesOf(broken));
    const choices = claim.choices.filter((choice) => used.has(choice));
    if (inexact === FALSE && this.canBeMadeAlike(broken, choices)) return PROVED;
    const witnesses = witnessesFor(claim, choices);
    let judgement = TESTED;
    for (const witness of witnesses) {
      judgement = await this.withWitness(claim, substitute(given, witness), witness, solves);
      if (judgement.verdict !== "refuted" || choices.length === 0) break;
      const { assignment } = judgement;
      const inputs = variablesOf(broken).filter((variable) => !choices.includes(variable));
      const fixed = new Map(inputs.map((input) => [input, constant(input.width, assignment.get(input.name) ?? 0n)]));
      if ((await this.oracle.decide(not(substitute(broken, fixed)))).kind === "never") return judgement;
      judgement = TESTED;
      if (witness === witnesses.at(-1))
        judgement = await this.forEveryChoice(claim, broken, choices, witnesses, solves);
    }
    if (judgement !== PROVED || inexact === FALSE) return judgement;
    const matters = or(...claim.demands.map(({ unless = FALSE }) => not(unless)));
    return (await this.oracle.decide(and(claim.given, inexact, matters), solves)).kind === "never" ? PROVED : TESTED;
  }

  /** Whether some setting of a few single bits leaves nothing to prove. */
  private canBeMadeAlike(broken: Term, choices: readonly Term[]): boolean {
    if (!areFewBits(choices, MAX_TRIED_BITS)) return false;
    for (let n = 0; n < 1 << choices.length; n++) {
      if (substitute(broken, settingOf(choices, n ^ this.lastBits)) !== FALSE) continue;
      this.lastBits ^= n;
      return true;
    }
    return false;
  }

  private async withWitness(claim: Claim, given: Term, witness: Resolution, solves: boolean): Promise<Judgement> {
    let judgement = PROVED;
    for (const demand of claim.demands) {
      const needed = and(given, not(substitute(demand.unless ?? FALSE, witness)));
      const fails = assuming(needed, not(substitute(demand.holds, witness)));
      if (fails === FALSE) continue;
      const answer = await this.oracle.decide(simplifyConjunction(and(needed, fails)), solves && judgement === PROVED);
      if (answer.kind === "unknown") judgement = TESTED;
      if (answer.kind !== "possible") continue;
      const chosen = evaluator([...witness.values()])(answer.assignment);
      const assignment = new Map([
        ...answer.assignment,
        ...[...witness.keys()].map(({ name }, i) => [name, chosen[i]] as const),
      ]);
      return { verdict: "refuted", assignment, demand };
    }
    return judgement;
  }

  /** No one way of choosing suits all inputs: first tries them together, then leaves the choice to the solver. */
  private async forEveryChoice(
    claim: Claim,
    broken: Term,
    choices: Term[],
    witnesses: Resolution[],
    solves: boolean,
  ): Promise<Judgement> {
    const fewBits = areFewBits(choices, MAX_SOLVED_BITS);
    const every = Array.from({ length: fewBits ? 1 << choices.length : 0 }, (_, n) => settingOf(choices, n));
    let answer: Answer = await this.oracle.decide(
      and(...(fewBits ? every : witnesses).map((witness) => substitute(broken, witness))),
      solves,
    );
    if (answer.kind === "possible" && !fewBits) {
      const computes = subterms([broken]).some(({ compute }) => compute);
      answer = await this.oracle.decide(broken, true, new Set(choices));
      if (computes && answer.kind === "possible") return TESTED;
    }
    if (answer.kind !== "possible") return answer.kind === "never" ? PROVED : TESTED;
    const { assignment } = answer;
    const demand = claim.demands.find((it) => evaluator([violation(it)])(assignment)[0] === 1n) ?? claim.demands[0];
    return { verdict: "refuted", assignment, demand };
  }
}
