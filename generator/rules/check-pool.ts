/** Gives equal checks one number. A large target makes the same few hundred checks a hundred thousand times. */
import type { Check, KeyedCheck } from "../../runtime/engine/index.js";

export class CheckPool {
  readonly checks: Check[] = [];
  private readonly idsByText = new Map<string, number>();
  private readonly ids = new Map<Check, number>();

  idOf(check: Check): number {
    const pooled = this.ids.get(check);
    if (pooled !== undefined) return pooled;
    const text = textOf(check);
    const known = this.idsByText.get(text);
    if (known !== undefined) return known;
    this.idsByText.set(text, this.checks.length);
    this.ids.set(check, this.checks.length);
    return this.checks.push(check) - 1;
  }

  /** The first check that was equal to this one. */
  shared(check: Check): Check {
    return this.checks[this.idOf(check)];
  }
}

function textOf(check: Check): string {
  if (!("keys" in check)) return JSON.stringify(check);
  return `${subjectOf(check)} ${check.kind === "def" ? check.slot : ""} ${check.keys.join()}`;
}

/** Checks that differ only in their keys have the same subject. */
export function subjectOf({ kind, operand }: KeyedCheck): string {
  return `${kind} ${operand.slot} ${operand.index}`;
}
