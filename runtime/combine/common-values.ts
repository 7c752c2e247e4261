/** Finds an earlier instruction of the block that computes the same value. Constants are the localizer's to share. */
import type { MachineFunction } from "../mir/function.js";
import type { Instr } from "../mir/instr.js";
import { Op } from "../mir/opcodes.js";
import type { Operand, VReg } from "../mir/operands.js";
import { Property } from "../target/instr-desc.js";

const IMPURE =
  Property.MayLoad | Property.MayStore | Property.HasSideEffects | Property.Convergent | Property.Terminator;

function literalOf({ def }: VReg): Instr | null {
  return def?.opcode === Op.G_CONSTANT || def?.opcode === Op.G_FCONSTANT ? def : null;
}

/** Null for an operand that is not compared. */
function keyOf(operand: Operand): string | null {
  switch (operand.kind) {
    case "vreg": {
      const literal = literalOf(operand);
      return literal ? `${literal.opcode}:${operand.type.id}:${literal.imm(1)}` : `%${operand.id}`;
    }
    case "imm":
    case "intpred":
    case "floatpred":
    case "intrinsic":
    case "mask":
      return String(operand.value);
    default:
      return null;
  }
}

export class CommonValues {
  private readonly known = new Map<string, Instr>();

  constructor(private readonly fn: MachineFunction) {}

  /** Replaces an instruction by an equal one and returns true, or remembers it. */
  reuse(instr: Instr): boolean {
    const key = signatureOf(instr);
    if (key === null) return false;
    const earlier = this.known.get(key);
    if (!earlier?.block || earlier === instr || signatureOf(earlier) !== key) {
      this.known.set(key, instr);
      return false;
    }
    earlier.flags &= instr.flags;
    for (let i = 0; i < instr.numDefs; i++) this.fn.replaceAllUses(instr.reg(i), earlier.reg(i));
    this.fn.erase(instr);
    return true;
  }
}

function signatureOf(instr: Instr): string | null {
  const { ops, numDefs } = instr;
  if (numDefs === 0 || !instr.has(Property.Generic) || instr.has(IMPURE) || ops[numDefs] === undefined) return null;
  let key = String(instr.opcode);
  for (let i = 0; i < ops.length; i++) {
    const op = ops[i];
    const isPlainResult = op.kind === "vreg" && !op.regClass && !literalOf(op);
    const part = i >= numDefs ? keyOf(op) : isPlainResult ? op.type.id : null;
    if (part === null) return null;
    key += ` ${part}`;
  }
  return key;
}
