/**
 * Finds the cycle in which a piece of a value is made of that same piece. The sweep meets such pieces breadth first, so
 * they would fill the memory long before one line of steps grew too long for `History`.
 */
import { PassError, type Instr, type InstrDesc, type LLT, type Operand, type VReg } from "../../mir/index.js";

/** An artifact as it was before its step, and the piece of the same value that it was made for. */
interface Piece {
  readonly desc: InstrDesc;
  readonly type: LLT;
  readonly whole: VReg;
  readonly offset: bigint | null;
  readonly madeFor: Piece | undefined;
}

export class Pieces {
  private madeFor: Map<Instr, Piece> | undefined;
  private current: Piece | null = null;

  /** Called before a step on an artifact. */
  begin(artifact: Instr): void {
    const { desc, ops } = artifact;
    const whole: Operand | undefined = ops[1];
    const place = ops.length > 2 ? ops[2] : null;
    if (whole?.isVReg !== true || (place !== null && place.kind !== "imm")) return;
    const { type } = artifact.reg(0);
    const offset = place === null ? null : place.value;
    const madeFor = this.madeFor?.get(artifact);
    for (let piece = madeFor; piece !== undefined; piece = piece.madeFor) {
      if (piece.desc === desc && piece.type === type && piece.whole === whole && piece.offset === offset)
        throw indivisible(artifact, whole);
    }
    this.current = { desc, type, whole, offset, madeFor };
  }

  /** Called with each artifact that steps make. */
  note(made: Instr): void {
    const { current } = this;
    if (current !== null && made.ops.length > 1 && made.ops[1] === current.whole)
      (this.madeFor ??= new Map()).set(made, current);
  }

  end(): void {
    this.current = null;
  }
}

function indivisible(artifact: Instr, { name, type, def }: VReg): PassError {
  const message = `legalization does not end: the rules make each piece of %${name} (${type.text}) from its pieces`;
  const note = `the ${def?.desc.name} of line ${def?.line} defines it whole, so some way to take it apart must be legal`;
  return new PassError(artifact, "legalizer-cycle", message, def ? [{ message: note }] : []);
}
