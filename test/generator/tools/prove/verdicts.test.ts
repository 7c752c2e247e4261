import { expect } from "chai";
import { join } from "node:path";
import { verify } from "../../../../generator/index.js";
import { projectPath, scratchFolder } from "../../../support/files.js";

const pat = (source: string, result: string) => `Pat<${source}, ${result}>`;
const where = (test: string) => `[Where<${test}>]`;
const imm = (test: string) => `ImmWhere<i32, ${test}>:$c`;
const WHOLE = ", Provided<(isEq (accessBits), 32)>";
const SHARED = ", Provided<(not (isThreadLocalSymbol $g))>";

/** A rule, its verdict, and the reason. */
// prettier-ignore
const CASES: Record<string, [rule: string, verdict: string, reason?: RegExp]> = {
  "a right pattern": [pat("(i32 (sub GPR:$a, GPR:$b))", "(SUB $a, $b)"), "proved"],
  "a register that is zero in an address": [pat("(i32 (load (G_INTTOPTR simm8:$c)))", "(LW PC, $c)"), "proved"],
  "that register as a value": [pat("(i32 (sub 0, GPR:$b))", "(SUB PC, $b)"), "refuted", /result 0 differs/],
  "swapped operands": [pat("(i32 (sub GPR:$a, GPR:$b))", "(SUB $b, $a)"), "refuted", /result 0 differs/],
  "a difference at one input": [pat(`(i32 (mul GPR:$a, ${imm("(isOneOf $imm, 1, 0x12345679)")}))`, "(ADD $a, ZERO)"), "refuted"],
  "a narrow sum in a wide register": [pat("(i8 (add GPR:$a, GPR:$b))", "(ADD $a, $b)"), "proved"],
  "a narrow shift that reads undefined upper bits": [pat("(i8 (srl GPR:$a, (i32 GPR:$b)))", "(SHR $a, $b)"), "refuted"],
  "a zero extension that does nothing": [pat("(i32 (zext (i8 GPR:$a)))", "(ADDI $a, 0)"), "refuted"],
  "an any extension that does nothing": [pat("(i32 (anyext (i8 GPR:$a)))", "(ADDI $a, 0)"), "proved"],
  "a sum with an any extension": [pat("(i32 (add (anyext (i8 GPR:$a)), GPR:$b))", "(ADD $a, $b)"), "proved"],
  "a masked amount where the machine masks": [pat("(i32 (shl GPR:$a, (i32 (and GPR:$b, 31))))", "(SHL $a, $b)"), "proved"],
  "a masked amount where it does not": [pat("(i32 (srl GPR:$a, (i32 (and GPR:$b, 31))))", "(SHR $a, $b)"), "refuted"],
  "a division whose machine form is total": [pat("(i32 (udiv GPR:$a, GPR:$b))", "(DIV $a, $b)"), "proved"],
  "an immediate in range": [pat("(i32 (add GPR:$a, simm8:$c))", "(ADDI $a, $c)"), "proved"],
  "an immediate one past its range": [pat(`(i32 (add GPR:$a, ${imm("(inRange $imm, -128, 128)")}))`, "(ADDI $a, $c)"), "refuted", /not a valid simm8/],
  "a negated immediate at the minimum": [pat("(i32 (sub GPR:$a, simm8:$c))", "(ADDI $a, (sub 0, $c))"), "refuted", /not a valid simm8/],
  "a product by any power of two": [pat(`(i32 (mul GPR:$a, ${imm("(isPow2 $imm)")}))`, "(SHL $a, (ADDI ZERO, (log2Of $c)))"), "proved"],
  "a carry": [pat("(G_UADDO i32:$a, i32:$b)", "(results (ADDS $a, $b), (GETC))"), "proved"],
  "a carry that is clobbered": [pat("(G_UADDO i32:$a, i32:$b)", "(results (XOR (ADDS $a, $b), ZERO), (GETC))"), "refuted", /result 1/],
  "a load": [pat("(i32 (sextloadi8 Address:$m))", "(LB $m)"), "proved"],
  "sign for zero extension": [pat("(i32 (zextloadi8 Address:$m))", "(LB $m)"), "refuted"],
  "a load that is too wide": [pat("(i32 (extloadi8 Address:$m))", "(LW $m)"), "refuted", /reads memory/],
  "a wrong address": [pat("(i32 (load GPR:$p))", "(LW $p, 4)"), "refuted", /address differs/],
  "a store": [pat("(truncstorei8 (i32 GPR:$v), Address:$m)", "(SB $v, $m)"), "proved"],
  "a store that is too wide": [pat("(truncstorei8 (i32 GPR:$v), Address:$m)", "(SW $v, $m)"), "refuted", /writes memory/],
  "a store that is too narrow": [pat("(store (i32 GPR:$v), Address:$m)", "(SB $v, $m)"), "refuted", /does not write all/],
  "a branch": [pat("(brcond (i32 (setgt (i32 GPR:$a), GPR:$b)), bb:$to)", "(BLT $b, $a, $to)"), "proved"],
  "a branch that differs on equality": [pat("(brcond (i32 (setge (i32 GPR:$a), GPR:$b)), bb:$to)", "(BLT $b, $a, $to)"), "refuted", /branch differs/],
  "a symbol in two halves": [pat("(i32 globaladdr:$g)", '(ADDI (UPPER (symbolRef $g, "hi")), (symbolRef $g, "lo"))') + SHARED, "proved"],
  "a symbol that may be thread-local": [pat("(i32 globaladdr:$g)", '(ADDI (UPPER (symbolRef $g, "hi")), (symbolRef $g, "lo"))'), "refuted"],
  "a symbol without its low half": [pat("(i32 globaladdr:$g)", '(UPPER (symbolRef $g, "hi"))') + SHARED, "refuted"],
  "a sub-register": [pat("(i16 (trunc (i32 GPR:$a)))", "(EXTRACT_SUBREG $a, low16)"), "proved"],
  "the wrong sub-register": [pat("(i16 (trunc (i32 GPR:$a)))", "(EXTRACT_SUBREG $a, high16)"), "refuted"],
  "a lane's bit of a mask": [pat("(i1 (setlt (i32 GPR:$a), GPR:$b))", "(VLT $a, $b)"), "proved"],
  "a mask that is right for lane 0 alone": [pat("(i1 (setlt (i32 GPR:$a), GPR:$b))", "(MASKLT $a, $b)"), "refuted"],
  "a select by a mask": [pat("(i32 (select Mask:$m, GPR:$a, GPR:$b))", "(VSEL $m, $a, $b)"), "proved"],
  "a float sum of a negation": [pat("(f32 (fadd GPR:$a, (fneg GPR:$b)))", "(FSUB $a, $b)"), "proved"],
  "a float difference the wrong way round": [pat("(f32 (fsub GPR:$a, GPR:$b))", "(FSUB $b, $a)"), "refuted"],
  "a float compare that forgets NaN": [pat("(i32 (setult (f32 GPR:$a), GPR:$b))", "(FLT $a, $b)"), "refuted"],
  "an intrinsic with a meaning": [pat("(int_difference GPR:$a, GPR:$b)", "(SUB $a, $b)"), "proved"],
  "an intrinsic with its operands swapped": [pat("(int_difference GPR:$a, GPR:$b)", "(SUB $b, $a)"), "refuted"],
  "the first lane's value of what may differ": [pat("(i32 (abs GPR:$a))", "(FIRST (ABS $a))"), "refuted"],
  "a float atomic of the wrong kind": [pat("(i32 (G_ATOMICRMW_FSUB GPR:$p, GPR:$v))", "(AMOFADD $p, $v)") + WHOLE, "refuted", /stored byte/],
  "a float atomic": [pat("(i32 (G_ATOMICRMW_FADD GPR:$p, GPR:$v))", "(AMOFADD $p, $v)") + WHOLE, "proved"],
  "a constant that one of two operands cannot hold": [pat("(i32 (xor Source:$a, Source:$b))", "(XORS $a, $b)"), "refuted", /immediate \$b/],
  "a rule that asks what defines an operand": [`${pat("(i32 (sra GPR:$a, (i32 GPR:$b)))", "(SUB $a, $b)")}, Provided<(isText (opcodeOf $a), G_MUL)>`, "refuted"],
  "an instruction with no Meaning": [pat("(i32 (or GPR:$a, GPR:$b))", "(MYSTERY $a, $b)"), "unspecified", /MYSTERY has no Meaning/],
  "a rule for a feature that no processor has": [`${pat("(i32 (or GPR:$a, GPR:$b))", "(ADD $a, $b)")}, Requires<${where("(all_of FeatureWide)")}>`, "refuted"],
  "conditions that contradict each other": [pat(`(i32 (add GPR:$a, ${imm("(all_of (isPow2 $imm), (isLt $imm, 1))")}))`, "(ADDI $a, 0)"), "unspecified", /no input meets/],

  "an update that is only monotonic": [pat("(i32 (G_ATOMICRMW_ADD GPR:$p, GPR:$v))", "(AMOADD $p, $v)") + WHOLE, "refuted", /less strongly ordered/],
  "an update done as a load and a store": [pat("(i32 (G_ATOMICRMW_ADD GPR:$p, GPR:$v))", "(sequence (LW:$old $p, 0), (SW (ADD $old, $v), $p, 0), (results $old))") + WHOLE, "refuted", /no longer atomic/],
  "a load that may be volatile, done twice": [pat("(i32 (load GPR:$p))", "(AND (LW $p, 0), (LWNEAR $p))"), "refuted"],
  "a load that faults if it is not aligned": [pat("(i32 (load GPR:$p))", "(LWA $p)"), "refuted", /multiple of 4/],
  "a full fence": [pat("(G_FENCE timm, timm)", "(FENCE)"), "proved"],
  "a fence that only acquires": [pat("(G_FENCE timm, timm)", "(ACQUIRE)"), "refuted", /no fence/],
  "a fence for one thread": [pat("(G_FENCE timm, timm)", "(LOCALFENCE)"), "refuted", /no fence/],
  "an instruction with its feature": [`${pat("(i32 (or GPR:$a, GPR:$b))", "(WIDEOR $a, $b)")}, Requires<${where("(all_of FeatureWide)")}>`, "proved"],
  "an instruction without its feature": [pat("(i32 (or GPR:$a, GPR:$b))", "(WIDEOR $a, $b)"), "refuted", /may build WIDEOR without/],
  "a write to a reserved register": [pat("(i32 (add GPR:$a, GPR:$b))", "(PUSHADD $a, $b)"), "refuted", /SP/],
  "a true SUBREG_TO_REG": [pat("(i32 (zext Half:$a))", "(SUBREG_TO_REG 0, (LOWZ $a), low16)"), "proved"],
  "a false SUBREG_TO_REG": [pat("(i32 (zext Half:$a))", "(SUBREG_TO_REG 0, (LOW $a), low16)"), "refuted"],
  "a sum that rounds toward zero": [pat("(f32 (fadd GPR:$a, GPR:$b))", "(FADDZ $a, $b)"), "refuted"],
  "a set of immediates": [pat("(i32 (sub GPR:$a, sparse:$c))", "(SUB $a, (UPPER (sra $c, 8)))"), "refuted"],

  "a combine that is wrong at one bit": ["Combine<(G_ADD $a, $a), (G_SHL $a, 1)>", "refuted", /poison/],
  "a combine that is wrong above 64 bits": ["Combine<(G_AND $a, -1), (G_AND $a, 0xFFFFFFFFFFFFFFF), [Where<(not (inRange (bitsOf $a), 61, 64))>]>", "refuted"],
  "a combine that is wrong at the width that it names": [`Combine<(G_ADD $a, $b), (G_SUB $a, $b), ${where("(isEq (bitsOf $a), 37)")}>`, "refuted"],
  "a reduction that is right for two lanes": ["Lowering<(G_VECREDUCE_ADD $v), (G_ADD (G_EXTRACT_VECTOR_ELT $v, (i32 0)), (G_EXTRACT_VECTOR_ELT $v, (i32 1)))>", "refuted"],
  "a frozen value that is frozen twice": ["Combine<(G_SUB (G_FREEZE:$f $a), $f), (G_SUB (G_FREEZE $a), (G_FREEZE $a))>", "refuted"],
  "a float sum with zero": ["Combine<(f32 (G_FADD $a, (G_FCONSTANT 0))), (results $a)>", "refuted"],
  "a double rounding": ["Lowering<(f16 (G_FPTRUNC f64:$a)), (G_FPTRUNC (f32 (G_FPTRUNC $a)))>", "refuted"],
  "a lowering": ["Lowering<(G_UADDO $a, $b), (results (G_ADD:$sum $a, $b), (setult $sum, $a))>", "proved"],
  "an inverted carry": ["Lowering<(G_UADDO $a, $b), (results (G_ADD:$sum $a, $b), (setuge $sum, $a))>", "refuted"],
  "a rotate that shifts by the whole width": ["Lowering<(G_ROTL $x, $n), (G_OR (G_SHL $x, $n), (G_LSHR $x, (G_SUB (bitsOf $x), $n)))>", "refuted", /poison/],
  "a lowering that is right only for powers of two": ["Lowering<(G_ROTL $x, $n), (G_ROTR $x, (G_SUB 0, $n))>", "refuted"],
  "a select that stops hiding poison": [`Combine<(G_SELECT $c, $a, 0), (G_AND $c, $a), ${where("(all_of (isSameType $c, $a), (isVectorType $c))")}>`, "refuted", /poison/],
  "a cast that spreads a lane's poison": ["Combine<(i16 (G_UNMERGE_VALUES v2i16:$x)), (results (G_TRUNC (i32 (G_BITCAST:$w $x))), (G_TRUNC (G_LSHR $w, 16)))>", "refuted", /poison/],
  "a cast of frozen lanes": ["Combine<(i16 (G_UNMERGE_VALUES v2i16:$x)), (results (G_TRUNC (i32 (G_BITCAST:$w (G_FREEZE $x)))), (G_TRUNC (G_LSHR $w, 16)))>", "proved"],
  "a division that is new": ["Combine<(G_MUL $a, 1), (G_MUL (G_UDIV $a, $a), $a)>", "refuted", /undefined behaviour/],
  "a combine that needs its flag": [`Combine<(G_LSHR (G_SHL:$s $x, $n), $n), (results $x), ${where('(hasFlag $s, "nuw")')}>`, "proved"],
  "a combine with the wrong flag": [`Combine<(G_LSHR (G_SHL:$s $x, $n), $n), (results $x), ${where('(hasFlag $s, "nsw")')}>`, "refuted"],
  "a combine that needs known bits": [`Combine<(G_ADD $a, $b), (G_OR $a, $b), ${where("(haveNoCommonBits $a, $b)")}>`, "proved"],
  "a combine that knows too little": [`Combine<(G_ADD $a, $b), (G_OR $a, $b), ${where("(isNonNegative $a)")}>`, "refuted"],
  "an undefined value that can be anything": ["Combine<(G_XOR $a, (G_IMPLICIT_DEF)), (G_IMPLICIT_DEF)>", "proved"],
  "an undefined value that cannot": ["Combine<(G_AND $a, (G_IMPLICIT_DEF)), (G_IMPLICIT_DEF)>", "refuted"],
  "what the solver cannot decide": ["Combine<(G_MUL $a, (G_OR $b, $c)), (G_SUB (G_ADD (G_MUL $a, $b), (G_MUL $a, $c)), (G_MUL $a, (G_AND $b, $c)))>", "tested", /solver/],
};

describe("verify's verdict", () => {
  const cases = Object.entries(CASES);
  let rules;

  before(async function () {
    this.timeout(180_000);
    const text = ['include "Tiny.td"', ...cases.map(([, [rule]]) => `def : ${rule};`)].join("\n");
    const path = join(scratchFolder({ "Rules.td": text }), "Rules.td");
    const options = {
      includePaths: [projectPath("test/generator/tools/prove")],
      only: ["Rules.td"],
      cache: false,
      effort: 0.5,
    };
    ({ rules } = await verify(path, options));
  });

  cases.forEach(([name, [, verdict, reason]], index) => {
    it(`on ${name} is ${verdict}`, () => {
      const rule = rules.find(({ line }) => line === index + 2);
      expect(rule.verdict, JSON.stringify(rule, null, 1)).to.equal(verdict);
      if (reason) expect(rule.reason).to.match(reason);
    });
  });
});
