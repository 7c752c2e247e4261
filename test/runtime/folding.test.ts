import { expect } from "chai";
import { selectToy, toyTarget } from "../support/toy-target.js";

describe("folding a load", () => {
  const target = toyTarget(`
    def ADD : Op;
    def NEG : Op<(ins Word:$a)>;
    let mayLoad = true in {
      def LD : Op<(ins Word:$base, simm8:$offset)>;
      def ADDM : Op<(ins Word:$a, Word:$base, simm8:$offset)>;
      def ADDABSM : Op<(ins Word:$a, Word:$base, simm8:$offset)>;
    }
    def ST : Op<(ins Word:$value, Word:$base, simm8:$offset), (outs)> { let mayStore = true; }
    def Address : OperandForms<[OperandForm<(add Word:$base, simm8:$offset), (ops $base, $offset)>,
                                OperandForm<(node Word:$base), (ops $base, 0)>]>;
    def : Pat<(load Address:$p), (LD $p)>;
    def : Pat<(store Word:$v, Address:$p), (ST $v, $p)>;
    def : Pat<(abs Word:$a), (NEG $a)>;
    def : Pat<(add Word:$a, Word:$b), (ADD $a, $b)>;
    def : Pat<(add Word:$a, (load Address:$p)), (ADDM $a, $p)>;
    def : Pat<(add Word:$a, (abs (load Address:$p))), (ADDABSM $a, $p)>;`);
  const load = "%0:_(s32) = G_LOAD %p :: (load (s32))";
  const add = "%r:_(s32) = G_ADD %a, %0";
  const opcodes = (...lines) =>
    selectToy(target, lines.join("\n"))
      .map((line) => /\b[A-Z_]{2,}\b/.exec(line)?.[0])
      .filter(Boolean)
      .join(" ");

  it("takes the address's form and the memory operand along", () => {
    const body = `%1:_(s32) = G_CONSTANT i32 12\n%2:_(p0) = G_PTR_ADD %p, %1\n%0:_(s32) = G_LOAD %2 :: (load (s32), align 8)\n${add}`;
    expect(selectToy(target, body)).to.eql(["%r:word = ADDM %a, %p, 12 :: (load (s32), align 8)"]);
  });

  it("holds an integer among a form's operands to be what the form yields", () => {
    const bare = toyTarget(`
      def LD : Op<(ins Word:$base, simm8:$offset)> { let mayLoad = true; }
      def LD0 : Op<(ins Word:$base)> { let mayLoad = true; }
      def Address : OperandForms<[OperandForm<(add Word:$base, simm8:$offset), (ops $base, $offset)>,
                                  OperandForm<(node Word:$base), (ops $base, 0)>]>;
      def : Pat<(load (Address $base, 0)), (LD0 $base)>;
      def : Pat<(load Address:$p), (LD $p)>;`);
    const offset = "%1:_(s32) = G_CONSTANT i32 12\n%2:_(p0) = G_PTR_ADD %p, %1\n%r:_(s32) = G_LOAD %2 :: (load (s32))";
    expect(selectToy(bare, offset)).to.eql(["%r:word = LD %p, 12 :: (load (s32))"]);
    expect(selectToy(bare, "%r:_(s32) = G_LOAD %p :: (load (s32))")).to.eql(["%r:word = LD0 %p :: (load (s32))"]);
  });

  it("refuses a condition among a form's operands", () => {
    const description = `
      def LD : Op<(ins Word:$base, simm8:$offset)> { let mayLoad = true; }
      def Address : OperandForms<[OperandForm<(add Word:$base, imm:$offset), (ops $base, $offset)>]>;
      def : Pat<(load (Address $base, simm8:$offset)), (LD $base, $offset)>;`;
    expect(() => toyTarget(description)).to.throw("the operands of 'Address' can be named, but not matched");
  });

  it("does not cross a store, a call or an unknown instruction", () => {
    expect(opcodes(load, "G_STORE %b, %p :: (store (s32))", add)).to.equal("LD ST ADD");
    expect(opcodes(load, "UNKNOWN", add)).to.equal("LD UNKNOWN ADD");
  });

  it("does not pass a volatile access, nor repeat one", () => {
    const other = (words) => `%1:_(s32) = G_LOAD %p :: (${words} (s32))\n$r3 = COPY %1`;
    expect(opcodes(load, other("load"), add)).to.equal("LD COPY ADDM");
    expect(opcodes(load, other("volatile load"), add)).to.equal("LD LD COPY ADD");
    expect(opcodes(load.replace("(load", "(volatile load"), add)).to.equal("LD ADD");
  });

  it("does not repeat a load that has another user, at any remove", () => {
    expect(opcodes(load, add, "$r3 = COPY %0")).to.equal("LD ADD COPY");
    const through = [load, "%1:_(s32) = G_ABS %0", "%r:_(s32) = G_ADD %a, %1"];
    expect(opcodes(...through)).to.equal("ADDABSM");
    expect(opcodes(...through, "$r3 = COPY %1")).to.equal("LD NEG ADD COPY");
  });

  it("is not stopped by a debug use, which then names no register", () => {
    expect(selectToy(target, `${load}\nDBG_VALUE %0, $noreg, !1, !DIExpression()\n${add}`)).to.eql([
      "DBG_VALUE $noreg, $noreg, !1, !DIExpression()",
      "%r:word = ADDM %a, %p, 0 :: (load (s32))",
    ]);
  });

  it("does not leave its block", () => {
    expect(opcodes(load, "bb.1:", add)).to.equal("LD ADD");
  });

  it("keeps a volatile load that nothing reads, and drops a plain one", () => {
    expect(opcodes(load.replace("(load", "(volatile load"))).to.equal("LD");
    expect(opcodes(load)).to.equal("");
  });
});
