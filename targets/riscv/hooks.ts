import { MemOperand, Op, PassError, s64, symbol, type CustomHook } from "tdsel/runtime";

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

/** Each entry rewrites the function's header, so only so many are made. */
const MAX_POOL_ENTRIES = 128;

function newPool(): Map<bigint, number> {
  return new Map();
}

/** Reads a 64-bit constant from the function's pool. */
export const loadConstant: CustomHook = (instr, builder) => {
  const { fn } = builder;
  const [pool, value] = [fn.state(newPool), instr.imm(1)];
  if (!pool.has(value) && pool.size >= MAX_POOL_ENTRIES) return false;
  const id = pool.get(value) ?? fn.header.addRow("constants", { value: `i64 ${value}`, alignment: "8" });
  pool.set(value, id);
  const address = builder.op(Op.G_CONSTANT_POOL, fn.subtarget.pointerType(), symbol("constantPool", `%const.${id}`));
  const words = "dereferenceable invariant load";
  builder.load(instr.reg(0), address, new MemOperand({ words, type: s64, place: "from constant-pool", align: 8 }));
  return true;
};
