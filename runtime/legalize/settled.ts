/** Tells at a glance the instructions that the legalizer has nothing to do with, which are most. */
import type { MachineFunction } from "../mir/function.js";
import type { Instr } from "../mir/instr.js";
import { SignatureCache, UNKNOWN } from "../mir/signatures.js";
import { isArtifactOpcode } from "./artifacts.js";
import { mayBeBypassed } from "./bypass.js";
import { legalityOf } from "./legality.js";

/** The `mark` of an instruction of the input that is to stay as it is, if it is needed. */
export const SETTLED = -1;

export class Settled {
  private readonly known = new SignatureCache();

  /** Marks the settled instructions from `instr` on, and returns the first other one. */
  skip(instr: Instr | null, fn: MachineFunction): Instr | null {
    for (; instr !== null; instr = instr.next) {
      const { ops, desc } = instr;
      const { lastTyped, opcode } = desc;
      if (lastTyped < 0) break;
      const first = ops[0];
      const last = ops[lastTyped];
      const firstType = first.kind === "vreg" ? first.type.id : UNKNOWN;
      const lastType = last.kind === "vreg" ? last.type.id : UNKNOWN;
      if (ops.length > 1 && isArtifactOpcode(opcode)) {
        const operand = ops[1];
        if (operand.kind === "vreg" && operand.def !== null && mayBeBypassed(opcode, operand.def.opcode)) break;
      }
      let known = this.known.get(opcode, firstType, lastType);
      if (known === UNKNOWN) known = this.known.set(opcode, firstType, lastType, isSettled(instr, fn) ? 1 : 0);
      if (known === 0) break;
      instr.mark = SETTLED;
    }
    return instr;
  }
}

function isSettled(instr: Instr, fn: MachineFunction): boolean {
  return !mayBeBypassed(instr.opcode, UNKNOWN) && legalityOf(fn.subtarget).isLegalByTypes(instr, fn);
}

export function newSettled(): Settled {
  return new Settled();
}
