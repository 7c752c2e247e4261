/** Marks the rules that the generator makes up for a description that states none of their kind. */
import type { RuleSource } from "../../runtime/mir/index.js";

const MARK = "derived from the patterns: ";

export function derivedSource(origin: RuleSource, text: string): RuleSource {
  return { ...origin, text: MARK + text };
}

export function isDerived({ text }: RuleSource): boolean {
  return text.startsWith(MARK);
}
