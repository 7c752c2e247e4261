import type { Expr } from "../../engine/index.js";
import type { RuleSource } from "../../mir/index.js";

/** A bank, and the number of its registers over which a value is spread. */
export type PlacementRow = readonly [bank: string, parts: number];

export interface MappingRow {
  readonly source: RuleSource;
  /** Opcodes and intrinsics. With none, the mapping serves every generic instruction to which no other applies. */
  readonly opcodes: readonly string[];
  /** What type 0 may be; empty for anything. */
  readonly types: readonly string[];
  /**
   * For each virtual register operand, results first; the last repeats. Null takes a value wherever it is, and puts a
   * result in the bank of the first operand.
   */
  readonly placements: readonly (PlacementRow | null)[];
  readonly when: Expr;
  readonly cost: Expr;
}

export interface BankTables {
  /** In the description's order: the first that applies is an instruction's default. */
  readonly mappings: readonly MappingRow[];
  readonly moves: readonly { readonly from: PlacementRow; readonly to: PlacementRow; readonly cost: number }[];
  /** What to use above `-O0`, unless an option says otherwise. */
  readonly mode: "fast" | "greedy" | "global";
}
