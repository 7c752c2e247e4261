/** What a legality rule says of an instruction. Those that can apply to one opcode and its types form a chain. */
import type { Evaluator } from "../../engine/index.js";
import { NO_TYPE, type LLT } from "../../mir/index.js";
import type { ActionName, LegalityRow } from "./tables.js";

export class Decision {
  readonly typeIndex: number;
  /** What comes next if this one does not apply, once that has been needed. */
  following: Decision | null = null;

  constructor(
    readonly action: ActionName,
    /** Null if no rule applies. */
    readonly rule: LegalityRow | null = null,
    readonly type: LLT = NO_TYPE,
    /** The rule's place among those of its opcode. */
    readonly position = 0,
    /** What is left of the rule's condition once the types and the access are known. */
    readonly when: Evaluator<"bool"> | null = null,
    /** The type to change to, if that too depends on more. */
    readonly typeOf: Evaluator<"type"> | null = null,
  ) {
    this.typeIndex = rule?.typeIndex ?? 0;
  }

  toString(): string {
    if (this.type !== NO_TYPE) return `${this.action} type ${this.typeIndex} to ${this.type.text}`;
    return this.rule?.hook ? `${this.action} ${this.rule.hook}` : this.action;
  }
}
