/** Registers that a program reads and writes by name. */
import { Op, PassError, phys, type CustomHook } from "tdsel/runtime";

const ABI_NAMES =
  "zero ra sp gp tp t0 t1 t2 s0 s1 a0 a1 a2 a3 a4 a5 a6 a7 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 t3 t4 t5 t6".split(" ");
const ALWAYS_RESERVED = ["x0", "x2", "x3", "x4"];

/** A register that the allocator may use holds nothing that a program could know. */
export const copyNamedRegister: CustomHook = (instr, builder) => {
  const { module, subtarget } = builder.fn;
  const isRead = instr.opcode === Op.G_READ_REGISTER;
  const node = instr.ops[isRead ? 1 : 0];
  const name = (node.kind === "text" && module.definition(node.value)?.slice(2, -1)) || "";
  const register = ABI_NAMES.includes(name) ? `x${ABI_NAMES.indexOf(name)}` : name;
  if (!ALWAYS_RESERVED.includes(register) && !subtarget.has(`reserve-${register}`))
    throw new PassError(instr, "cannot-legalize", `the register '${name}' is not reserved`);
  if (isRead) builder.copy(instr.reg(0), phys(register));
  else builder.instr(Op.COPY, [phys(register)], [instr.reg(1)]);
  return true;
};
