/** The operands of the instructions that a rule builds, besides those that it has matched. */
import type { Arg } from "../engine/index.js";
import { asInt, type Given, type MatchedOperand, type Sorted } from "./expressions.js";

export type { Arg };
/** What may stand where an instruction reads a register. */
export type Reg = Arg & { readonly kind: "operand" | "part" | "constant" | "phys" | "hook" };

export const imm = (value: Given<"int">): Arg => ({ kind: "imm", value: asInt(value) });
export const phys = (value: string): Reg => ({ kind: "phys", value });
export const intpred = (value: string): Arg => ({ kind: "intpred", value });
export const floatpred = (value: string): Arg => ({ kind: "floatpred", value });
export const intrinsic = (value: string): Arg => ({ kind: "intrinsic", value });
export const part = (operand: MatchedOperand, subRegister: string): Reg => ({ kind: "part", operand, subRegister });

export function constant(value: Given<"int">, type: Sorted<"type">): Reg {
  return { kind: "constant", value: asInt(value), type };
}

export function symbol(operand: MatchedOperand, targetFlags: string, offset: Given<"int">): Arg {
  return { kind: "symbol", operand, targetFlags, offset: asInt(offset) };
}
