/** What lies in a function's frame, or is stated in its header. */
import {
  Builder,
  instructionsOf,
  MemOperand,
  Op,
  PassError,
  phys,
  symbol,
  type CustomHook,
  type OperandHook,
  type PassHook,
} from "tdsel/runtime";

/** A `va_list` is one pointer, to the argument registers that the function's entry has saved. */
export const startVariableArguments: CustomHook = (instr, builder) => {
  const { header, subtarget } = builder.fn;
  const index = Number(header.section("machineFunctionInfo").varArgsFrameIndex);
  const id = index + header.rows("fixedStack").length;
  if (!(Number.isInteger(index) && index < 0 && id >= 0))
    throw new PassError(instr, "cannot-legalize", "the function has no varArgsFrameIndex");
  const saved = builder.op(Op.G_FRAME_INDEX, subtarget.pointerType(), symbol("frame", `%fixed-stack.${id}`));
  const { type } = saved;
  builder.store(
    saved,
    instr.reg(0),
    instr.memory.at(0) ?? new MemOperand({ words: "store", type, align: type.size / 8 }),
  );
  return true;
};

/** llc keeps a frame pointer only in a function whose header asks for one. */
export const framePointer: OperandHook = ({ fn }) => {
  fn.header.setField("frameInfo", "isFrameAddressTaken", "true");
  return phys("x8");
};

/** llc's IRTranslator asks for the guard by an instruction that nothing later in llc expands for this machine. */
export const loadStackGuard: PassHook = (fn) => {
  const guard = "@__stack_chk_guard";
  if (!fn.module.global(guard)) return;
  for (const instr of instructionsOf(fn.blocks)) {
    if (instr.desc.name !== "LOAD_STACK_GUARD") continue;
    const builder = new Builder(fn).before(instr);
    const type = fn.subtarget.pointerType();
    const address = builder.op(Op.G_GLOBAL_VALUE, type, symbol("global", guard));
    // Volatile, so that the check reads it afresh and no copy is kept on the stack.
    builder.copy(instr.reg(0), builder.load(type, address, new MemOperand({ words: "volatile load", type, align: 8 })));
    fn.erase(instr);
  }
};
