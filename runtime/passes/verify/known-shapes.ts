/**
 * Whether a generic instruction with only registers as its operands is well formed depends on their types alone, and a
 * program has few combinations of those.
 */
import type { Instr } from "../../mir/instr.js";

const enum Key {
  MostOperands = 3,
  TypeBits = 10,
  CountBits = 2,
  PlaceBits = 9,
}

export class KnownShapes {
  /** In pairs: the opcode with the counts of operands, and the types. A shape has one place, which others may take. */
  private readonly places = new Int32Array(2 << Key.PlaceBits).fill(-1);

  /** Runs `fault`, unless that has found nothing in an instruction of the same shape. */
  check(instr: Instr, fault: (instr: Instr) => string | undefined): string | undefined {
    const { ops } = instr;
    if (ops.length > Key.MostOperands || instr.memory.length > 0) return fault(instr);
    let types = 0;
    for (let i = 0; i < ops.length; i++) {
      const op = ops[i];
      if (op.isVReg !== true || op.type.id >= 1 << Key.TypeBits) return fault(instr);
      types = (types << Key.TypeBits) | op.type.id;
    }
    const head = (((instr.opcode << Key.CountBits) | instr.numDefs) << Key.CountBits) | ops.length;
    const at = 2 * (Math.imul(types ^ Math.imul(head, 0x27d4eb2f), 0x2545f491) >>> (32 - Key.PlaceBits));
    const { places } = this;
    if (places[at] === head && places[at + 1] === types) return undefined;
    const found = fault(instr);
    if (found === undefined) places.set([head, types], at);
    return found;
  }
}
