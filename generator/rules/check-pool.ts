/** Gives equal checks one number. A large target makes the same few hundred checks a hundred thousand times. */
import type { Check } from "../../runtime/engine/match/tables.js";
import { isSame } from "./is-same.js";

export class CheckPool {
  readonly checks: Check[] = [];
  /** By what a check looks at, then by its first key. */
  private readonly ids = new Map<number | string, Map<unknown, number[]>>();

  idOf(check: Check): number {
    const subject = check[0] === "test" ? JSON.stringify(check) : check[1];
    let byKey = this.ids.get(subject);
    if (byKey === undefined) this.ids.set(subject, (byKey = new Map()));
    const detail = check[2];
    const key: unknown = Array.isArray(detail) ? detail[0] : detail;
    let ids = byKey.get(key);
    if (ids === undefined) byKey.set(key, (ids = []));
    for (let i = 0; i < ids.length; i++) if (check[0] === "test" || isSame(this.checks[ids[i]], check)) return ids[i];
    ids.push(this.checks.length);
    return this.checks.push(check) - 1;
  }

  /** The first check that was equal to this one. A test is left alone, as it is dear to compare. */
  shared(check: Check): Check {
    return check[0] === "test" ? check : this.checks[this.idOf(check)];
  }

  /** Each once. */
  idsOf(checks: readonly Check[]): number[] {
    const ids = checks.map((check) => this.idOf(check));
    for (let i = 1; i < ids.length; i++) if (ids.indexOf(ids[i]) < i) return [...new Set(ids)];
    return ids;
  }
}
