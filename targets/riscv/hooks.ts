import {
  Builder,
  MemOperand,
  Op,
  PassError,
  phys,
  s64,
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
  for (const instr of fn.blocks.flatMap((block) => block.instructions())) {
    if (instr.desc.name !== "LOAD_STACK_GUARD") continue;
    const builder = new Builder(fn).before(instr);
    const type = fn.subtarget.pointerType();
    const address = builder.op(Op.G_GLOBAL_VALUE, type, symbol("global", guard));
    // Volatile, so that the check reads it afresh and no copy is kept on the stack.
    builder.copy(instr.reg(0), builder.load(type, address, new MemOperand({ words: "volatile load", type, align: 8 })));
    fn.erase(instr);
  }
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
