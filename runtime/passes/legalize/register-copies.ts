/**
 * Copies to and from physical registers in a type that the target does not hold. No step applies to a `COPY`, so such a
 * value could be neither made nor taken apart. It is copied a register at a time instead.
 */
import { isFree, Op, phys, Property, scalar } from "../../mir/index.js";
import type { Instr, LLT, PhysOperand, VReg } from "../../mir/index.js";
import type { Rewriter } from "./rewriter.js";

interface Words {
  readonly names: readonly string[];
  readonly type: LLT;
}

function isHeld(b: Rewriter, type: LLT): boolean {
  return b.isLegalFor(Op.G_PHI, type) || b.isLegalFor(Op.G_IMPLICIT_DEF, type);
}

/** The registers that a value is better copied in, if any. A tuple is named after its members, as in `v0_v1`. */
function wordsOf(b: Rewriter, register: PhysOperand, value: VReg): Words | null {
  const names = register.value.split("_");
  const bits = value.type.size / names.length;
  if (!names.every((name) => b.fn.target.registers.classOfPhysical(name)?.bits === bits)) return null;
  return isHeld(b, scalar(bits)) ? { names, type: scalar(bits) } : null;
}

/** Returns whether the copy was replaced. It stays if what is at its other end is legal. */
export function splitPhysicalCopy(b: Rewriter, copy: Instr): boolean {
  const value = copy.ops[copy.ops[0].isVReg === true ? 0 : 1];
  if (value.isVReg !== true || value.type.size === 0 || !isFree(value) || isHeld(b, value.type)) return false;
  const [to, from] = copy.ops;
  const needsSteps = (instr: Instr): boolean => instr.has(Property.Generic) && !b.legality.accepts(instr, b.fn);
  if (to.kind === "vreg" && from.kind === "phys") {
    const words = wordsOf(b, from, to);
    if (!words || !to.users().some((user) => user.opcode === Op.COPY || needsSteps(user))) return false;
    b.before(copy);
    const whole = b.join(scalar(to.type.size), words.names.length, (i) => b.copy(words.type, phys(words.names[i])));
    return b.finish(copy, b.read(whole, 0, to.type));
  }
  if (to.kind !== "phys" || from.kind !== "vreg") return false;
  const words = wordsOf(b, to, from);
  if (!words || !from.def || !needsSteps(from.def)) return false;
  b.before(copy);
  const values = words.names.map((_, i) => b.read(from, i * words.type.size, words.type));
  words.names.forEach((name, i) => b.instr(Op.COPY, [phys(name)], [values[i]]));
  return b.finish(copy);
}
