import { expect } from "chai";
import { compileMir } from "../../runtime/index.js";
import { mirFunction, selectToy, toyErrors, toyTarget } from "../support/toy-target.js";

const MACHINE = `
let Defs = [CC] in {
  def CMP : Op<(ins Word:$a, Word:$b), (outs)>;
  def CLEAR : Op<(ins)>;
  def ADDS : Op;
  def AND : Op;
}
let Uses = [CC] in {
  def PICK : Op;
  let Defs = [CC] in def ADC : Op;
}
def SHIFT : Op<(ins Word:$a)> { let Uses = [R1]; }
def WIDE : Register { let SubRegs = [R0, R1]; let SubRegIndices = [lo, hi]; }
def SWAP : Op<(ins Word:$a)> { let Defs = [WIDE]; }
def : Pat<(i32 0), (CLEAR)>;
def : Pat<(and Word:$a, Word:$b), (AND $a, $b)>;
def : Pat<(shl Word:$a, Word:$b), (sequence (copyTo R1, $b), (SHIFT $a))>;
def : Pat<(bswap Word:$a), (SWAP $a)>;
`;
const RULES = `
def : Pat<(smin Word:$a, Word:$b), (sequence (CMP $a, $b), (PICK $a, 0))>;
def : Pat<(smax Word:$a, Word:$b), (sequence (CMP $a, $b), (PICK (PICK $a, $b), (G_AND $a, (i32 0))))>;
def : Pat<(umin Word:$a, Word:$b), (PICK (i32 (ADDS:$sum $a, $b)), (G_AND $sum, $b))>;
def : Pat<(umax Word:$a, Word:$b), (PICK (ADC (ADDS $a, $b), $b), 0)>;
def : Pat<(rotl Word:$a, Word:$b), (sequence (copyTo R1, $b), (SHIFT (G_SHL $a, $a)))>;
`;

describe("a physical register that a nested selection overwrites", () => {
  const target = toyTarget(MACHINE + RULES);
  const select = (opcode: string) => selectToy(target, `%r:_(s32) = ${opcode} %a, %b`);

  it("is computed after it instead", () => {
    expect(select("G_SMIN")).to.eql([
      "%0:word = CLEAR implicit-def dead $cc",
      "CMP %a, %b, implicit-def $cc",
      "%r:word = PICK %a, %0, implicit $cc",
    ]);
  });

  it("is computed again if it has been read meanwhile", () => {
    expect(select("G_SMAX")).to.eql([
      "CMP %a, %b, implicit-def $cc",
      "%0:word = PICK %a, %b, implicit $cc",
      "%1:word = CLEAR implicit-def dead $cc",
      "%2:word = AND %a, %1, implicit-def dead $cc",
      "CMP %a, %b, implicit-def $cc",
      "%r:word = PICK %0, %2, implicit $cc",
    ]);
  });

  it("is computed again if its writer's result is needed", () => {
    expect(select("G_UMIN")).to.eql([
      "%0:word = ADDS %a, %b, implicit-def $cc",
      "%1:word = AND %0, %b, implicit-def dead $cc",
      "%2:word = ADDS %a, %b, implicit-def $cc",
      "%r:word = PICK %0, %1, implicit $cc",
    ]);
  });

  it("is saved if a copy can do that", () => {
    expect(select("G_ROTL")).to.eql([
      "$r1 = COPY %b",
      "%0:word = COPY $r1",
      "$r1 = COPY %a",
      "%1:word = SHIFT %a, implicit $r1",
      "$r1 = COPY %0",
      "%r:word = SHIFT %1, implicit $r1",
    ]);
  });

  it("is an error if it can be neither", () => {
    expect(() => select("G_UMAX")).to.throw("CLEAR overwrites $cc before PICK has read it");
  });

  it("is saved for the input too, under any of its names", () => {
    expect(selectToy(target, "$r1 = COPY %b\n%x:_(s32) = G_BSWAP %a\n$r2 = COPY %x\nCALL implicit $r1")).to.eql([
      "$r1 = COPY %b",
      "%0:word = COPY $r1",
      "%x:word = SWAP %a, implicit-def dead $wide",
      "$r1 = COPY %0",
      "$r2 = COPY %x",
      "CALL implicit $r1",
    ]);
  });
});

describe("a pattern that itself overwrites a compare's flags", () => {
  it("is an error", () => {
    const pattern = "def : Pat<(smin Word:$a, Word:$b), (sequence (CMP $a, $b), (PICK $a, (CLEAR)))>;";
    expect(toyErrors(MACHINE + pattern).join()).to.include(
      "clobbered-register: 'CLEAR' overwrites CC between 'CMP' and 'PICK'",
    );
  });
});

describe("the machine verifier", () => {
  const target = toyTarget(MACHINE);
  const verify = (between: string) => () => {
    const body = `%a:word = COPY $r2\nCMP %a, %a, implicit-def $cc\n$r1 = COPY %a\n${between}\nRET implicit $cc, implicit $r1`;
    return compileMir(mirFunction(body, "selected: true\n"), target, { runPasses: ["localizer"], verify: true });
  };

  it("follows physical registers and their parts", () => {
    expect(verify("%x:word = CLEAR implicit-def dead $cc")).to.throw("$cc is read after CLEAR has overwritten it");
    expect(verify("%x:word = SWAP %a, implicit-def dead $wide")).to.throw("$r1 is read after SWAP has overwritten it");
    expect(verify("%x:word = CLEAR implicit-def dead $cc\nCMP %x, %a, implicit-def $cc")).to.not.throw();
  });
});
