import { expect } from "chai";
import { floatArithmetic } from "../../../generator/verify/semantics/float-arithmetic.js";
import { Random } from "../../support/random.js";

const double = (bits: bigint) => new Float64Array(BigUint64Array.of(bits).buffer)[0];
const single = (bits: bigint) => new Float32Array(Uint32Array.of(Number(bits)).buffer)[0];
const bitsOf = (value: number) => new BigUint64Array(Float64Array.of(value).buffer)[0];
const EDGES = [0, -0, 1, -1, 0.5, -2.5, 3, 5e-324, 2 ** -1022, 2 ** -149, 1.7e308, Infinity, -Infinity, NaN].map(
  bitsOf,
);

describe("the prover's float arithmetic", () => {
  it("agrees with the host's", () => {
    const random = new Random("floats");
    const draw = () => random.pick([random.pick(EDGES), random.bits(64), bitsOf((random.fraction() - 0.5) * 99)]);
    const run = (opcode: string, width: number, ...args: bigint[]) =>
      floatArithmetic(opcode, width, new Array(args.length).fill(64))(args);
    for (let i = 0; i < 1500; i++) {
      const [a, b] = [draw(), draw()];
      const [x, y] = [double(a), double(b)];
      const results = [
        ...["FADD", "FMUL", "FDIV"].map((op) => run(op, 64, a, b)),
        run("FFLOOR", 64, a),
        run("FCEIL", 64, a),
      ];
      expect(results.map(double), `${x}, ${y}`).to.deep.equal([x + y, x * y, x / y, Math.floor(x), Math.ceil(x)]);
      expect([single(run("FPTRUNC", 32, a)), double(run("UITOFP", 64, a))]).to.deep.equal([Math.fround(x), Number(a)]);
      expect(Number(run("FPTOSI_SAT", 8, a))).to.equal(Math.trunc(Math.max(-128, Math.min(127, x))) || 0);
    }
  });

  it("rounds a fused product once", () => {
    const [near, minusOne] = [bitsOf(1 + 2 ** -30), bitsOf(-1)];
    expect(double(floatArithmetic("FMA", 64, [64, 64, 64])([near, near, minusOne]))).to.equal(2 ** -29 + 2 ** -60);
  });
});
