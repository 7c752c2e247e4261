/** The calling convention in force, and stack slots for lowerings and libcalls. */
import { compileCondition } from "../../engine/index.js";
import { MemOperand, Op, symbol, type Builder, type LLT, type Subtarget, type VReg } from "../../mir/index.js";
import type { ConventionRow } from "./tables.js";

function findConvention(subtarget: Subtarget): ConventionRow | undefined {
  return subtarget.target.tables.legalizer.conventions.find(({ when }) => compileCondition(when, subtarget) === true);
}

export function conventionOf(subtarget: Subtarget): ConventionRow | undefined {
  return subtarget.state(findConvention);
}

interface StackSlot {
  readonly address: VReg;
  /** Describes a `load` or a `store` at the slot's start. */
  readonly access: (words: string, type: LLT) => MemOperand;
}

function noSlots(): Map<string, number> {
  return new Map();
}

/**
 * A new frame object, aligned to its size or as the stack is. Values that are written and read back at once can share
 * one by giving the same `purpose`.
 */
export function stackSlot(b: Builder, bytes: number, purpose?: string): StackSlot {
  const { fn } = b;
  const align = Math.min(2 ** Math.ceil(Math.log2(bytes)), conventionOf(fn.subtarget)?.stackAlignment ?? 1);
  const [slots, key] = [fn.state(noSlots), `${purpose} ${bytes}`];
  if (purpose === undefined || !slots.has(key))
    slots.set(key, fn.header.addRow("stack", { size: String(bytes), alignment: String(align) }));
  const name = `%stack.${slots.get(key)}`;
  return {
    address: b.op(Op.G_FRAME_INDEX, fn.subtarget.pointerType(), symbol("frame", name)),
    access: (words, type) =>
      new MemOperand({ words, type, align, place: `${words === "load" ? "from" : "into"} ${name}` }),
  };
}
