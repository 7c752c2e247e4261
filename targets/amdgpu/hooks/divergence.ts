/**
 * Rewrites what no choice of banks could get right. Afterwards every operand that must be scalar is uniform, no phi is a
 * lane mask, and whatever leaves a divergent loop has been put in a VGPR inside it, where each lane keeps its last value.
 */
import {
  Builder,
  constantOf,
  forgetUniformity,
  GPhi,
  instructionsOf,
  Op,
  PassError,
  phys,
  Property,
  RegFlag,
  s1,
  s32,
  scalar,
  uniformityOf,
  type Instr,
  type MachineFunction,
  type MachineModule,
  type VReg,
} from "tdsel/runtime";
import { scalarOperandsOf, wrapInWaterfalls, type Waterfall } from "./waterfall.js";

export function lowerDivergence(fn: MachineFunction): void {
  const instrs = instructionsOf(fn.blocks);
  for (const instr of instrs) if (instr.opcode === Op.G_FREEZE) thaw(fn, instr);
  forgetUniformity(fn);
  let uniformity = uniformityOf(fn);
  const waterfalls: Waterfall[] = [];
  for (const instr of instrs) {
    if (!instr.block) continue;
    if (instr.opcode === Op.G_BRCOND && uniformity.isDivergent(instr.reg(0))) refuseDivergentBranch(fn, instr);
    if (instr.opcode === Op.INLINEASM) readScalarInputs(fn, instr);
    const phi = GPhi.of(instr);
    if (phi && instr.reg(0).type === s1 && uniformity.isDivergent(instr.reg(0))) widenBooleanPhi(fn, phi);
    const divergent = scalarOperandsOf(instr)?.filter(
      (index) => uniformity.isDivergent(instr.reg(index)) || uniformity.leavesDivergentLoop(instr.reg(index), instr),
    );
    if (divergent?.length) waterfalls.push([instr, divergent]);
  }
  if (waterfalls.length > 0) {
    wrapInWaterfalls(fn, waterfalls);
    forgetUniformity(fn);
    uniformity = uniformityOf(fn);
  }
  if (uniformity.hasDivergentLoop) keepWhatLeavesLoops(fn);
}

/** The analysis stays true: each user was divergent already, as its copy is. */
function keepWhatLeavesLoops(fn: MachineFunction): void {
  const uniformity = uniformityOf(fn);
  const kept = new Map<VReg, VReg>();
  for (const user of instructionsOf(fn.blocks)) {
    if (user.has(Property.Debug)) continue;
    for (let index = user.numDefs; index < user.ops.length; index++) {
      const reg = user.ops[index];
      // A register that has its bank already is an EXEC mask, which gathers the lanes itself.
      if (reg.kind !== "vreg" || reg.bank || reg.type.size === 0 || !uniformity.leavesDivergentLoop(reg, user))
        continue;
      const copy = kept.get(reg) ?? keepPerLane(fn, reg);
      kept.set(reg, copy);
      fn.setOperand(user, index, reg.type === s1 ? isNonZero(new Builder(fn).before(user), copy) : copy);
    }
  }
}

/** llc marks the branches that it leaves plain. It has proved those uniform, at times from more than MIR shows. */
function isStructurizedByLlc(module: MachineModule): boolean {
  for (const piece of module.irPieces()) if (piece.includes("!amdgpu.uniform")) return true;
  return false;
}

function refuseDivergentBranch(fn: MachineFunction, branch: Instr): void {
  if (fn.module.state(isStructurizedByLlc)) return;
  const message = "this branch's condition may differ between lanes, so it needs llvm.amdgcn.if, else or loop";
  throw new PassError(branch, "unstructured-control-flow", message);
}

/** An input of inline assembly with the constraint "s" is the first lane's. llc drops a read that proves needless. */
function readScalarInputs(fn: MachineFunction, assembly: Instr): void {
  for (const input of assembly.ops) {
    const copy = input.kind === "vreg" && input.bank?.name === "sgpr" ? input.def : null;
    const source = copy?.opcode === Op.COPY ? copy.ops[1] : undefined;
    if (!copy || source?.kind !== "vreg" || source.type.size % 32 !== 0 || source.type.size === 0) continue;
    const builder = new Builder(fn).before(copy);
    const words = source.type.size > 32 ? builder.unmerge(s32, source) : [source];
    const scalars = words.map((word) => builder.op("V_READFIRSTLANE_B32", s32, word));
    fn.setOperand(copy, 1, scalars.length > 1 ? builder.merge(scalar(source.type.size), scalars) : scalars[0]);
  }
}

/** No rule after the last combiner relies on poison, and a freeze would keep patterns from seeing what it reads. */
function thaw(fn: MachineFunction, freeze: Instr): void {
  fn.replaceAllUses(freeze.reg(0), freeze.reg(1));
  fn.erase(freeze);
}

function asWord(builder: Builder, truth: VReg): VReg {
  const known = constantOf(truth);
  if (known !== undefined) return builder.constant(s32, known & 1n);
  return truth.def?.opcode === Op.G_IMPLICIT_DEF ? builder.undef(s32) : builder.op(Op.G_ZEXT, s32, truth);
}

function isNonZero(builder: Builder, word: VReg, result: VReg = builder.newReg(s1)): VReg {
  return builder.icmp("ne", word, builder.constant(s32, 0), result);
}

/** Each predecessor writes a VGPR under its own EXEC, which merges the lanes. */
function widenBooleanPhi(fn: MachineFunction, phi: GPhi): void {
  const builder = new Builder(fn).before(phi.instr);
  const incoming = phi
    .getIncoming()
    .map(({ value, block }) => [asWord(builder.beforeTerminators(block), value), block] as const);
  const word = builder.before(phi.instr).phi(s32, incoming);
  isNonZero(builder.after(phi.instr), word, phi.instr.reg(0));
  fn.erase(phi.instr);
}

/** The use of EXEC keeps this copy in the loop, and keeps patterns from looking through it. */
function keepPerLane(fn: MachineFunction, reg: VReg): VReg {
  const builder = new Builder(fn).after(reg.def as Instr);
  const source = reg.type === s1 ? asWord(builder, reg) : reg;
  const copy = fn.newReg(source.type);
  copy.bank = fn.target.registers.bank("vgpr");
  return builder.op(Op.COPY, copy, source, phys("exec", RegFlag.Implicit));
}
