/** Searches in the description's tables that fail with a message. */
import { MirError, type Instr } from "tdsel/runtime";
import * as lookups from "./generated/lookups.js";

export { extendedInstruction, findInstruction, flagDecorations, kernelAttributes } from "./generated/lookups.js";
export {
  accessFlags,
  laneCounts,
  llcIntrinsics,
  needsForType,
  numberTypes,
  orderings,
  privateLinkages,
  scopes,
  typeAliases,
  typeNeeds,
} from "./generated/lookups.js";

export type InstructionRow = lookups.instructionsRow;
export type Needs = Pick<InstructionRow, "Capabilities" | "Extensions">;

function found<Row>(row: Row | undefined, what: string): Row {
  if (row === undefined) throw new MirError("unsupported-spirv", `${what} is not supported`);
  return row;
}

export function instruction(name: string): InstructionRow {
  return found(lookups.findInstruction(name), name);
}

export function enumerant(kind: string, key: number | string): lookups.enumerantsRow {
  const row = typeof key === "number" ? lookups.findEnumerant(kind, key) : lookups.findEnumerantNamed(kind, key);
  return found(row, `the ${kind} ${key}`);
}

export function isMask(kind: string): boolean {
  return lookups.findEnumerant(kind, 0)?.IsBit === true;
}

export function storageClassOf(addressSpace: number): string {
  const row = lookups.addressSpaces.find((each) => each.Number === addressSpace);
  return found(row, `address space ${addressSpace}`).Class;
}

export function addressSpaceOf(storageClass: number): number {
  const { Name } = enumerant("StorageClass", storageClass);
  const row = lookups.addressSpaces.find(({ Class }) => Class === Name);
  return found(row, Name).Number;
}

/** What Intrinsics.td says of the intrinsic that an instruction carries. */
export function llcIntrinsicOf({ intrinsic }: Instr): lookups.llcIntrinsicsRow | undefined {
  return intrinsic === null ? undefined : lookups.findLlcIntrinsic(intrinsic);
}

/** The opcode that stands for a function that llc has added. */
export function opcodeOfHelper(name: string): string | undefined {
  return lookups.llcHelpers.find(({ Prefix }) => name.startsWith(Prefix))?.Opcode;
}

/** What Typing.td says of an operand, counting the results. */
export function roleOf({ desc }: Instr, index: number): string | undefined {
  const roles = lookups.findTyping(desc.name)?.Roles;
  return roles?.[Math.min(index, roles.length - 1)];
}

export function isAnnotation({ desc }: Instr): boolean {
  return lookups.llcAnnotations.some(({ Name }) => Name === desc.name);
}
