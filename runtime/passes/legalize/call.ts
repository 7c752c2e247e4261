/** Builds a call as the description's `LibcallConvention` says, in the form in which calls arrive from the translator. */
import {
  alignmentAt,
  imm,
  MemOperand,
  MirError,
  Op,
  phys,
  RegFlag,
  scalar,
  symbol,
  textOperand,
} from "../../mir/index.js";
import type { Builder, LLT, VReg } from "../../mir/index.js";
import { conventionOf, stackSlot } from "./frame.js";
import type { ConventionRow } from "./tables.js";

export interface CallValue<Value> {
  readonly value: Value;
  readonly isFloat?: boolean;
  readonly isSigned?: boolean;
}

interface Placement {
  readonly inRegisters: [register: string, value: VReg][];
  readonly onStack: [offset: number, value: VReg][];
  stackBytes: number;
}

/** Calls the external function `name`. What is built need not be legal. Returns the result, if one is asked for. */
export function buildCall(
  b: Builder,
  name: string,
  args: readonly CallValue<VReg>[],
  result: CallValue<LLT> | null,
): VReg | null {
  const { fn } = b;
  const convention = conventionOf(fn.subtarget);
  if (!convention) throw new MirError("no-convention", `calling '${name}' needs a LibcallConvention`, b.line);
  const returned = result && resultRegisters(b, convention, result);
  const slot = result && !returned ? stackSlot(b, Math.ceil(result.value.size / 8), "result") : null;
  const { inRegisters, onStack, stackBytes } = place(b, convention, slot ? [{ value: slot.address }, ...args] : args);

  const adjustStack = (opcode: string, popped: number): void => {
    const amounts = fn.target.desc(opcode).row.operands.map((_, i) => imm([stackBytes, popped][i] ?? 0));
    b.instr(opcode, [], amounts);
  };
  adjustStack(convention.frameSetup, 0);
  const stack = onStack.length > 0 ? b.copy(fn.subtarget.pointerType(), phys(convention.stackPointer)) : null;
  for (const [offset, value] of onStack) {
    const align = alignmentAt(convention.stackAlignment, offset);
    const access = new MemOperand({ words: "store", type: value.type, place: "into stack", offset, align });
    b.store(value, b.offset(stack as VReg, offset), access);
  }
  for (const [register, value] of inRegisters) b.instr(Op.COPY, [phys(register)], [value]);
  const callee = symbol("external", `&${name}`, 0n, convention.calleeFlags);
  const call = b.instr(convention.call, [], [callee, textOperand(convention.preserved)]);
  for (const [register] of inRegisters) fn.addOperand(call, phys(register, RegFlag.Implicit));
  for (const register of returned?.names ?? []) fn.addOperand(call, phys(register, RegFlag.Implicit | RegFlag.Def));
  const pieces = returned?.names.map((register) => b.copy(returned.type, phys(register))) ?? [];
  adjustStack(convention.frameDestroy, slot && convention.popsResultAddress ? convention.wordBits / 8 : 0);
  fn.header.setField("frameInfo", "hasCalls", "true");
  fn.header.setField("frameInfo", "adjustsStack", "true");

  if (!result) return null;
  const type = result.value;
  if (slot) return b.load(type, slot.address, slot.access("load", type));
  const whole = pieces.length > 1 ? b.merge(scalar(pieces.length * convention.wordBits), pieces) : pieces[0];
  if (whole.type === type) return whole;
  return returned?.isFloat ? b.op(Op.G_FPTRUNC, type, whole) : b.op(Op.G_EXTRACT, type, whole, imm(0));
}

/** Null for a result that comes back in memory. */
function resultRegisters(
  { fn }: Builder,
  { floats, results, wordBits }: ConventionRow,
  { value: type, isFloat }: CallValue<LLT>,
): { names: readonly string[]; type: LLT; isFloat: boolean } | null {
  const float = isFloat ? floats.find((row) => row.bits === type.bits && row.results.length > 0) : undefined;
  if (float) {
    const held = float.heldIn ? fn.subtarget.type(float.heldIn) : null;
    return { names: float.results.slice(0, 1), type: held ?? scalar(float.resultBits), isFloat: !held };
  }
  const count = Math.ceil(type.size / wordBits);
  if (count > results.length) return null;
  return { names: results.slice(0, count), type: type.isPointer ? type : scalar(wordBits), isFloat: false };
}

/** A float with no register of its own travels as an integer, and an integer in words: in registers while they last. */
function place(b: Builder, convention: ConventionRow, args: readonly CallValue<VReg>[]): Placement {
  const placement: Placement = { inRegisters: [], onStack: [], stackBytes: 0 };
  const wordBytes = convention.wordBits / 8;
  let [usedFloats, usedWords] = [0, 0];
  const push = (value: VReg): void => {
    placement.onStack.push([placement.stackBytes, value]);
    placement.stackBytes += Math.ceil(value.type.size / 8 / wordBytes) * wordBytes;
  };
  for (const arg of args) {
    const { value, isFloat } = arg;
    const float = isFloat ? convention.floats.find(({ bits }) => bits === value.type.bits) : undefined;
    if (float && usedFloats < float.arguments.length) {
      placement.inRegisters.push([
        float.arguments[usedFloats++],
        float.heldIn ? holdIn(b, float.heldIn, value) : value,
      ]);
    } else if (float && (float.arguments.length === 0 || usedWords >= convention.arguments.length)) {
      push(value);
    } else {
      if (isFloat && value.type.bits >= 128 && usedWords >= convention.arguments.length) {
        placement.stackBytes = Math.ceil(placement.stackBytes / 16) * 16;
      }
      for (const word of wordsOf(b, convention, arg)) {
        if (usedWords < convention.arguments.length)
          placement.inRegisters.push([convention.arguments[usedWords++], word]);
        else push(word);
      }
    }
  }
  return placement;
}

function holdIn(b: Builder, typeText: string, value: VReg): VReg {
  const type = b.fn.subtarget.type(typeText);
  const bits = type.size > value.type.size ? b.op(Op.G_ANYEXT, scalar(type.size), value) : value;
  return type.isVector ? b.op(Op.G_BITCAST, type, bits) : bits;
}

function wordsOf(
  b: Builder,
  { wordBits, signExtends32 }: ConventionRow,
  { value, isFloat, isSigned }: CallValue<VReg>,
): VReg[] {
  const { size } = value.type;
  const padded = Math.ceil(size / wordBits) * wordBits;
  const extension = isSigned || (signExtends32 && size === 32) ? Op.G_SEXT : Op.G_ZEXT;
  const whole = padded === size ? value : b.op(isFloat ? Op.G_ANYEXT : extension, scalar(padded), value);
  return padded === wordBits ? [whole] : b.unmerge(scalar(wordBits), whole);
}
