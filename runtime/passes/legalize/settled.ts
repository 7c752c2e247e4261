/** Tells at a glance the instructions that the legalizer has nothing to do with, which are most. */
import type { MachineFunction } from "../../mir/function.js";
import type { Instr } from "../../mir/instr.js";
import { Op } from "../../mir/opcodes.js";
import { isArtifactOpcode } from "./artifacts.js";
import { isBypassable, isAlwaysLookedAt } from "./bypass.js";
import { legalityOf } from "./legality.js";

export const enum Mark {
  /** Of an instruction of the input that is to stay as it is, if it is needed. */
  Settled = -1,
}

/** Types with higher ids are rare, and left to the legalizer's walk. */
const enum Types {
  Bits = 5,
  Count = 1 << Bits,
}

// prettier-ignore
const enum Verdict { Unknown, Unsettled, Settled, SettledUnlessBypassed }

export class Settled {
  /** By the opcode and its two types. */
  private readonly verdicts = new Uint8Array(Op.FirstTargetOpcode << (2 * Types.Bits));

  /** Marks the settled instructions from `instr` on, and returns the first other one. */
  skip(instr: Instr | null, fn: MachineFunction): Instr | null {
    const { verdicts } = this;
    for (; instr !== null; instr = instr.next) {
      const { ops, opcode } = instr;
      const { lastTyped } = instr.desc;
      if (lastTyped < 0 || opcode >= Op.FirstTargetOpcode) break;
      const first = ops[0];
      const last = ops[lastTyped];
      const firstType = first.isVReg === true ? first.type.id : 0;
      const lastType = last.isVReg === true ? last.type.id : 0;
      if ((firstType | lastType) >= Types.Count) break;
      const at = (((opcode << Types.Bits) | firstType) << Types.Bits) | lastType;
      let verdict: Verdict = verdicts[at];
      if (verdict === Verdict.Unknown) verdict = verdicts[at] = verdictOn(instr, fn);
      if (verdict === Verdict.Unsettled) break;
      if (verdict === Verdict.SettledUnlessBypassed) {
        const source = ops[1];
        if (source.isVReg === true && source.def !== null && isBypassable(source.def.opcode)) break;
      }
      instr.mark = Mark.Settled;
    }
    return instr;
  }
}

function verdictOn(instr: Instr, fn: MachineFunction): Verdict {
  if (isAlwaysLookedAt(instr.opcode) || !legalityOf(fn.subtarget).isLegalByTypes(instr, fn)) return Verdict.Unsettled;
  return isArtifactOpcode(instr.opcode) && instr.ops.length > 1 ? Verdict.SettledUnlessBypassed : Verdict.Settled;
}

export function newSettled(): Settled {
  return new Settled();
}
