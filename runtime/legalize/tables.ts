import type { Expr } from "../expr/expr.js";
import type { RuleSource } from "../target/tables.js";

export interface LegalityRow {
  readonly source: RuleSource;
  readonly when: Expr;
  readonly action: string;
}

export interface LegalizerTables {
  readonly ruleSets: readonly { readonly opcodes: readonly string[]; readonly rules: readonly LegalityRow[] }[];
}
