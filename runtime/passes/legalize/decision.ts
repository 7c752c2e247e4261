/** What a legality rule says of an instruction. Those that can apply to one opcode and its types form a chain. */
import type { Evaluator } from "../../engine/expr/compile.js";
import { NO_TYPE, type LLT } from "../../mir/types.js";
import { ACTION_NAMES, type LegalityRow } from "./tables.js";

/** In the order of `ACTION_NAMES`. */
// prettier-ignore
export enum LegalizeAction { Legal, Widen, Narrow, Fewer, More, Bitcast, Lower, Libcall, Custom, Unsupported }

export class Decision {
  readonly typeIndex: number;
  /** What comes next if this one does not apply, once that has been needed. */
  following: Decision | null = null;

  constructor(
    readonly action: LegalizeAction,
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
    const name = ACTION_NAMES[this.action];
    if (this.type !== NO_TYPE) return `${name} type ${this.typeIndex} to ${this.type.text}`;
    return this.rule?.hook ? `${name} ${this.rule.hook}` : name;
  }
}
