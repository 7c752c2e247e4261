import { Op, PassError, symbol, type CustomHook } from "tdsel/runtime";

/** A `va_list` is one pointer, to the argument registers that the function's entry has saved. */
export const startVariableArguments: CustomHook = (instr, builder) => {
  const { header, subtarget } = builder.fn;
  const index = Number(header.section("machineFunctionInfo").varArgsFrameIndex);
  const id = index + header.rows("fixedStack").length;
  if (!(index < 0 && id >= 0)) throw new PassError(instr, "cannot-legalize", "the function has no varArgsFrameIndex");
  const saved = builder.op(Op.G_FRAME_INDEX, subtarget.pointerType(), symbol("frame", `%fixed-stack.${id}`));
  builder.store(saved, instr.reg(0), instr.memory[0]);
  return true;
};
