/**
 * Carries out a mapping that spreads a value over several registers, with the legalizer's steps. A step defines the old
 * result by a merge and reads its operands through such merges, so a value that is made and used in parts is never whole.
 */
import type { Extension } from "../legalize/artifacts.js";
import { Rewriter, times } from "../legalize/rewriter.js";
import { applyStep } from "../legalize/steps/index.js";
import { Op, PassError, scalar, type Instr, type LLT, type MachineFunction, type VReg } from "../../mir/index.js";

const LISTS_ITS_PARTS: ReadonlySet<Op> = new Set([Op.G_CONSTANT, Op.G_FCONSTANT, Op.G_IMPLICIT_DEF, Op.G_BUILD_VECTOR]);

export function isMerge({ opcode }: Instr): boolean {
  return opcode === Op.G_MERGE_VALUES || opcode === Op.G_CONCAT_VECTORS;
}

/** Whether the parts of a result can be had without computing it, as those of a merge or a constant can. */
export function hasReadableParts(instr: Instr): boolean {
  return isMerge(instr) || LISTS_ITS_PARTS.has(instr.opcode);
}

/** It looks no further than such parts, since what it would build to do so might not be legal. */
class PartReader extends Rewriter {
  override isTransparent({ def }: VReg): boolean {
    return def !== null && hasReadableParts(def);
  }

  /** No legalizer follows, to make an unmerge of a truncation that is not legal. */
  protected override fit(value: VReg, width: number, type: LLT, extension: Extension): VReg {
    const needsUnmerge =
      type.isScalar && this.canUnmerge(value.type, type) && !this.isLegalFor(Op.G_TRUNC, type, value.type);
    return super.fit(needsUnmerge ? this.part(value, type, 0) : value, width, type, extension);
  }
}

/** The type of one of the `parts` of a value; undefined if there is none. */
function partTypeOf(whole: LLT, parts: number): LLT | undefined {
  const { bits, lanes, isVector } = whole;
  if ((isVector ? lanes : bits) % parts !== 0) return undefined;
  return isVector ? whole.withLanes(lanes / parts) : scalar(bits / parts);
}

/** Each method replaces an instruction, and returns what it has built, definitions first. None of that has a bank. */
export class Splitter {
  private readonly rewriter: Rewriter;

  constructor(private readonly fn: MachineFunction) {
    this.rewriter = new PartReader(fn);
  }

  /** A phi's operands are read by a `G_EXTRACT` in each predecessor, which is for `readParts` once they are mapped. */
  split(instr: Instr, parts: number): Instr[] {
    return this.building(() => {
      const type = partTypeOf(instr.typeAt(0), parts);
      if (type && instr.opcode === Op.G_BITCAST && this.splitBitcast(instr, type, parts)) return;
      const action = instr.typeAt(0).isVector ? "fewer" : "narrow";
      if (type && applyStep(instr, this.rewriter, { action, typeIndex: 0, type })) return;
      throw new PassError(instr, "cannot-map", `cannot split ${instr.name} into ${parts} parts`);
    });
  }

  /** For an unmerge or an extract: finds its results behind the instructions that define its source. */
  readParts(instr: Instr): Instr[] {
    const { rewriter } = this;
    const source = instr.reg(instr.numDefs);
    const start = instr.opcode === Op.G_EXTRACT ? Number(instr.imm(2)) : 0;
    const { type } = instr.reg(0);
    return this.building(() => {
      rewriter.before(instr);
      const parts = times(instr.numDefs, (i) => rewriter.read(source, start + i * type.size, type));
      parts.forEach((part, i) => rewriter.replace(instr.reg(i), part));
      rewriter.finish(instr);
    });
  }

  private splitBitcast(instr: Instr, type: LLT, count: number): boolean {
    const b = this.rewriter.before(instr);
    const from = partTypeOf(instr.typeAt(1), count);
    if (!from) return false;
    const parts = times(count, (i) => b.read(instr.reg(1), i * from.size, from));
    b.merge(instr.reg(0), from === type ? parts : parts.map((part) => b.op(Op.G_BITCAST, type, part)));
    return b.finish(instr);
  }

  private building(work: () => void): Instr[] {
    const built = new Set<Instr>();
    this.fn.onChange = (instr) => built.add(instr);
    work();
    this.fn.onChange = null;
    return [...built];
  }
}
