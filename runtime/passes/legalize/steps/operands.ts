/** What steps share: finding the operands of a type index, and changing them in place. */
import { blockOperand, imm, isIntrinsicOpcode, Op, POISON_FLAGS } from "../../../mir/index.js";
import type { Instr, LLT, Operand, VReg } from "../../../mir/index.js";
import { Extension } from "../artifacts.js";
import { times, type Rewriter } from "../rewriter.js";

/** Whether a step has rewritten the instruction; `"lower"` if it has built nothing, and lowering should take its place. */
export type Outcome = boolean | "lower";

/** One way to do an operation in another type. An opcode's declaration names one for each type index. */
export type Retyper = (b: Rewriter, instr: Instr, type: LLT, typeIndex: number) => Outcome;

export function signednessOf({ desc }: Instr): Extension {
  return desc.traits.isSigned ? Extension.Sign : Extension.Zero;
}

/** The operands that have a type index. For an intrinsic they are all that have its type. */
export function positionsOf(instr: Instr, typeIndex: number): number[] {
  const { typeIndices } = instr.desc;
  const type = instr.typeAt(typeIndex);
  const byType = isIntrinsicOpcode(instr.opcode);
  return [...instr.ops.keys()].filter((i) => {
    const op = instr.ops[i];
    return op.kind === "vreg" && (byType ? op.type === type : typeIndices[i] === typeIndex);
  });
}

/** Extends or cuts the operands of a type index that the instruction reads. */
export function resizeUses(b: Rewriter, instr: Instr, typeIndex: number, type: LLT, extension: Extension): void {
  const { typeIndices } = instr.desc;
  for (let i = instr.numDefs; i < typeIndices.length; i++) {
    if (typeIndices[i] === typeIndex) b.fn.setOperand(instr, i, b.resize(instr.reg(i), type, extension));
  }
}

/** Ends a change in place. What is built from here on follows the instruction. */
export function changed(b: Rewriter, instr: Instr): true {
  instr.flags &= ~POISON_FLAGS;
  b.fn.onChange?.(instr);
  b.position = instr.next;
  return true;
}

/** Gives the instruction a new result at `position` and returns the old one, for the caller to define. */
export function swapResult(b: Rewriter, instr: Instr, position: number, type: LLT): VReg {
  const old = instr.reg(position);
  b.fn.setOperand(instr, position, b.newReg(type));
  return old;
}

/** Changes the operands of a type index: `read` makes each new one, and `define` makes each old result from its new one. */
export function convertOperands(
  b: Rewriter,
  instr: Instr,
  positions: readonly number[],
  typeFor: (old: LLT) => LLT,
  read: (old: VReg, type: LLT, position: number) => VReg,
  define: (old: VReg, made: VReg) => void,
): true {
  const results = positions.filter((i) => i < instr.numDefs);
  for (const i of positions.slice(results.length)) {
    b.fn.setOperand(instr, i, read(instr.reg(i), typeFor(instr.reg(i).type), i));
  }
  const olds = results.map((i) => swapResult(b, instr, i, typeFor(instr.reg(i).type)));
  changed(b, instr);
  results.forEach((position, i) => define(olds[i], instr.reg(position)));
  return true;
}

/**
 * Replaces a phi by one of each of `types`. `read` builds in a predecessor, where the value may not be legal yet, and
 * so may only build artifacts or casts of it.
 */
export function replacePhi(
  b: Rewriter,
  phi: Instr,
  types: readonly LLT[],
  read: (value: VReg, index: number) => VReg,
  define: (result: VReg, phis: VReg[]) => void,
): true {
  const ops = types.map((type): Operand[] => [b.newReg(type)]);
  const byBlock = new Map<unknown, VReg[]>();
  for (let i = 1; i < phi.ops.length; i += 2) {
    const block = phi.operand(i + 1, "block").value;
    b.beforeTerminators(block);
    const values = byBlock.get(block) ?? times(types.length, (index) => read(phi.reg(i), index));
    byBlock.set(block, values);
    values.forEach((value, index) => ops[index].push(value, blockOperand(block)));
  }
  b.before(phi);
  const phis = ops.map((operands) => b.insert(phi.desc, operands, 1).reg(0));
  b.after(phi);
  define(phi.reg(0), phis);
  return b.finish(phi);
}

/** Splits a phi into parts that lie side by side. */
export function splitPhi(b: Rewriter, phi: Instr, types: readonly LLT[]): true {
  const read = (value: VReg, i: number): VReg => b.op(Op.G_EXTRACT, types[i], value, imm(i * types[0].size));
  return replacePhi(b, phi, types, read, (result, phis) => b.joinInto(result, phis));
}

/** Takes a value apart into pieces of `type` first. */
export function unmergeInRounds(b: Rewriter, instr: Instr, type: LLT): boolean {
  const [{ size }, source] = [instr.reg(0).type, instr.reg(instr.numDefs)];
  if (type.size <= size || type.size % size !== 0 || source.type.size % type.size !== 0) return false;
  const each = type.size / size;
  b.unmerge(type, source).forEach((part, i) => b.instr(instr.desc, instr.ops.slice(i * each, (i + 1) * each), [part]));
  return b.finish(instr);
}
