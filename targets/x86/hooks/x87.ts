/** What the x87 unit does by way of memory, or for nothing. */
import { imm, Op, rewriterFor, s64, scalar, stackSlot, type CustomHook, type RewriteHook } from "tdsel/runtime";

const LONG_DOUBLE = scalar(80);
const [SEQUENTIAL, WHOLE_SYSTEM] = [7, 1];

/** Converts between a float and a 64-bit integer of i686. */
export const convertInMemory: CustomHook = (instr, builder) => {
  const b = rewriterFor(builder);
  const [result, source] = [instr.reg(0), instr.reg(1)];
  const { address, access } = stackSlot(b, s64.size / 8, "conversion");
  if (instr.opcode === Op.G_FPTOSI) {
    b.instr("G_FIST", [], [source, address]).memory = [access("store", s64)];
    return b.finish(instr, b.load(s64, address, access("load", s64)));
  }
  b.store(source, address, access("store", s64));
  b.instr("G_FILD", [result], [address]).memory = [access("load", s64)];
  return b.finish(instr);
};

/** A long double holds any 64-bit integer, and converting one from or to memory is a single access. */
export const accessAsLongDouble: CustomHook = (instr, builder) => {
  const b = rewriterFor(builder);
  const [value, address] = [instr.reg(0), instr.reg(1)];
  if (instr.opcode === Op.G_LOAD) {
    const float = b.newReg(LONG_DOUBLE);
    b.instr("G_FILD", [float], [address]).memory = instr.memory;
    return b.finish(instr, b.op(Op.G_FPTOSI, s64, float));
  }
  b.instr("G_FIST", [], [b.op(Op.G_SITOFP, LONG_DOUBLE, value), address]).memory = instr.memory;
  if (instr.memory[0].says("seq_cst")) b.instr(Op.G_FENCE, [], [imm(SEQUENTIAL), imm(WHOLE_SYSTEM)]);
  return b.finish(instr);
};

/** A copy between classes of different widths, which no pattern can state, as it changes the bits of the value. */
export const extendInPlace: RewriteHook = (instr, builder) => {
  const [result, source] = [instr.reg(0), instr.reg(1)];
  for (const reg of [result, source]) reg.regClass ??= builder.fn.target.registers.class(`rfp${reg.type.bits}`);
  builder.copy(result, source);
  return true;
};
