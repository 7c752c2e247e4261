/**
 * MIR does not tell an i80, as a bit field may be, from a long double. Every 80-bit value that is loaded, stored or
 * chosen is on the x87 stack, which moves any bits unchanged; integer operations reach it through memory.
 */
import { Op, rewriterFor, s32, scalar, stackSlot, type CustomHook, type VReg } from "tdsel/runtime";

const SLOT = scalar(128);

function noIntegers(): Map<VReg, VReg> {
  return new Map();
}

/** Has an integer operation read a copy of its operand in general registers, which all such readers share. */
export const readFromStack: CustomHook = (instr, builder) => {
  const source = instr.reg(instr.numDefs);
  const b = rewriterFor(builder);
  if (b.isTransparent(source))
    return instr.opcode === Op.G_TRUNC && b.finish(instr, b.read(source, 0, instr.typeAt(0)));
  const integers = builder.fn.state(noIntegers);
  let bits = integers.get(source);
  if (!bits?.def) {
    if (source.def) builder.after(source.def);
    const { address, access } = stackSlot(builder, SLOT.size / 8);
    builder.store(source, address, access("store", source.type));
    bits = builder.op(Op.G_TRUNC, source.type, builder.load(SLOT, address, access("load", SLOT)));
    integers.set(source, bits);
  }
  builder.fn.setOperand(instr, instr.numDefs, bits);
  return true;
};

/** Loads a value that only casts and merges define onto the stack. */
export const pushOnStack: CustomHook = (instr, builder) => {
  const b = rewriterFor(builder);
  const result = instr.reg(0);
  const { address, access } = stackSlot(b, SLOT.size / 8);
  for (let offset = 0; offset < result.type.size; offset += s32.size) {
    b.store(b.read(result, offset, s32), b.offset(address, offset / 8), access("store", s32).part(offset / 8, s32));
  }
  return b.finish(instr, b.load(result.type, address, access("load", result.type)));
};
