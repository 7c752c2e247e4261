/** Which of the IR's types SPIR-V has, and how they relate to MIR's. */
import { ir, type LLT } from "tdsel/runtime";
import { laneCounts, numberTypes } from "../tables.js";

export type Type = ir.Type;

const FLOATS = numberTypes.filter(({ IsFloat }) => IsFloat);
const INT_BITS = numberTypes.filter(({ IsFloat }) => !IsFloat).map(({ Bits }) => Bits);
const LANE_COUNTS = laneCounts.map(({ Count }) => Count);

export const WORD: Type = ir.intType(32);

export function floatType(bits: number): Type {
  return { kind: "float", bits, text: FLOATS.find(({ Bits }) => Bits === bits)?.Type ?? `fp${bits}` };
}

export function laneOf(type: Type): Type {
  return type.kind === "vector" ? type.element : type;
}

/** Whether MIR holds a value of this type in a register whose low-level type says nothing. */
export function isOpaque(type: Type): boolean {
  return type.kind === "array" || type.kind === "struct" || type.kind === "handle" || type.kind === "void";
}

/** What a register is when nothing says more: integers, or a pointer to bytes. */
export function plainType(shape: LLT): Type {
  const lane = shape.addressSpace < 0 ? ir.intType(shape.bits) : ir.pointerType(ir.BYTE, shape.addressSpace);
  return ir.vectorType(shape.lanes, lane);
}

export function fits(type: Type, shape: LLT): boolean {
  if (isOpaque(type)) return true;
  const lane = laneOf(type);
  if ((type.kind === "vector" ? type.count : 1) !== shape.lanes) return false;
  if (lane.kind === "pointer") return lane.space === shape.addressSpace;
  return "bits" in lane && lane.bits === shape.bits && shape.addressSpace < 0;
}

export function existsAsValue(type: Type): boolean {
  return exists(type, true);
}

/** Booleans have no size, so memory holds none. */
export function existsInMemory(type: Type): boolean {
  return type.kind !== "void" && exists(type, false);
}

function exists(type: Type, allowsBooleans: boolean): boolean {
  switch (type.kind) {
    case "int":
      return INT_BITS.includes(type.bits) || (allowsBooleans && type.bits === 1);
    case "float":
      return FLOATS.some(({ Type }) => Type === type.text);
    case "vector":
      return (
        LANE_COUNTS.includes(type.count) && type.element.kind !== "pointer" && exists(type.element, allowsBooleans)
      );
    case "array":
      return type.count > 0 && exists(type.element, allowsBooleans);
    case "struct":
      return type.members.every((member) => exists(member, allowsBooleans));
    case "pointer":
      return existsInMemory(type.pointee);
    default:
      return true;
  }
}

/** A pointer to something that SPIR-V lacks becomes a pointer to bytes. */
export function expressible(type: Type): Type {
  if (type.kind !== "pointer") return type;
  const pointee = expressible(type.pointee);
  return ir.pointerType(existsInMemory(pointee) ? pointee : ir.BYTE, type.space);
}
