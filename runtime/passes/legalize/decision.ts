/** What the legality rules say of an instruction, and what is still to be asked once its types are known. */
import type { Evaluator } from "../../engine/expr/compile.js";
import { NO_TYPE, type LLT } from "../../mir/types.js";
import { ACTION_NAMES, type LegalityRow } from "./tables.js";

/** In the order of `ACTION_NAMES`. */
// prettier-ignore
export enum LegalizeAction { Legal, Widen, Narrow, Fewer, More, Bitcast, Lower, Libcall, Custom, Unsupported }

export class Decision {
  readonly typeIndex: number;
  /** What comes next if the step does not apply, once that has been needed. */
  following: Decision | Question | null = null;

  constructor(
    readonly action: LegalizeAction,
    /** Null if no rule applies. */
    readonly rule: LegalityRow | null = null,
    readonly type: LLT = NO_TYPE,
    /** The rule's place among those of its opcode. */
    readonly position = 0,
  ) {
    this.typeIndex = rule?.typeIndex ?? 0;
  }

  toString(): string {
    const name = ACTION_NAMES[this.action];
    if (this.type !== NO_TYPE) return `${name} type ${this.typeIndex} to ${this.type.text}`;
    return this.rule?.hook ? `${name} ${this.rule.hook}` : name;
  }
}

/** A rule that looks at more than the types and the access. Each answer is kept once it has been needed. */
export class Question {
  ifTrue: Decision | null = null;
  ifFalse: Decision | Question | null = null;

  constructor(
    readonly position: number,
    readonly test: true | Evaluator<"bool">,
  ) {}
}
