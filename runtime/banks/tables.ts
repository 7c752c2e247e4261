import type { Expr } from "../expr/expr.js";
import type { RuleSource } from "../target/tables.js";

export interface MappingRow {
  readonly source: RuleSource;
  /** Opcodes and intrinsics. With none, the mapping serves every instruction to which no other applies. */
  readonly opcodes: readonly string[];
  /** The bank of each register operand, results first; the last repeats. Null takes an operand in any bank. */
  readonly banks: readonly (string | null)[];
  readonly when: Expr;
  readonly cost: Expr;
}

export interface BankTables {
  /** In the description's order: the first that applies is an instruction's default. */
  readonly mappings: readonly MappingRow[];
}
