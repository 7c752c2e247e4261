import { Op } from "./opcodes.js";
import type { ImmOperand, Operand, VReg } from "./operands.js";

/**
 * The value of an immediate, or of a register that holds a constant, sign-extended. A float gives its bits, and a
 * vector whose lanes are all the same gives one lane.
 */
export function constantOf(operand: Operand): bigint | undefined {
  return literalOf(operand)?.value;
}

/** The immediate that holds that value. */
export function literalOf(operand: Operand): ImmOperand | null {
  if (operand.isVReg !== true) return operand.kind === "imm" ? operand : null;
  const def = operand.def?.opcode === Op.COPY ? sourceOf(operand).def : operand.def;
  if (def === null) return null;
  if (def.opcode === Op.G_CONSTANT || def.opcode === Op.G_FCONSTANT) return def.ops[1] as ImmOperand;
  return def.opcode === Op.G_BUILD_VECTOR ? splatOf(def.ops) : null;
}

function splatOf(ops: readonly Operand[]): ImmOperand | null {
  const first = literalOf(ops[1]);
  for (let i = 2; first !== null && i < ops.length; i++) if (constantOf(ops[i]) !== first.value) return null;
  return first;
}

/** The register that `reg` is a copy of, through copies that keep the type and have no implicit operand. */
export function sourceOf(reg: VReg): VReg {
  for (;;) {
    const { def } = reg;
    const source = def?.opcode === Op.COPY && def.ops.length === 2 ? def.ops[1] : null;
    if (source?.isVReg !== true || source.type !== reg.type) return reg;
    reg = source;
  }
}
