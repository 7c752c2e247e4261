/**
 * Reads the types that llc's MIR states, in two ways, and checks them against the embedded IR.
 *
 * When it stops early, llc frees each function but remembers the types and constants that it made there. A later
 * function that gets the same address then names registers that hold something else. That must never pass unnoticed.
 */
import { ir, constantOf, Op, PassError, regOf, sourceOf, type Instr, type Operand } from "tdsel/runtime";
import type { TypeCall } from "../types/source.js";
import { addressSpaceOf, enumerant, findInstruction, llcIntrinsicOf } from "../tables.js";
import * as types from "../types/type.js";
import type { Type } from "../types/type.js";

export function corrupt(instr: Instr, fault: string): PassError {
  return new PassError(instr, "corrupt-types", `llc has printed corrupt type operands: ${fault}`, [
    { message: "this happens in modules of several functions; 'tdsel llc' runs llc in a way that avoids it" },
  ]);
}

export function declaresType(instr: Instr): boolean {
  return instr.desc.name.startsWith("OpType");
}

/** llc also remembers its built-in variables, and the constants that it makes for scopes, which come with their type. */
export function checkRememberedValues(instrs: readonly Instr[], irBody: string): void {
  const declaresWord = instrs.some((instr) => instr.desc.name === "OpTypeInt" && instr.imm(1) === 32n);
  const passesOwnScopes = irBody.includes("__spirv_");
  for (const instr of instrs) {
    if (!declaresWord && !passesOwnScopes && findInstruction(instr.desc.name)?.Operands.includes("WordId"))
      throw corrupt(instr, "its scope has no type");
    if (readsBuiltIn(instr) && sourceOf(instr.reg(1)).def?.desc.name !== "OpVariable")
      throw corrupt(instr, "the address is not a built-in variable");
  }
}

/** The only other load that has no counterpart in the IR is that of a compare-and-swap's expected value. */
function readsBuiltIn(instr: Instr): boolean {
  if (instr.opcode !== Op.G_LOAD || instr.memory[0]?.place !== "" || instr.memory[0].align !== 1) return false;
  const users = instr.reg(0).users();
  return !users.some(({ desc }) => desc.name.startsWith("OpAtomicCompareExchange"));
}

/** Metadata prints as an address in llc's memory, so the k-th such operand is paired with the IR's k-th such call. */
export function metadataTypes(instrs: readonly Instr[], calls: readonly TypeCall[]): Map<Instr, Type> {
  const carriers = instrs.filter((instr) => llcIntrinsicOf(instr)?.States);
  const byAddress = new Map<string, string>();
  const mismatch = (instr: Instr): PassError =>
    new PassError(instr, "ir-mismatch", "the calls that carry types in the embedded IR do not match this function's");
  if (carriers.length !== calls.length) throw mismatch(carriers[calls.length] ?? instrs[0]);
  return new Map(
    carriers.map((instr, index) => {
      const { intrinsic, type } = calls[index];
      const address = instr.operand(instr.numDefs + 2, "text").value;
      if (intrinsic !== instr.intrinsic || (byAddress.get(address) ?? type.text) !== type.text) throw mismatch(instr);
      byAddress.set(address, type.text);
      const isPointee = llcIntrinsicOf(instr)?.States === "pointee";
      return [instr, isPointee ? ir.pointerType(type, Number(instr.imm(instr.numDefs + 3))) : type];
    }),
  );
}

/** The type that an operand names through `OpType*` instructions. */
export function declaredType(user: Instr, index: number, outer: readonly Instr[] = []): Type {
  const def = definitionOf(user.ops[index]);
  if (!def || !declaresType(def) || def.desc.name === "OpTypeFunction" || outer.includes(def))
    throw corrupt(user, `operand ${index} is not a type`);
  const part = (position: number): Type => declaredType(def, position, [...outer, def]);
  const positions = def.ops.map((_, position) => position).slice(1);
  const name = def.desc.name.slice("OpType".length);
  switch (name) {
    case "Void":
      return ir.VOID;
    case "Bool":
      return ir.intType(1);
    case "Int":
      return ir.intType(Number(def.imm(1)));
    case "Float":
      return types.floatType(Number(def.imm(1)));
    case "Vector":
      return ir.vectorType(Number(def.imm(2)), part(1));
    case "RuntimeArray":
      return ir.arrayType(0, part(1));
    case "Array": {
      const count = def.ops[2] && constantOf(def.ops[2]);
      if (count === undefined) throw corrupt(def, "the length is not a constant");
      return ir.arrayType(Number(count), part(1));
    }
    case "Struct":
      return ir.structType(positions.map(part), decorationOf(def, "CPacked") !== undefined);
    case "Opaque":
      return ir.BYTE;
    case "Pointer":
      return ir.pointerType(part(2), addressSpaceOf(Number(def.imm(1))));
    default:
      return ir.handleType(
        name,
        positions.map((position) => (def.ops[position].kind === "imm" ? Number(def.imm(position)) : part(position))),
      );
  }
}

/** The signature that an `OpFunction` states, which must agree with the IR's in all but pointees. */
export function declaredSignature(opFunction: Instr, expected: ir.Signature): ir.Signature {
  const def = definitionOf(opFunction.ops[3]);
  if (def?.desc.name !== "OpTypeFunction") throw corrupt(opFunction, "operand 3 is not a function's type");
  const stated = def.ops.slice(1).map((_, index) => declaredType(def, index + 1));
  const wanted = [expected.result, ...expected.parameters];
  const isRight =
    stated.length === wanted.length &&
    stated.every((type, index) => agrees(type, wanted[index])) &&
    agrees(declaredType(opFunction, 1), expected.result);
  if (!isRight) throw corrupt(opFunction, "the function's type is not the one in the IR");
  return { result: stated[0], parameters: stated.slice(1) };
}

/** llc guesses pointees, also inside aggregates, rounds odd widths up, and takes some pointers for handles. */
export function agrees(stated: Type, wanted: Type): boolean {
  if (wanted.kind === "pointer")
    return stated.kind === "pointer" ? stated.space === wanted.space : stated.kind === "handle";
  if (types.isOpaque(wanted) || !types.existsAsValue(wanted)) return stated.kind === wanted.kind;
  return stated.text === wanted.text;
}

/** The `OpDecorate` that gives an instruction's result this decoration. */
export function decorationOf(def: Instr, name: string): Instr | undefined {
  const wanted = BigInt(enumerant("Decoration", name).Value);
  return def
    .reg(0)
    .users()
    .find((user) => user.desc.name === "OpDecorate" && user.imm(1) === wanted);
}

function definitionOf(operand: Operand | undefined): Instr | null {
  return (operand && regOf(operand)?.def) ?? null;
}
