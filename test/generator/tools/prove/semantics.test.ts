import { expect } from "chai";
import fc from "fast-check";
import { compute, UndefinedBehaviour } from "../../../support/concrete.js";

const bitsOf = (value: number) => new BigUint64Array(Float64Array.of(value).buffer)[0];
const numberOf = (bits: bigint) => new Float64Array(BigUint64Array.of(bits).buffer)[0];
const double = (value: number): [number, bigint] => [64, bitsOf(value)];
const anyDouble = fc.oneof(fc.double(), fc.double({ min: -9, max: 9 }), fc.constantFrom(0, -0, 2.5, Infinity, NaN));
const forDoubles = (check: (a: number, b: number) => void) =>
  fc.assert(fc.property(anyDouble, anyDouble, check), { seed: 1, numRuns: 300 });

const NATIVE: [string, (...operands: number[]) => number][] = [
  ["G_FADD", (a, b) => a + b],
  ["G_FSUB", (a, b) => a - b],
  ["G_FMUL", (a, b) => a * b],
  ["G_FDIV", (a, b) => a / b],
  ["G_FREM", (a, b) => a % b],
  ["G_FMINIMUM", (a, b) => Math.min(a, b)],
  ["G_FSQRT", Math.sqrt],
  ["G_FFLOOR", Math.floor],
  ["G_FCEIL", Math.ceil],
];

describe("the semantics of generic opcodes", () => {
  for (const [opcode, native] of NATIVE) {
    it(`compute ${opcode} as the machine does`, () => {
      forDoubles((...pair) => {
        const operands = pair.slice(0, native.length);
        expect(numberOf(compute(opcode, 64, operands.map(double)))).to.eql(native(...operands));
      });
    });
  }

  it("round to single precision, and compare, as the machine does", () => {
    forDoubles((a, b) => {
      const single = compute("G_FPTRUNC", 32, [double(a)]);
      expect(numberOf(compute("G_FPEXT", 64, [[32, single]]))).to.eql(Math.fround(a));
      const holds = (predicate: string) => compute("G_FCMP", 1, [a, b].map(double), predicate) === 1n;
      expect(["olt", "uge", "oeq"].map(holds)).to.eql([a < b, !(a < b), a === b]);
    });
  });

  it("convert to integers, with poison or saturation out of range", () => {
    const convert = (opcode: string, value: number) => compute(opcode, 8, [double(value)]);
    expect([-128.9, 128, NaN].map((value) => convert("G_FPTOSI", value))).to.eql([128n, null, null]);
    expect([-1, 300, NaN].map((value) => convert("G_FPTOUI_SAT", value))).to.eql([0n, 255n, 0n]);
  });

  it("leave a fixed-point product that does not fit undefined, as LLVM's reference does", () => {
    const product = (opcode: string, a: bigint, b: bigint) =>
      compute(opcode, 4, [
        [4, a],
        [4, b],
        [64, 1n],
      ]);
    expect([product("G_UMULFIX", 3n, 2n), product("G_UMULFIX", 15n, 1n), product("G_SMULFIX", 3n, -2n)]).to.eql([
      3n,
      7n,
      13n,
    ]);
    expect(() => product("G_UMULFIX", 8n, 4n)).to.throw(UndefinedBehaviour);
    expect(() => product("G_SMULFIX", 4n, 4n)).to.throw(UndefinedBehaviour);
    expect(product("G_UMULFIXSAT", 8n, 4n)).to.equal(15n);
  });
});
