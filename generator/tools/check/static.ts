/** The checks that only read the rules. They are cheap enough for every `generate` and every keystroke. */
import type { Diagnostic } from "../../../dsl/diagnostics/index.js";
import type { CompiledDescription } from "../../compile.js";
import { findHiddenLegality, type Firings } from "./hidden-legality.js";
import { findHiddenRules } from "./hidden-rules.js";
import { findLostProperties } from "./lost-properties.js";
import { findUnusedNames } from "./unused-names.js";

export function staticFindings(compiled: CompiledDescription, firings?: Firings): Diagnostic[] {
  return [
    ...findLostProperties(compiled),
    ...findUnusedNames(compiled),
    ...findHiddenRules(compiled),
    ...findHiddenLegality(compiled, firings),
  ];
}

/** For a command that goes on whatever is found. */
export function staticWarnings(compiled: CompiledDescription): Diagnostic[] {
  return staticFindings(compiled).map((finding) => ({ ...finding, severity: "warning" }));
}
