/** Constants that are cheaper to load than to make. */
import { MemOperand, Op, s64, symbol, type CustomHook } from "tdsel/runtime";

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
