import { expect } from "chai";
import { compareFloats, evaluateFloat } from "../../../../../generator/tools/prove/interpreter/floats.js";
import { Op } from "../../../../../runtime/index.js";
import { Random } from "../../../../support/random.js";

const bitsOf = (value: number) => new BigUint64Array(Float64Array.of(value).buffer)[0];
const numberOf = (bits: bigint) => new Float64Array(BigUint64Array.of(bits).buffer)[0];
const EDGES = [0, -0, 1, -1.5, 2.5, 5e-324, 2.2e-308, 1.7e308, 3.4028235e38, 1e-45, 2 ** 53, Infinity, -Infinity, NaN];

const NATIVE: [Op, (...operands: number[]) => number][] = [
  [Op.G_FADD, (a, b) => a + b],
  [Op.G_FSUB, (a, b) => a - b],
  [Op.G_FMUL, (a, b) => a * b],
  [Op.G_FDIV, (a, b) => a / b],
  [Op.G_FREM, (a, b) => a % b],
  [Op.G_FMINIMUM, (a, b) => Math.min(a, b)],
  [Op.G_FSQRT, Math.sqrt],
  [Op.G_FFLOOR, Math.floor],
  [Op.G_FCEIL, Math.ceil],
];

describe("the interpreter's floats", () => {
  const random = new Random("floats");
  const values = [
    ...EDGES,
    ...Array.from({ length: 8 }, (_, i) => (i % 2 ? numberOf(random.bits(64)) : random.fraction() * 9)),
  ];
  const pairs = values.flatMap((a) => values.map((b) => [a, b]));

  for (const [opcode, native] of NATIVE) {
    it(`compute ${Op[opcode]} as the machine does`, () => {
      for (const pair of pairs) {
        const operands = pair.slice(0, native.length);
        expect(numberOf(evaluateFloat(opcode, 64, [64, 64], operands.map(bitsOf))!), operands.join()).to.eql(
          native(...operands),
        );
      }
    });
  }

  it("round to single precision, and compare, as the machine does", () => {
    for (const [a, b] of pairs) {
      const single = evaluateFloat(Op.G_FPTRUNC, 32, [64], [bitsOf(a)])!;
      expect(numberOf(evaluateFloat(Op.G_FPEXT, 64, [32], [single])!)).to.eql(Math.fround(a));
      expect(["olt", "uge", "oeq"].map((predicate) => compareFloats(predicate, 64, bitsOf(a), bitsOf(b)))).to.eql([
        a < b,
        !(a < b),
        a === b,
      ]);
    }
  });

  it("convert to integers, with poison or saturation out of range", () => {
    const convert = (opcode: Op, value: number) => evaluateFloat(opcode, 8, [64], [bitsOf(value)]);
    expect([-128.9, 128, NaN].map((value) => convert(Op.G_FPTOSI, value))).to.eql([128n, null, null]);
    expect([-1, 300, NaN].map((value) => convert(Op.G_FPTOUI_SAT, value))).to.eql([0n, 255n, 0n]);
  });
});
