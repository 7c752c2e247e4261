/** Carries out a mapping that spreads a value over several registers. */
import type { Builder } from "../mir/builder.js";
import { PassError } from "../mir/errors.js";
import type { Instr } from "../mir/instr.js";
import { Op } from "../mir/opcodes.js";
import type { Mapping } from "./mappings.js";

export function isMerge({ opcode }: Instr): boolean {
  return opcode === Op.G_MERGE_VALUES || opcode === Op.G_CONCAT_VECTORS;
}

/** Replaces the results of an unmerge by the parts from which its source was merged. */
export function foldUnmerge(unmerge: Instr, builder: Builder): boolean {
  const { fn } = builder;
  const { numDefs } = unmerge;
  const merge = unmerge.reg(numDefs).def;
  if (!merge || !isMerge(merge) || merge.reg(1).type !== unmerge.reg(0).type) return false;
  for (let i = 0; i < numDefs; i++) if (unmerge.reg(i).bank || unmerge.reg(i).regClass) return false;
  for (let i = 0; i < numDefs; i++) fn.replaceAllUses(unmerge.reg(i), merge.reg(i + 1));
  fn.erase(unmerge);
  return true;
}

export function splitInstr(instr: Instr, _mapping: Mapping, _builder: Builder, _onPiece: (piece: Instr) => void): void {
  throw new PassError(instr, "cannot-map", `cannot split ${instr.desc.name}`);
}
