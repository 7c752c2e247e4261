/**
 * The one form of every pattern, lowering and combine: checks, then steps that build the replacement.
 *
 * A match fills numbered slots with lists of operands. Slot 0 is the root instruction and slot 1 the temporaries; the
 * others are nested instructions and what complex operands yield. Within a table one path from the root always has the
 * same slot, so equal checks mean the same in every rule, and a decision tree can share them.
 */
import type { Expr } from "../expr/expr.js";
import type { RuleSource } from "../../mir/target/tables.js";

export const ROOT_SLOT = 0;
export const TEMP_SLOT = 1;

/** An operand of a slot, written in decimal: 2003 is operand 3 of slot 2. */
export type Ref = number;
export const OPERANDS_PER_SLOT = 1000;

export function makeRef(slot: number, index: number): Ref {
  return slot * OPERANDS_PER_SLOT + index;
}

export function slotOfRef(ref: Ref): number {
  return Math.floor(ref / OPERANDS_PER_SLOT);
}

export function indexOfRef(ref: Ref): number {
  return ref % OPERANDS_PER_SLOT;
}

/** A check that holds for any of a list of keys, and on which a decision tree can therefore switch. */
export type KeyedCheck =
  /** The operand is the first result of one of these opcodes, which is safe to fold into the root and fills the slot. */
  | readonly ["def", Ref, keys: readonly string[], slot: number]
  /** Pointers count as integers of their width. */
  | readonly ["type", Ref, keys: readonly string[]]
  | readonly ["bank", Ref, keys: readonly string[]]
  /** A predicate, an intrinsic's name or the kind of an operand. */
  | readonly ["key", Ref, keys: readonly string[]]
  /** A constant, sign-extended from its width. */
  | readonly ["value", Ref, keys: readonly string[]];

export type Check =
  | KeyedCheck
  /** An instruction with a varying number of operands has this many explicit ones (`~n`: at least n) and results. */
  | readonly ["count", slot: number, operands: number, results: number]
  | readonly ["constant", Ref]
  | readonly ["same", Ref, Ref]
  /** `name` is what the description calls the condition. */
  | readonly ["test", Expr, name: string]
  /** A hook matches the operand and fills the slot. */
  | readonly ["complex", Ref, hook: string, slot: number]
  /** The first rule of the table `forms:NAME` that matches the operand fills the slot with its results. */
  | readonly ["forms", Ref, name: string, slot: number];

export type Arg =
  | readonly ["use", Ref]
  /** Reads a sub-register of a register. */
  | readonly ["part", Ref, subRegister: string]
  | readonly ["imm", Expr]
  /** A register that a new `G_CONSTANT` defines. */
  | readonly ["constant", value: Expr, type: Expr]
  | readonly ["phys", name: string]
  | readonly ["intpred" | "floatpred" | "intrinsic", name: string]
  /** A matched symbol, with target flags and a further offset. */
  | readonly ["symbol", Ref, targetFlags: string, offset: Expr]
  | readonly ["text", text: string]
  | readonly ["hook", name: string, ...operands: Ref[]]
  /** A result that is a new register, which becomes this temporary. */
  | readonly ["temp", index: number, type: Expr | null, regClass: string | null, bank: string | null];

export interface Step {
  readonly opcode: string;
  readonly defs: readonly Arg[];
  readonly uses: readonly Arg[];
  /** The root's explicit operands from this one on follow the uses. */
  readonly rest?: number;
  /** The implicit results that a later step reads; the others are dead. */
  readonly live?: readonly string[];
}

export interface RuleRow {
  readonly source: RuleSource;
  /** The opcodes of the root; none in a table of operand forms, where slot 0 holds just the operand. */
  readonly roots: readonly string[];
  /** Indices into `RuleTable.checks`, in an order in which they can be made. */
  readonly checks: readonly number[];
  readonly steps: readonly Step[];
  /** What stands for each result of the root, or null where a step defines that result itself. */
  readonly results: readonly (Arg | null)[];
  /** A hook that replaces the root, instead of steps. It may decline. */
  readonly hook?: string;
}

/** `otherwise` and `next` are rows; -1 means that no rule matches. */
export type TreeRow =
  | readonly ["test", check: number, next: number, otherwise: number]
  | readonly ["switch", check: number, cases: readonly (readonly [key: string, next: number])[], otherwise: number]
  | readonly ["rule", rule: number, otherwise: number];

export interface RuleTable {
  readonly checks: readonly Check[];
  /** Best first. */
  readonly rules: readonly RuleRow[];
  readonly tree: readonly TreeRow[];
  /** The row at which to start for each opcode; a table of operand forms starts at the empty name. */
  readonly starts: readonly (readonly [opcode: string, row: number])[];
}
