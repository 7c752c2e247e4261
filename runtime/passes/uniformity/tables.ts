import type { Expr } from "../../engine/index.js";
import type { RuleSource } from "../../mir/index.js";

/** Settles the results of some instructions, whatever their operands are. */
export interface UniformityRow {
  readonly source: RuleSource;
  /** Opcodes and intrinsics. */
  readonly opcodes: readonly string[];
  readonly when: Expr;
  readonly isDivergent: boolean;
}

export interface UniformityTables {
  /** The first that applies decides. */
  readonly rules: readonly UniformityRow[];
  /** Banks whose registers hold one value for all lanes, and banks whose registers hold one for each lane. */
  readonly sharedBanks: readonly string[];
  readonly perLaneBanks: readonly string[];
  /** The class in which convergence tokens outlive selection, if they do. */
  readonly tokenClass: string | null;
}
