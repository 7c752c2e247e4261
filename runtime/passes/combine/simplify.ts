/** The combines that a rule cannot state: they serve every opcode, take any number of operands, or change two places. */
import { valueFactsOf } from "../../analysis/value-facts.js";
import { dissolve } from "../legalize/bypass.js";
import { lowerBlockOperation } from "../legalize/lower/memory-blocks.js";
import { constantOf, named, Op, opcodeTest, Property, type Instr, type Operand } from "../../mir/index.js";
import type { CombineContext } from "./context.js";
import { extendLoad } from "./extending-loads.js";
import { loadPart } from "./partial-loads.js";
import { tuningOf } from "./tuning.js";

// prettier-ignore
const mayNarrowLoad = opcodeTest([
  Op.G_ANYEXT, Op.G_ZEXT, Op.G_SEXT, Op.G_SEXT_INREG, Op.G_TRUNC, Op.G_AND, Op.G_LSHR, Op.G_ASHR,
]);

export function simplify(context: CombineContext, instr: Instr): boolean {
  const { b, fn } = context;
  b.before(instr);
  if (instr.opcode === Op.COPY) return dissolve(b, instr);
  if (!instr.has(Property.Generic)) return false;
  if (foldKnownValue(context, instr) || moveConstantRight(context, instr)) return true;
  switch (instr.opcode) {
    case Op.G_PHI:
      return foldPhi(context, instr);
    case Op.G_BRCOND:
      return tuningOf(fn.subtarget, "branch-inversion") !== 0 && invertBranch(context, instr);
    case Op.G_EXTRACT_VECTOR_ELT: {
      const [source, lane] = [instr.reg(1).def, Number(constantOf(instr.ops[2]) ?? -1)];
      if (source?.opcode !== Op.G_BUILD_VECTOR || lane < 0 || lane >= source.ops.length - 1) return false;
      return source.reg(1).type === instr.typeAt(0) && b.finish(instr, source.reg(1 + lane));
    }
    case Op.G_MEMCPY:
    case Op.G_MEMMOVE:
    case Op.G_MEMSET:
      return !context.isLate && lowerBlockOperation(b, instr, tuningOf(fn.subtarget, "inline-stores"));
    default:
      return mayNarrowLoad(instr.opcode) && (extendLoad(context, instr) || loadPart(context, instr));
  }
}

function foldKnownValue({ fn, b, mayBuild }: CombineContext, instr: Instr): boolean {
  const result = instr.ops[0];
  if (instr.numDefs !== 1 || result.kind !== "vreg" || !result.type.isScalar || instr.isPhi) return false;
  if (instr.opcode === Op.G_CONSTANT || instr.opcode === Op.G_FCONSTANT) return false;
  if (instr.has(Property.MayLoad | Property.HasSideEffects)) return false;
  const facts = valueFactsOf(fn).of(result);
  return (
    facts.isConstant && mayBuild(Op.G_CONSTANT, result.type) && b.finish(instr, b.constant(result.type, facts.ones))
  );
}

/** Rules then need to look for a constant on one side only. */
function moveConstantRight({ fn, b, isLate }: CombineContext, instr: Instr): boolean {
  const isCompare = instr.opcode === Op.G_ICMP;
  if (!isCompare && !instr.has(Property.Commutable)) return false;
  const first = isCompare ? 2 : instr.numDefs;
  if (constantOf(instr.ops[first]) === undefined || constantOf(instr.ops[first + 1]) !== undefined) return false;
  const [before, ops] = [instr.ops, [...instr.ops]];
  [ops[first], ops[first + 1]] = [ops[first + 1], ops[first]];
  if (isCompare) {
    const mirrored = instr.operand(1, "intpred").value.replace(/[lg]/, (letter) => (letter === "l" ? "g" : "l"));
    ops[1] = named("intpred", mirrored);
  }
  instr.ops = ops;
  // The same registers are read, so the lists of users stay right either way.
  if (isLate && !b.legality.accepts(instr, fn)) instr.ops = before;
  else fn.onChange?.(instr);
  return instr.ops === ops;
}

function foldPhi({ b }: CombineContext, phi: Instr): boolean {
  const { ops } = phi;
  let only: Operand | null = null;
  for (let i = 1; i < ops.length; i += 2) {
    if (ops[i] === ops[0] || ops[i] === only) continue;
    if (only !== null) return false;
    only = ops[i];
  }
  return only?.kind === "vreg" && !phi.reg(0).regClass && b.finish(phi, only);
}

/** A target may give a branch on an intrinsic's result a meaning of its own, so that one is left alone. */
function invertBranch({ fn }: CombineContext, branch: Instr): boolean {
  const negation = branch.reg(0).def;
  const otherwise = branch.next;
  if (negation?.opcode !== Op.G_XOR || otherwise?.opcode !== Op.G_BR) return false;
  const condition = negation.reg(1);
  const one = condition.type.bits === 1 ? -1n : 1n;
  if (constantOf(negation.ops[2]) !== one || condition.def?.intrinsic !== null) return false;
  const taken = branch.ops[1];
  fn.setOperand(branch, 0, condition);
  fn.setOperand(branch, 1, otherwise.ops[0]);
  fn.setOperand(otherwise, 0, taken);
  return true;
}
