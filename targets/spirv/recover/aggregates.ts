/** The intrinsics that make, read and change composites. Those on aggregates become opcodes of GenericOpcodes.td. */
import { ir, imm, Op, PassError, type Instr, type VReg } from "tdsel/runtime";
import { typeOperand } from "../types/assignment.js";
import * as types from "../types/type.js";
import type { Type } from "../types/type.js";
import { constantIn, type Recovery } from "./recovery.js";

/** With no parts it is zero. */
export function translateComposite(recovery: Recovery, instr: Instr, parts: VReg[]): void {
  const result = instr.reg(0);
  const type = recovery.typeOf(result, instr);
  if (types.isOpaque(type)) {
    const pinned = parts.map((part, index) => recovery.pin(part, memberAt(instr, type, [index]), instr));
    recovery.replace(instr, "G_SPV_COMPOSITE", [typeOperand(type), ...pinned]);
    return recovery.settle(instr, type);
  }
  const builder = recovery.builder.before(instr);
  const { element, lanes } = result.type;
  const isFloat = types.laneOf(type).kind === "float";
  const zero = (): VReg => (isFloat ? builder.floatConstant(element, 0n) : builder.constant(element, 0));
  const all = parts.length > 0 ? parts : Array<VReg>(lanes).fill(zero());
  recovery.replace(instr, lanes > 1 ? Op.G_BUILD_VECTOR : Op.COPY, all);
}

/** A null event or the like arrives as an undefined value. */
export function translateTrackedConstant(recovery: Recovery, instr: Instr, [value]: VReg[]): void {
  if (recovery.typeOf(instr.reg(0), instr).kind === "handle") translateComposite(recovery, instr, []);
  else recovery.replace(instr, Op.COPY, [value]);
}

function memberAt(instr: Instr, type: Type, path: readonly number[]): Type {
  return path.reduce((outer, index) => {
    const inner = ir.memberOf(outer, index);
    if (!inner) throw new PassError(instr, "type-clash", `${outer.text} has no part ${index}`);
    return inner;
  }, type);
}

export function translateExtract(recovery: Recovery, instr: Instr, [whole, ...indices]: VReg[]): void {
  const [type, path] = [recovery.typeOf(whole, instr), pathOf(instr, indices)];
  recovery.replace(instr, "G_SPV_EXTRACT", [recovery.pin(whole, type, instr), ...path.map((index) => imm(index))]);
  recovery.settle(instr, memberAt(instr, type, path));
}

export function translateInsert(recovery: Recovery, instr: Instr, [whole, part, ...indices]: VReg[]): void {
  const [type, path] = [recovery.typeOf(instr.reg(0), instr), pathOf(instr, indices)];
  const values = [recovery.pin(whole, type, instr), recovery.pin(part, memberAt(instr, type, path), instr)];
  recovery.replace(instr, "G_SPV_INSERT", [...values, ...path.map((index) => imm(index))]);
  recovery.settle(instr, type);
}

function pathOf(instr: Instr, indices: readonly VReg[]): number[] {
  return indices.map((index) => Number(constantIn(instr, index)));
}
