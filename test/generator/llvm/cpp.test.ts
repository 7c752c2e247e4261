import { expect } from "chai";
import { asCondition, NotTranslatable, parseCpp } from "../../../generator/llvm/cpp-expression.js";
import { compileCondition } from "../../../runtime/engine/expr/compile.js";
import { intExpr } from "../../../runtime/engine/expr/expr.js";
import { toyTarget } from "../../support/toy-target.js";

const subtarget = toyTarget().subtarget();

function holds(code: string, value: bigint) {
  const names = (path) => (path === "Imm" ? { expr: intExpr(value), bits: 64, isSigned: true } : undefined);
  return compileCondition(asCondition(parseCpp(code, names)), subtarget);
}

describe("C++ one-liners", () => {
  const CASES = [
    ["isInt<12>(Imm)", [-2048, 2047], [-2049, 2048]],
    ["isUInt<5>(Imm)", [0, 31], [-1, 32]],
    ["isUInt<64>(Imm)", [-1], []],
    ["isShiftedInt<4, 2>(Imm)", [-32, 28], [-36, 32, 2]],
    ["isShiftedUInt<4, 2>(Imm) && Imm != 0", [4, 60], [0, 64, -4]],
    ["Imm >= -3 && Imm < 0x10 || Imm == 100", [-3, 15, 100], [-4, 16]],
    ["(uint64_t)Imm < 8", [7], [-1, 8]],
    ["((uint32_t)Imm) < 32", [31, 2 ** 32], [-1]],
    ["Imm == (int8_t)Imm", [-128, 127], [128]],
    ["Imm < 8u", [-1], [8]],
    ["Imm < 8ULL", [7], [-1]],
    ["!(Imm & 3) && Imm % 3 == 0", [12, -12], [4, 3]],
    ["isPowerOf2_32(~Imm)", [-2, 2 ** 32 - 2], [0]],
    ["isInt<8>(-Imm)", [128], [-128]],
    ["static_cast<uint16_t>(Imm << 4) >> 4 == Imm", [4095], [4096]],
  ] as const;
  for (const [code, yes, no] of CASES) {
    it(`reads ${code} with C++'s conversions`, () => {
      expect([...yes, ...no].map((value) => holds(code, BigInt(value)))).to.eql([
        ...yes.map(() => true),
        ...no.map(() => false),
      ]);
    });
  }

  it("gives up on whatever it does not know", () => {
    for (const code of [
      "isLegal(Imm)",
      "Imm ? 1 : 0",
      "Other < 3",
      "Imm / (Imm - 1)",
      "Imm <",
      "",
      "isInt<3>(Imm) junk",
      "1.5 < Imm",
    ]) {
      expect(() => holds(code, 1n), code).to.throw(NotTranslatable);
    }
  });
});
