/** Something to verify, and how to make its instances. */
import type { Expr } from "../../../../runtime/engine/expr/expr.js";
import type { RuleSource } from "../../../../runtime/mir/index.js";
import type { Situation } from "../situation/situation.js";
import type { Claim } from "../claims/refinement.js";
import { FLOAT_OPCODES } from "../semantics/floats.js";
import { hasGenericMeaning } from "../semantics/generic.js";

/** A `step` is what one legality rule makes of one opcode; a `hook` is the hook of a `ComplexPattern`. */
export type RuleKind = "pattern" | "lowering" | "combine" | "step" | "hook" | "function";
/** `other` is for intrinsics, and for opcodes whose meaning is not a matter of values, such as fences. */
export type Domain = "integer" | "float" | "other";

export interface RuleInstance {
  readonly claim: Claim;
  /** The operand forms that were matched. */
  readonly forms: readonly RuleSource[];
}

export interface ProofSubject {
  readonly kind: RuleKind;
  readonly source: RuleSource;
  readonly domain: Domain;
  /** The pass that applies it. */
  readonly pass: string;
  /** The expressions whose settings are to be varied. */
  reads?(): Expr[];
  /** Makes the instance that the situation's choices lead to, or stops. */
  instantiate(situation: Situation): RuleInstance;
}

export function isFloatOpcode(opcode: string): boolean {
  return Object.hasOwn(FLOAT_OPCODES, opcode.slice(2)) || /^G_(STRICT_|ATOMICRMW_F|F(?!SH|RE|RA|EN|CONS))/.test(opcode);
}

/** `isDefined` says whether the description gives an opcode a Meaning. */
export function domainOf(opcodes: readonly string[], isDefined: (opcode: string) => boolean): Domain {
  if (opcodes.some(isFloatOpcode)) return "float";
  const isPlain = (opcode: string): boolean =>
    opcode === "COPY" || isDefined(opcode) || (hasGenericMeaning(opcode) && !opcode.startsWith("G_INTRINSIC"));
  return opcodes.every(isPlain) ? "integer" : "other";
}
