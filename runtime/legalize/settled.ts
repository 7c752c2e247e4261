/** Tells at a glance the instructions that the legalizer has nothing to do with, which are most. */
import type { MachineFunction } from "../mir/function.js";
import type { Instr } from "../mir/instr.js";
import type { Op } from "../mir/opcodes.js";
import type { Operand } from "../mir/operands.js";
import { SignatureCache, UNKNOWN } from "../mir/signatures.js";
import { isArtifactOpcode } from "./artifacts.js";
import { mayBeBypassed } from "./bypass.js";
import { legalityOf } from "./legality.js";

export class Settled {
  private readonly known = new SignatureCache();

  has(instr: Instr, fn: MachineFunction): boolean {
    const { ops, opcode } = instr;
    const { lastTyped } = instr.desc;
    if (lastTyped < 0) return false;
    const first = typeIdOf(ops[0]);
    const last = ops[lastTyped];
    const source = isArtifactOpcode(opcode) && ops.length > 1 ? definingOpcode(ops[1]) : UNKNOWN;
    const known = this.known.get(opcode, first, typeIdOf(last), source);
    if (known !== UNKNOWN) return known === 1;
    const isSettled = !mayBeBypassed(opcode, source) && legalityOf(fn.subtarget).isLegalByTypes(instr, fn);
    this.known.set(opcode, first, typeIdOf(last), source, Number(isSettled));
    return isSettled;
  }
}

function typeIdOf(operand: Operand): number {
  return operand.kind === "vreg" ? operand.type.id : UNKNOWN;
}

function definingOpcode(operand: Operand): Op | typeof UNKNOWN {
  return operand.kind === "vreg" && operand.def !== null ? operand.def.opcode : UNKNOWN;
}

export function newSettled(): Settled {
  return new Settled();
}
