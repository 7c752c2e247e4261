import { Op } from "./opcodes.js";
import type { Operand, VReg } from "./operands.js";

/**
 * The value of an immediate, or of a register that holds a constant, sign-extended. A float gives its bits, and a
 * vector whose lanes are all the same gives one lane.
 */
export function constantOf(operand: Operand): bigint | undefined {
  if (operand.kind !== "vreg") return operand.kind === "imm" ? operand.value : undefined;
  const def = sourceOf(operand).def;
  if (!def) return undefined;
  if (def.opcode === Op.G_CONSTANT || def.opcode === Op.G_FCONSTANT) return def.imm(1);
  if (def.opcode !== Op.G_BUILD_VECTOR) return undefined;
  const first = constantOf(def.ops[1]);
  for (let i = 2; first !== undefined && i < def.ops.length; i++) {
    if (constantOf(def.ops[i]) !== first) return undefined;
  }
  return first;
}

/** The register that `reg` is a copy of, through copies that keep the type and have no implicit operand. */
export function sourceOf(reg: VReg): VReg {
  for (;;) {
    const { def } = reg;
    const source = def?.opcode === Op.COPY && def.ops.length === 2 ? def.ops[1] : null;
    if (source?.kind !== "vreg" || source.type !== reg.type) return reg;
    reg = source;
  }
}
