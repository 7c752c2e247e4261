import type { TdRecord } from "../../dsl/index.js";
import type { Expr } from "../../runtime/engine/index.js";
import type { Description } from "./description.js";

/** What a fragment has matched. */
export interface FragmentMatch {
  readonly self: Expr;
  readonly operands: readonly Expr[];
  readonly isConstant: boolean;
}

/** Makes expressions of the C++ that LLVM's classes hold. The `llvm` stage has the one reader. */
export interface CodeReader {
  predicate(predicate: TdRecord, description: Description): Expr;
  /** Undefined if the fragment has no code. */
  fragment(fragment: TdRecord, description: Description, matched: FragmentMatch): Expr | undefined;
  /** The immediate that a transform makes of a constant; undefined if that takes a hook. */
  transform(transform: TdRecord, description: Description, operand: Expr): Expr | undefined;
}
