/** Replaces instructions that read artifacts by what the resolver finds behind those. No legality rule takes part. */
import { isFree, NO_TYPE, Op, type Instr, type Operand, type VReg } from "../../mir/index.js";
import { Extension, extensionOf, isArtifactOpcode, isJoin, wholeOf } from "./artifacts.js";
import { splitPhysicalCopy } from "./register-copies.js";
import type { Rewriter } from "./rewriter.js";

/** Longer chains of artifacts are cut, so that looking through one takes constant time. */
const MAX_CHAIN = 12;

/** For an instruction that is no artifact, before the rules are asked. Returns whether it was replaced. */
export function dissolve(b: Rewriter, instr: Instr): boolean {
  switch (instr.opcode) {
    case Op.COPY: {
      const { ops } = instr;
      const result = ops[0];
      const source = ops[1];
      if (ops.length > 2) return false;
      if (result.kind !== "vreg" || source.kind !== "vreg") return splitPhysicalCopy(b, instr);
      if (result.type !== source.type || result.type === NO_TYPE || !isFree(result) || !isFree(source)) return false;
      return b.finish(instr, source);
    }
    case Op.G_UNMERGE_VALUES: {
      const source = instr.reg(instr.numDefs);
      if (!b.isTransparent(source)) return false;
      b.before(instr);
      for (let i = 0; i < instr.numDefs; i++) {
        const part = instr.reg(i);
        b.replace(part, b.read(source, i * part.type.size, part.type));
      }
      return b.finish(instr);
    }
    case Op.G_INSERT_SUBVECTOR:
      if (instr.reg(1).def?.opcode !== Op.G_IMPLICIT_DEF || instr.imm(3) !== 0n || !b.isTransparent(instr.reg(2)))
        return false;
      return b.before(instr).finish(instr, b.read(instr.reg(2), 0, instr.reg(0).type));
    case Op.G_ANYEXT:
    case Op.G_ZEXT:
    case Op.G_SEXT:
    case Op.G_TRUNC:
      return instr.reg(1).def?.opcode === Op.G_TRUNC && b.isTransparent(instr.reg(1)) && lookThrough(b, instr);
    default:
      return instr.desc.name === "FAKE_USE" && keepPartsAlive(b, instr);
  }
}

/** A `FAKE_USE` keeps a variable's value alive for the debugger, in whichever registers hold it. */
function keepPartsAlive(b: Rewriter, instr: Instr): boolean {
  const isIllegalArtifact = (op: Operand): op is VReg & { def: Instr } =>
    op.kind === "vreg" && op.def !== null && b.isArtifact(op.def) && !b.legality.accepts(op.def, b.fn);
  if (!instr.ops.some(isIllegalArtifact)) return false;
  const parts = new Set(instr.ops);
  for (const part of parts) {
    if (!isIllegalArtifact(part)) continue;
    parts.delete(part);
    for (const source of part.def.ops.slice(1)) if (source.kind === "vreg") parts.add(source);
  }
  if (parts.size > 0) b.before(instr).insert(instr.desc, [...parts], 0);
  return b.finish(instr);
}

/** For an artifact that the walk meets. */
export function cutChain(b: Rewriter, instr: Instr): boolean {
  let link: Instr | null = instr;
  for (let length = 0; length < MAX_CHAIN; length++) {
    const source: Instr["ops"][number] | undefined = link.ops.length > 1 ? link.ops[1] : undefined;
    link = source?.kind === "vreg" ? source.def : null;
    if (!link || !isArtifactOpcode(link.opcode)) return false;
  }
  const inner = instr.reg(1).def;
  if (instr.opcode === Op.G_BITCAST && inner?.opcode === Op.G_BITCAST) {
    const [{ type }, source] = [instr.reg(0), inner.reg(1)];
    return b.before(instr).finish(instr, source.type === type ? source : b.op(Op.G_BITCAST, type, source));
  }
  return !isJoin(instr.opcode) && b.isTransparent(instr.reg(1)) && lookThrough(b, instr);
}

/** For an artifact that is needed. One that is legal stays unless looking through its operand is sure to be simpler. */
export function bypassArtifact(b: Rewriter, instr: Instr, isLegal: boolean): boolean {
  const source = instr.ops.length > 1 ? instr.ops[1] : undefined;
  if (source?.kind !== "vreg" || !source.def) return false;
  if (source.def.opcode === Op.G_UNMERGE_VALUES && isJoin(instr.opcode)) {
    const whole = wholeOf(instr.ops.slice(1) as VReg[]);
    return whole?.type === instr.reg(0).type && b.before(instr).finish(instr, whole);
  }
  if (!isArtifactOpcode(source.def.opcode) || isJoin(instr.opcode) || !b.isTransparent(source)) return false;
  if (instr.opcode === Op.G_TRUNC && source.type.isVector && source.def.opcode !== Op.G_TRUNC) return false;
  return (!isLegal || simplifies(instr, source.def)) && lookThrough(b, instr);
}

function simplifies(instr: Instr, def: Instr): boolean {
  const { type } = instr.reg(0);
  if (def.opcode === Op.G_CONSTANT || def.opcode === Op.G_IMPLICIT_DEF) {
    // A step on a literal leaves a cast of another literal, which must stay.
    return def.generation === 0 && !type.isVector;
  }
  if (def.opcode === Op.G_FCONSTANT) return false;
  switch (instr.opcode) {
    case Op.G_TRUNC:
      return extensionOf(def.opcode) === undefined || def.reg(1).type.bits >= type.bits;
    case Op.G_ANYEXT:
      return def.opcode === Op.G_TRUNC && def.reg(1).type === type;
    case Op.G_BITCAST:
      return def.opcode === Op.G_BITCAST && def.reg(1).type === type;
    default:
      return false;
  }
}

function lookThrough(b: Rewriter, instr: Instr): true {
  const { opcode } = instr;
  const { type } = instr.reg(0);
  const source = instr.reg(1);
  b.before(instr);
  if (opcode === Op.G_BITCAST) return b.finish(instr, b.read(source, 0, type));
  if (opcode === Op.G_EXTRACT) return b.finish(instr, b.read(source, Number(instr.imm(2)), type));
  if (opcode === Op.G_EXTRACT_SUBVECTOR) return b.finish(instr, b.read(source, Number(instr.imm(2)) * type.bits, type));
  return b.finish(instr, b.resize(source, type, extensionOf(opcode) ?? Extension.Any));
}
