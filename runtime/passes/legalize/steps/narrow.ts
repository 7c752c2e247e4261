/** Does an operation on a wide scalar in parts. A width that is no multiple of the part's is first widened to one. */

import { FAST_MATH_FLAGS, isIntrinsicOpcode, Op, POISON_FLAGS, scalar } from "../../../mir/index.js";
import type { Instr, LLT, Operand, VReg } from "../../../mir/index.js";
import { Extension } from "../artifacts.js";
import { libcall } from "../libcall.js";
import { times, type Rewriter } from "../rewriter.js";
import { narrowAccess } from "./memory.js";
import { narrowCompare, narrowCount, narrowProduct, narrowShift, narrowSum } from "./narrow-arithmetic.js";
import {
  changed,
  convertOperands,
  positionsOf,
  resizeUses,
  splitPhi,
  unmergeInRounds,
  type Outcome,
  type Retyper,
} from "./operands.js";
import { widen } from "./widen.js";

function inWholeParts(narrower: Retyper): Retyper {
  return (b, instr, type, typeIndex) => {
    const { bits } = instr.typeAt(typeIndex);
    if (bits % type.bits === 0) return narrower(b, instr, type, typeIndex);
    return widen(b, instr, typeIndex, scalar(Math.ceil(bits / type.bits) * type.bits));
  };
}

/** Each part of the result comes from the same part of the operands. */
const bitwise: Retyper = (b, instr, type, typeIndex) => {
  const positions = positionsOf(instr, typeIndex);
  const count = Math.ceil(instr.typeAt(typeIndex).bits / type.bits);
  if (instr.ops.slice(0, instr.numDefs).some((_, i) => !positions.includes(i))) return false;
  const columns = instr.ops.map((op, i): Operand[] => {
    if (!positions.includes(i)) return times(count, () => op);
    return i < instr.numDefs ? times(count, () => b.newReg(type)) : b.parts(instr.reg(i), type);
  });
  for (let part = 0; part < count; part++) {
    const ops = columns.map((column) => column[part]);
    b.clone(instr, ops).flags = instr.flags & ~POISON_FLAGS & ~FAST_MATH_FLAGS;
  }
  for (let i = 0; i < instr.numDefs; i++) b.joinInto(instr.reg(i), columns[i] as VReg[]);
  return b.finish(instr);
};

const reversal: Retyper = (b, instr, type) => {
  const parts = b.parts(instr.reg(1), type).reverse();
  const isWhole = instr.opcode === Op.G_BSWAP && type.bits === 8;
  b.joinInto(instr.reg(0), isWhole ? parts : parts.map((part) => b.op(instr.opcode, type, part)));
  return b.finish(instr);
};

const extensionInPlace: Retyper = (b, instr, type) => {
  const low = b.slice(instr.reg(1), 0, Number(instr.imm(2)), scalar(Number(instr.imm(2))), Extension.Any);
  b.joinInto(instr.reg(0), b.parts(b.op(Op.G_SEXT, instr.typeAt(0), low), type));
  return b.finish(instr);
};

/** For an amount, an index or an offset, whose upper bits cannot matter. */
const cut: Retyper = (b, instr, type, typeIndex) => {
  resizeUses(b, instr, typeIndex, type, Extension.Any);
  return changed(b, instr);
};

const amount: Retyper = (b, instr, type, typeIndex) =>
  2 ** type.bits >= instr.typeAt(0).bits && cut(b, instr, type, typeIndex);

const circularAmount: Retyper = (b, instr, type, typeIndex) => {
  const { bits } = instr.typeAt(0);
  const position = instr.desc.typeOperands[typeIndex];
  if (2 ** type.bits < bits) return false;
  if (bits & (bits - 1)) b.fn.setOperand(instr, position, b.binary(Op.G_UREM, instr.reg(position), bits));
  return cut(b, instr, type, typeIndex);
};

const address: Retyper = (b, instr, type, typeIndex) =>
  type.bits >= instr.typeAt(0).bits && cut(b, instr, type, typeIndex);

/** For a result that the narrow type holds whole. */
function smallResult(needs: (instr: Instr) => number): Retyper {
  return (b, instr, type, typeIndex) =>
    type.bits >= needs(instr) &&
    convertOperands(
      b,
      instr,
      positionsOf(instr, typeIndex),
      () => type,
      (value) => b.resize(value, type, Extension.Any),
      (result, small) => b.op(Op.G_ZEXT, result, small),
    );
}

const phi: Retyper = (b, instr, type) =>
  splitPhi(b, instr, new Array<LLT>(instr.typeAt(0).bits / type.bits).fill(type));

const NARROWERS: Readonly<Record<string, Retyper | undefined>> = {
  truth: smallResult(() => 1),
  smallCount: smallResult((instr) => 32 - Math.clz32(instr.typeAt(1).bits)),
  addressBits: smallResult((instr) => instr.typeAt(1).bits),
  lower: () => "lower",
  // Division cannot be done in parts, and its lowering takes several instructions for each bit.
  division: (b, instr) => libcall(b, instr) || "lower",
  phi: inWholeParts(phi),
  sum: inWholeParts(narrowSum),
  product: inWholeParts(narrowProduct),
  shift: inWholeParts(narrowShift),
  count: inWholeParts(narrowCount),
  reversal: inWholeParts(reversal),
  comparison: narrowCompare,
  access: narrowAccess,
  unmerge: unmergeInRounds,
  ...{ bitwise, cut, amount, circularAmount, address, extensionInPlace },
};

export function narrow(b: Rewriter, instr: Instr, typeIndex: number, type: LLT): Outcome {
  const narrower = isIntrinsicOpcode(instr.opcode) ? bitwise : NARROWERS[instr.desc.traits.narrows[typeIndex]];
  return narrower?.(b, instr, type, typeIndex) ?? false;
}
