/** Conditions that a description states in C++. */
import type { TdRecord } from "../../dsl/index.js";
import type { Expr } from "../../runtime/expr/expr.js";
import type { Description } from "../model/description.js";

export function translatePredicate(predicate: TdRecord, description: Description): Expr {
  const code = predicate.string("CondString").trim();
  return code === "" ? ["all_of"] : ["hook", description.declareHook(predicate.name, "TestHook", predicate.span, code)];
}
