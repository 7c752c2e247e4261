/** Property tests: on each machine, over opcodes and types, the passes leave legal code that computes the same. */
import { expect } from "chai";
import { Random } from "../../../support/random.js";
import { expectSameMeaning, machine, MACHINES, OPTIMIZING } from "./machines.js";
import { RandomFunction } from "./random-function.js";
import { OPERATIONS } from "./random-operations.js";

/** For a longer search: SEEDS=50 mocha ... */
const SEEDS = Number(process.env.SEEDS ?? 1);
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 0);
const ARITHMETIC =
  "ADD SUB MUL AND OR XOR SHL LSHR ASHR ICMP SELECT SEXT_INREG UDIV SDIV UREM SREM UMIN SMAX ABS PHI UADDO"
    .split(" ")
    .map((name) => `G_${name}`);

/** Adds the operations to a function. Results before the last are often read only by the next operation. */
function check(name: string, seed: string, opcodes: (random: Random) => string[], maxBits?: number): number {
  const target = machine(name);
  const random = new Random(`${name} ${seed}`);
  const f = new RandomFunction(
    random,
    target.subtarget().pointerType().bits,
    target.tables.legalizer.conventions.length > 0,
    maxBits,
  );
  opcodes(random).forEach((opcode, i, all) => {
    for (const result of OPERATIONS.get(opcode)!(f)) {
      if (i === all.length - 1 || random.chance(0.3)) f.keep(result);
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
    const seeds = Array.from({ length: SEEDS }, (_, i) => FIRST_SEED + i);

    for (const opcode of OPERATIONS.keys()) {
      it(`keep the meaning of ${opcode}`, () => {
        for (const seed of seeds) compared += check(name, `${opcode} ${seed}`, () => [opcode]);
      });
    }

    it("keep the meaning of any operations in a row", () => {
      const opcodes = (random: Random) => [0, 1, 2].map(() => random.pick([...OPERATIONS.keys()]));
      for (const seed of seeds) for (let i = 0; i < 10; i++) compared += check(name, `row ${seed} ${i}`, opcodes, 128);
    });

    it("keep the meaning of narrow arithmetic, on which most combines fire", () => {
      const opcodes = (random: Random) => [0, 1, 2, 3, 4].map(() => random.pick(ARITHMETIC));
      for (const seed of seeds) {
        for (let i = 0; i < 30; i++) compared += check(name, `narrow ${seed} ${i}`, opcodes, [4, 8, 16, 64][i % 4]);
      }
    });

    it("are compared on most inputs, since few meet poison", () => {
      expect(compared).to.be.above(SEEDS * (OPERATIONS.size + 40) * 4 * 0.75);
    });
  });
}
