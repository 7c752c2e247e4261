/**
 * The pass `spirv-recover-types`. It takes llc's MIR, which is not yet well formed (types are used before they are
 * defined), and leaves generic MIR in which `ASSIGN_TYPE` alone says what each value is.
 */
import {
  ir,
  instructionsOf,
  MirError,
  Op,
  PassError,
  Property,
  s32,
  type Instr,
  type MachineFunction,
  type VReg,
} from "tdsel/runtime";
import { isAnnotation, llcIntrinsicOf, opcodeOfHelper } from "../tables.js";
import { assignType, isAssignment } from "../types/assignment.js";
import { expressible, existsAsValue, type Type } from "../types/type.js";
import { translateIntrinsic } from "./intrinsics.js";
import { ReadyMade } from "./ready-made.js";
import { Recovery } from "./recovery.js";
import { repairBuiltIns, repairPointerShapes } from "./repairs.js";
import { checkRememberedValues, corrupt, declaredType, declaresType, metadataTypes } from "./stated-types.js";

export function recoverTypes(fn: MachineFunction): void {
  const instrs = instructionsOf(fn.blocks);
  if (instrs.some(isAssignment)) return;
  if (!instrs.some(({ desc }) => desc.name === "OpFunction"))
    throw new MirError("not-spirv", "there is no OpFunction; the input must come from llc with a SPIR-V triple");
  if (opcodeOfHelper(fn.name) !== undefined) return discardBody(fn);

  const recovery = new Recovery(fn);
  checkRememberedValues(instrs, fn.module.bodyText(fn.name));
  const stated = metadataTypes(instrs, recovery.source.typeCalls(fn.name));
  noteFirstTypes(recovery, instrs, stated);
  eraseHints(fn, instrs, stated);
  repairPointerShapes(recovery);
  repairBuiltIns(recovery, instrs);
  translate(recovery, instrs, stated);
  eraseTypeDeclarations(fn, instrs);
  recordTypes(recovery);
}

/** A function with no `OpFunction` is left out of the module. */
function discardBody(fn: MachineFunction): void {
  for (const instr of instructionsOf(fn.blocks)) fn.erase(instr);
  fn.blocks = [];
  fn.addBlock();
}

/** The value that a call with type metadata speaks of: its result, or else its first argument. */
function subjectOf(instr: Instr): VReg {
  return instr.reg(instr.numDefs > 0 ? 0 : 1);
}

function noteFirstTypes({ known, source }: Recovery, instrs: readonly Instr[], stated: Map<Instr, Type>): void {
  for (const instr of instrs) {
    const type = stated.get(instr);
    if (type && !known.has(subjectOf(instr))) known.set(subjectOf(instr), type);
    if (type && instr.intrinsic === "llvm.spv.track.constant" && instr.reg(2).def?.intrinsic)
      known.set(instr.reg(2), type);
    if (instr.opcode !== Op.G_GLOBAL_VALUE) continue;
    const users = instr.reg(0).users();
    if (users.some((user) => !llcIntrinsicOf(user)?.IsDropped)) {
      const variable = source.variable(instr.operand(1, "symbol").value.base);
      known.set(instr.reg(0), ir.pointerType(variable.type, variable.space));
    }
  }
}

/** llc repeats every initializer in every function; they may have types that no value could have. */
function eraseHints(fn: MachineFunction, instrs: readonly Instr[], stated: Map<Instr, Type>): void {
  for (let i = instrs.length - 1; i >= 0; i--) {
    const instr = instrs[i];
    const row = llcIntrinsicOf(instr);
    const [isHint, isLiteral] = [row?.IsDropped || instr.desc.name === "FAKE_USE", row?.IsLiteral];
    if (isHint || (isLiteral && instr.reg(0).useCount === 0)) fn.erase(instr);
    if (isLiteral && !instr.block) stated.delete(instr);
  }
}

function translate(recovery: Recovery, instrs: readonly Instr[], stated: Map<Instr, Type>): void {
  const readyMade = new ReadyMade(recovery);
  for (const instr of instrs) {
    // One register stands for a constant everywhere, so its type may change on the way.
    const type = stated.get(instr);
    if (type) recovery.known.set(subjectOf(instr), type);
    if (!instr.block || declaresType(instr) || isAnnotation(instr)) continue;
    if (instr.intrinsic) translateIntrinsic(recovery, instr);
    else if (instr.desc.name.startsWith("Op")) readyMade.translate(instr);
  }
}

function eraseTypeDeclarations(fn: MachineFunction, instrs: readonly Instr[]): void {
  const declarations = instrs.filter(declaresType);
  for (const instr of declarations) {
    if (instr.desc.name === "OpTypeFunction") continue;
    declaredType(instr, 0);
  }
  for (const instr of declarations) fn.erase(instr);
  for (const instr of declarations) {
    for (const user of instr.reg(0).users()) {
      if (!isAnnotation(user)) throw corrupt(user, `%${instr.reg(0).name} is a type, not a value`);
      fn.erase(user);
    }
  }
}

function recordTypes({ fn, builder, known, settled }: Recovery): void {
  const instrs = instructionsOf(fn.blocks);
  for (const instr of [...instrs].reverse()) if (instr.isDead) fn.erase(instr);
  for (const instr of instrs) {
    if (!instr.block) continue;
    if (isAnnotation(instr) && !isAnnotatable(instr)) fn.erase(instr);
    if (instr.has(Property.Undeclared))
      throw new PassError(instr, "unsupported-instruction", `${instr.desc.name} is not supported`);
    for (let index = 0; index < instr.numDefs; index++) {
      const result = instr.reg(index);
      result.regClass = null;
      if (result.type.size === 0) result.type = s32;
      const type = settled.get(result) ?? known.get(result);
      if (type && existsAsValue(expressible(type))) assignType(builder.after(instr), result, expressible(type));
    }
  }
}

/** A generic instruction's result may be replaced by another value, which its annotations would then be wrong for. */
function isAnnotatable(annotation: Instr): boolean {
  return (annotation.reg(0).def?.opcode ?? 0) >= Op.FirstTargetOpcode;
}
