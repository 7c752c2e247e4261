/** Finds an earlier instruction of the block that computes the same value. Constants are the localizer's to share. */
import { Op, Property } from "../../mir/index.js";
import type { ImmOperand, Instr, MachineFunction, MaskOperand, NameOperand, Operand, VReg } from "../../mir/index.js";

const IMPURE =
  Property.MayLoad | Property.MayStore | Property.HasSideEffects | Property.Convergent | Property.Terminator;

/** Stands for the hash of an instruction that is never reused. */
const UNIQUE = -1;
const HASH_MASK = (1 << 30) - 1;

export class CommonValues {
  /** Of instructions that share a hash, only the latest is held. */
  private readonly byHash = new Map<number, Instr>();

  constructor(private readonly fn: MachineFunction) {}

  /** Replaces an instruction by an equal one and returns true, or remembers it. */
  reuse(instr: Instr): boolean {
    const hash = hashOf(instr);
    if (hash === UNIQUE) return false;
    const earlier = this.byHash.get(hash);
    if (earlier === undefined || earlier.block !== instr.block || earlier === instr || !areEqual(earlier, instr)) {
      this.byHash.set(hash, instr);
      return false;
    }
    earlier.flags &= instr.flags;
    for (let i = 0; i < instr.numDefs; i++) this.fn.replaceAllUses(instr.reg(i), earlier.reg(i));
    this.fn.erase(instr);
    return true;
  }
}

/** Not that of a copy or a vector, which may differ from its source in more than the value. */
function ownLiteral({ def }: VReg): ImmOperand | null {
  return def !== null && (def.opcode === Op.G_CONSTANT || def.opcode === Op.G_FCONSTANT)
    ? (def.ops[1] as ImmOperand)
    : null;
}

function hashOf(instr: Instr): number {
  const { ops, numDefs } = instr;
  if (numDefs === 0 || !instr.has(Property.Generic) || instr.has(IMPURE) || ops.length <= numDefs) return UNIQUE;
  let hash: number = instr.opcode;
  for (let i = 0; i < ops.length; i++) {
    const op = ops[i];
    let part: number;
    if (i < numDefs) {
      if (op.kind !== "vreg" || op.regClass !== null || ownLiteral(op) !== null) return UNIQUE;
      part = op.type.id;
    } else if (op.isVReg === true) {
      const literal = ownLiteral(op);
      part = literal === null ? ~op.id * 7919 : hashOfInteger(literal.value);
    } else if (op.kind === "imm") part = hashOfInteger(op.value);
    else if (isWord(op)) part = hashOfText(String(op.value));
    else return UNIQUE;
    hash = Math.imul(hash ^ (hash >>> 15), 0x2545f491) + part;
  }
  return hash & HASH_MASK;
}

function isWord(op: Operand): op is NameOperand | MaskOperand {
  return op.kind === "intpred" || op.kind === "floatpred" || op.kind === "intrinsic" || op.kind === "mask";
}

function hashOfInteger(value: bigint): number {
  return Number(value) % HASH_MASK;
}

function hashOfText(text: string): number {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
  return hash;
}

function areEqual(a: Instr, b: Instr): boolean {
  if (a.opcode !== b.opcode || a.numDefs !== b.numDefs || a.ops.length !== b.ops.length || hashOf(a) === UNIQUE)
    return false;
  return a.ops.every((op, i) => (i < a.numDefs ? a.reg(i).type === b.reg(i).type : isSameValue(op, b.ops[i])));
}

function isSameValue(a: Operand, b: Operand): boolean {
  if (a.kind !== "vreg") return a.kind === b.kind && String(a.value) === String(b.value);
  if (a === b || b.kind !== "vreg") return a === b;
  const literal = ownLiteral(a);
  return (
    literal !== null && a.type === b.type && a.def?.opcode === b.def?.opcode && literal.value === ownLiteral(b)?.value
  );
}
