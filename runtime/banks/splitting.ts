/**
 * Carries out a mapping that spreads a value over several registers, with the legalizer's steps. A step defines the old
 * result by a merge and reads its operands through such merges, so a value that is made and used in parts is never whole.
 */
import { isArtifactOpcode } from "../legalize/artifacts.js";
import { Rewriter } from "../legalize/rewriter.js";
import { applyStep } from "../legalize/steps/index.js";
import { PassError } from "../mir/errors.js";
import type { MachineFunction } from "../mir/function.js";
import type { Instr } from "../mir/instr.js";
import { Op } from "../mir/opcodes.js";
import { scalar, type LLT } from "../mir/types.js";

export function isMerge({ opcode }: Instr): boolean {
  return opcode === Op.G_MERGE_VALUES || opcode === Op.G_CONCAT_VECTORS;
}

/** Whether the parts of a result can be had without computing it, as those of a merge or a constant can. */
export function hasReadableParts(instr: Instr): boolean {
  const { opcode } = instr;
  const isCast = opcode === Op.G_TRUNC || opcode === Op.G_ANYEXT || opcode === Op.G_ZEXT || opcode === Op.G_SEXT;
  return isArtifactOpcode(opcode) && !isCast;
}

/** The type of one of the `parts` of an instruction's type 0; undefined if there is none. */
export function partTypeOf(instr: Instr, parts: number): LLT | undefined {
  const { bits, lanes, isVector } = instr.typeAt(0);
  if ((isVector ? lanes : bits) % parts !== 0) return undefined;
  return isVector ? instr.typeAt(0).withLanes(lanes / parts) : scalar(bits / parts);
}

/** Each method replaces an instruction, and returns what it has built, definitions first. None of that has a bank. */
export class Splitter {
  private readonly rewriter: Rewriter;

  constructor(private readonly fn: MachineFunction) {
    this.rewriter = new Rewriter(fn);
  }

  /** A phi's operands are read by a `G_EXTRACT` in each predecessor, which is for `readParts` once they are mapped. */
  split(instr: Instr, parts: number): Instr[] {
    return this.building(() => {
      const type = partTypeOf(instr, parts);
      const action = instr.typeAt(0).isVector ? "fewer" : "narrow";
      if (type && applyStep(instr, this.rewriter, { action, typeIndex: 0, type })) return;
      throw new PassError(instr, "cannot-map", `cannot split ${instr.desc.name} into ${parts} parts`);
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
      const parts = Array.from({ length: instr.numDefs }, (_, i) => rewriter.read(source, start + i * type.size, type));
      rewriter.finish(instr, ...parts);
    });
  }

  canReadThrough(unmerge: Instr): boolean {
    const source = unmerge.reg(unmerge.numDefs);
    return source.def !== null && hasReadableParts(source.def) && this.rewriter.isTransparent(source);
  }

  private building(work: () => void): Instr[] {
    const built = new Set<Instr>();
    this.fn.onChange = (instr) => built.add(instr);
    work();
    this.fn.onChange = null;
    return [...built];
  }
}
