/** Property tests: on each machine, over opcodes and types, the passes leave legal code that computes the same. */
import { expect } from "chai";
import fc from "fast-check";
import { Random } from "../../../support/random.js";
import { expectSameMeaning, machine, MACHINES, OPTIMIZING } from "./machines.js";
import { RandomFunction } from "./random-function.js";
import { OPERATIONS } from "./random-operations.js";

/** For a longer search: RUNS=50 SEED=2 mocha ... */
const RUNS = Number(process.env.RUNS ?? 1);
const SEED = process.env.SEED ?? "1";
const ARITHMETIC =
  "ADD SUB MUL AND OR XOR SHL LSHR ASHR ICMP SELECT SEXT_INREG UDIV SDIV UREM SREM UMIN SMAX ABS PHI UADDO"
    .split(" ")
    .map((name) => `G_${name}`);

/** What decides an operation's types and operands. Zeros give the narrowest types. */
const fractions = fc.array(
  fc.noBias(fc.nat(255)).map((n) => n / 256),
  { minLength: 24, maxLength: 24 },
);

/** Adds the operations to a function. Results before the last are often read only by the next operation. */
function check(
  name: string,
  operations: { opcode: string; choices: number[] }[],
  seed: number,
  maxBits?: number,
): number {
  const target = machine(name);
  const random = new Random(seed);
  const f = new RandomFunction(
    random,
    target.subtarget().pointerType().bits,
    target.tables.legalizer.conventions.length > 0,
    maxBits,
  );
  operations.forEach(({ opcode, choices }, i, all) => {
    f.random = new Random(seed + i, choices);
    for (const result of OPERATIONS.get(opcode)!(f)) {
      if (i === all.length - 1 || f.random.chance(0.3)) f.keep(result);
      else f.offer(result);
    }
  });
  return [["legalizer"], OPTIMIZING].reduce(
    (sum, passes) => sum + expectSameMeaning(target, f.body, passes, random, 2),
    0,
  );
}

for (const name of MACHINES) {
  describe(`the passes on ${name}`, function () {
    this.timeout(0);
    let compared = 0;

    /** A function that fails is shrunk to few operations of simple types. */
    const holdsFor = (opcodes: string[], maxLength: number, runs: number, maxBits?: number) => {
      const operation = fc.record({ opcode: fc.noBias(fc.constantFrom(...opcodes)), choices: fractions });
      const operations = fc.noBias(fc.array(operation, { minLength: 1, maxLength }));
      const property = fc.property(operations, fc.noShrink(fc.nat()), (drawn, seed) => {
        compared += check(name, drawn, seed, maxBits);
      });
      const seed = new Random(`${name} ${opcodes} ${maxBits} ${SEED}`).below(2 ** 31);
      fc.assert(property, { seed, numRuns: runs * RUNS, includeErrorInReport: true });
    };

    for (const opcode of OPERATIONS.keys()) it(`keep the meaning of ${opcode}`, () => holdsFor([opcode], 1, 1));

    it("keep the meaning of any operations in a row", () => holdsFor([...OPERATIONS.keys()], 4, 10, 128));

    it("keep the meaning of narrow arithmetic, on which most combines fire", () => {
      for (const maxBits of [4, 8, 16, 64]) holdsFor(ARITHMETIC, 7, 8, maxBits);
    });

    it("are compared on most inputs, since few meet poison", () => {
      expect(compared).to.be.above(RUNS * (OPERATIONS.size + 40) * 4 * 0.75);
    });
  });
}
