/**
 * The types of LLVM's IR, with typed pointers. Two are the same when their `text` is, which is how the IR would spell
 * them. Not all exist in SPIR-V: see `existsAsValue` and `existsInMemory`.
 */
import type { LLT } from "tdsel/runtime";
import { laneCounts, numberTypes } from "../tables.js";

export type Type = { readonly text: string } & (
  | { readonly kind: "void" }
  | { readonly kind: "int" | "float"; readonly bits: number }
  | { readonly kind: "vector" | "array"; readonly element: Type; readonly count: number }
  | { readonly kind: "struct"; readonly members: readonly Type[]; readonly isPacked: boolean }
  | { readonly kind: "pointer"; readonly pointee: Type; readonly space: number }
  /** An image, a sampler, an event and the like; `name` is what follows `OpType`. */
  | { readonly kind: "handle"; readonly name: string; readonly parameters: readonly (Type | number)[] }
);

export interface Signature {
  readonly result: Type;
  readonly parameters: readonly Type[];
}

export const FLOAT_BITS: ReadonlyMap<string, number> = new Map(
  numberTypes.filter(({ IsFloat }) => IsFloat).map(({ Type, Bits }) => [Type, Bits]),
);
const FLOATS = new Map([...FLOAT_BITS].map(([text, bits]): [number, Type] => [bits, { kind: "float", bits, text }]));
const INTS = new Map<number, Type>();
const INT_BITS = numberTypes.filter(({ IsFloat }) => !IsFloat).map(({ Bits }) => Bits);
const LANE_COUNTS = laneCounts.map(({ Count }) => Count);

export const VOID: Type = { kind: "void", text: "void" };
export const BYTE: Type = intType(8);
export const WORD: Type = intType(32);

/** One bit wide, it is SPIR-V's boolean. */
export function intType(bits: number): Type {
  let type = INTS.get(bits);
  if (!type) INTS.set(bits, (type = { kind: "int", bits, text: `i${bits}` }));
  return type;
}

export function floatType(bits: number): Type {
  return FLOATS.get(bits) ?? { kind: "float", bits, text: `fp${bits}` };
}

/** A vector of one lane is its element, as in MIR. */
export function vectorType(count: number, element: Type): Type {
  return count === 1 ? element : { kind: "vector", element, count, text: `<${count} x ${element.text}>` };
}

export function arrayType(count: number, element: Type): Type {
  return { kind: "array", element, count, text: `[${count} x ${element.text}]` };
}

export function structType(members: readonly Type[], isPacked: boolean): Type {
  const body = `{ ${members.map(({ text }) => text).join(", ")} }`;
  return { kind: "struct", members, isPacked, text: isPacked ? `<${body}>` : body };
}

export function pointerType(pointee: Type, space: number): Type {
  return { kind: "pointer", pointee, space, text: `${pointee.text}${space === 0 ? "" : ` addrspace(${space})`}*` };
}

export function handleType(name: string, parameters: readonly (Type | number)[]): Type {
  const items = [name, ...parameters.map((item) => (typeof item === "number" ? item : item.text))];
  return { kind: "handle", name, parameters, text: `target(${items.join(", ")})` };
}

export function laneOf(type: Type): Type {
  return type.kind === "vector" ? type.element : type;
}

/** Whether MIR holds a value of this type in a register whose low-level type says nothing. */
export function isOpaque(type: Type): boolean {
  return type.kind === "array" || type.kind === "struct" || type.kind === "handle" || type.kind === "void";
}

/** The type of a composite's part; undefined if it has no such part. */
export function memberOf(type: Type, index: number): Type | undefined {
  if (type.kind === "struct") return type.members[index];
  return type.kind === "array" || type.kind === "vector" ? type.element : undefined;
}

/** What a register is when nothing says more: integers, or a pointer to bytes. */
export function plainType(shape: LLT): Type {
  return vectorType(shape.lanes, shape.addressSpace < 0 ? intType(shape.bits) : pointerType(BYTE, shape.addressSpace));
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
      return FLOATS.has(type.bits);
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
