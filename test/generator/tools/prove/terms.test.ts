import { expect } from "chai";
import { Solver } from "../../../../generator/tools/prove/solve/solver.js";
import { and, eq, not, or } from "../../../../generator/tools/prove/terms/build.js";
import { evaluator } from "../../../../generator/tools/prove/terms/evaluate.js";
import { assuming, rebuild } from "../../../../generator/tools/prove/terms/rewrite.js";
import { toSmt } from "../../../../generator/tools/prove/terms/smt.js";
import {
  constant,
  intern,
  subterms,
  variable,
  variablesOf,
  type Term,
} from "../../../../generator/tools/prove/terms/term.js";
import { forAll, Random } from "../../../support/random.js";

const BINARY = [
  "add",
  "add",
  "mul",
  "and",
  "or",
  "xor",
  "udiv",
  "urem",
  "sdiv",
  "srem",
  "shl",
  "lshr",
  "ashr",
] as const;

function edgeValue(random: Random, width: number): bigint {
  const bit = 1n << BigInt(random.below(width));
  return BigInt.asUintN(width, random.pick([0n, 1n, -1n, bit, bit - 1n, -bit, random.bits(width), random.bits(width)]));
}

/** A term as it is written, with no simplification. */
function rawTerm(random: Random, width: number, depth: number): Term {
  const below = (own = width) => rawTerm(random, own, depth - 1);
  const kind = depth === 0 ? random.below(2) : random.below(11);
  const narrow = 1 + random.below(Math.max(1, width - 1));
  if (kind === 0) return variable(`${random.pick(["x", "y"])}${width}`, width);
  if (kind === 1) return constant(width, edgeValue(random, width));
  if (kind === 2) return intern("ite", width, [below(1), below(), below()]);
  if (kind === 3) return intern("extract", width, [below(width + 4)], BigInt(random.pick([0, 0, 1, 4])));
  if (kind <= 6 && width === 1) {
    const compared = random.pick([1, 4, 8]);
    return intern(random.pick(["eq", "ult", "slt"] as const), 1, [below(compared), below(compared)]);
  }
  if (kind === 4) return intern("concat", width, [below(narrow), below(width - narrow)]);
  if (kind <= 6) {
    const extend = () => {
      const low = below(narrow);
      const sign = kind === 5 ? constant(1, 0) : intern("extract", 1, [low], BigInt(narrow - 1));
      return intern("concat", width, [low, intern("fill", width - narrow, [sign])]);
    };
    return intern(random.pick(BINARY), width, [extend(), extend()]);
  }
  return intern(random.pick(BINARY), width, [below(), below()]);
}

function simplified(root: Term): Term {
  const done = new Map<Term, Term>();
  for (const term of subterms([root]))
    done.set(
      term,
      rebuild(
        term,
        term.args.map((arg) => done.get(arg)),
      ),
    );
  return done.get(root);
}

function inputsFor(random: Random, ...terms: Term[]) {
  return new Map(variablesOf(...terms).map(({ name, width }) => [name, edgeValue(random, width)]));
}

describe("the prover's terms", () => {
  it("keep their value when they are simplified", () => {
    forAll(1, 2500, (random) => {
      const raw = rawTerm(random, random.pick([1, 4, 8]), 3);
      const evaluate = evaluator([raw, simplified(raw)]);
      for (let round = 0; round < 8; round++) {
        const [expected, actual] = evaluate(inputsFor(random, raw));
        if (expected !== actual) expect(actual, toSmt(eq(raw, variable("result", raw.width))).text).to.equal(expected);
      }
    });
  });

  it("keep their value wherever what is assumed holds", () => {
    forAll(2, 400, (random) => {
      const [a, b, c] = [0, 1, 2].map(() => simplified(rawTerm(random, 1, 2)));
      const [assumption, term] = [random.pick([and(a, not(b)), not(or(a, b)), or(a, b)]), or(and(a, c), b)];
      const evaluate = evaluator([assumption, term, assuming(assumption, term)]);
      for (let round = 0; round < 8; round++) {
        const [holds, expected, actual] = evaluate(inputsFor(random, a, b, c));
        if (holds === 1n) expect(actual).to.equal(expected);
      }
    });
  });

  it("have the same value for the solver", async function () {
    this.timeout(30_000);
    const random = new Random("solver");
    const terms = Array.from({ length: 300 }, () => simplified(rawTerm(random, random.pick([1, 4, 8]), 2)));
    const solver = new Solver();
    for (let round = 0; round < 3; round++) {
      const inputs = inputsFor(random, ...terms);
      const values = evaluator(terms)(inputs);
      const given = variablesOf(...terms).map((input) => eq(input, constant(input.width, inputs.get(input.name))));
      const differs = or(...terms.map((term, i) => not(eq(term, constant(term.width, values[i])))));
      expect((await solver.check(toSmt(and(...given, differs)), 1e7)).kind).to.equal("never");
      expect((await solver.check(toSmt(and(...given, not(differs))), 1e7)).kind).to.equal("possible");
    }
  });
});
