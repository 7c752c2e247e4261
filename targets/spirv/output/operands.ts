/** Spells an instruction's operands for spirv-as, by the kinds that its declaration gives them. */
import { PassError, type Block, type Instr, type MemOperand, type VReg } from "tdsel/runtime";
import { decodeString } from "../strings.js";
import { enumerant, findInstruction, isMask } from "../tables.js";
import { WORD } from "../types/type.js";
import { quoted } from "./literals.js";
import type { Registry } from "./registry.js";

export interface Ids {
  idOf(subject: VReg | Block): string;
  functionId(symbol: string): string;
}

export function spellOperands(instr: Instr, registry: Registry, ids: Ids): string[] {
  const kinds = [...(findInstruction(instr.desc.name)?.Operands ?? [])];
  const spelt: string[] = [];
  for (let index = instr.numDefs, end = instr.numExplicit; index < end; index++) {
    const kind = (kinds.length > 1 ? kinds.shift() : kinds[0]) ?? "Literal";
    const operand = instr.ops[index];
    if (operand.kind === "vreg") spelt.push(ids.idOf(operand));
    else if (operand.kind === "block") spelt.push(ids.idOf(operand.value));
    else if (operand.kind === "symbol") spelt.push(ids.functionId(operand.value.base));
    // A lane that does not matter may as well be the first, which more consumers get right.
    else if (operand.kind === "mask") spelt.push(...operand.value.map((lane) => String(Math.max(lane, 0))));
    else if (operand.kind !== "imm") throw new PassError(instr, "bad-operand", `cannot write operand ${index}`);
    else if (kind === "WordId") spelt.push(registry.number(WORD, operand.value));
    else if (kind === "Literal" || kind === "ID") spelt.push(String(operand.value));
    else if (kind === "LiteralString") {
      const string = decodeString(instr, index);
      spelt.push(quoted(string.text));
      index = string.end - 1;
    } else {
      const values = isMask(kind) ? bitsOf(Number(operand.value)) : [Number(operand.value)];
      spelt.push(values.map((value) => registry.enumerant(kind, value)).join("|"));
      kinds.unshift(...values.flatMap((value) => enumerant(kind, value).Parameters));
    }
  }
  return spelt;
}

/** One set of memory operands serves both sides of a copy. */
export function spellAccess(accesses: readonly MemOperand[], registry: Registry): string[] {
  if (accesses.length === 0) return [];
  const names = [
    ...(accesses.some(({ isVolatile }) => isVolatile) ? ["Volatile"] : []),
    "Aligned",
    ...(accesses.every((access) => access.says("non-temporal")) ? ["Nontemporal"] : []),
  ];
  const mask = names.map((name) => registry.enumerant("MemoryAccess", name)).join("|");
  return [mask, String(Math.min(...accesses.map(({ align }) => align)))];
}

function bitsOf(mask: number): number[] {
  const bits = Array.from({ length: 31 }, (_, bit) => 1 << bit).filter((bit) => mask & bit);
  return bits.length > 0 ? bits : [0];
}
