import type { DefValue } from "../values/value.js";
import type { TdRecord } from "./record.js";

const MADE_UP = /^anonymous_\d+$/;

/** The records defined so far. Half of them have made-up names that nobody asks for, so those are indexed on demand. */
export class RecordTable {
  readonly inOrder: TdRecord[] = [];
  /** Whether a name that was not made up looks as if it were. */
  hasLookalike = false;
  private readonly byName = new Map<string, TdRecord>();
  private readonly unindexed: TdRecord[] = [];
  /** Few records are ever mentioned, and a table of just those stays in the processor's cache. */
  private readonly mentioned = new Map<string, DefValue>();

  reference(name: string): DefValue | undefined {
    let value = this.mentioned.get(name);
    if (value === undefined && (value = this.get(name)?.reference) !== undefined) this.mentioned.set(name, value);
    return value;
  }

  get(name: string): TdRecord | undefined {
    const record = this.byName.get(name);
    if (record !== undefined || this.unindexed.length === 0 || !isLikeMadeUp(name)) return record;
    for (const each of this.unindexed.splice(0)) this.byName.set(each.name, each);
    return this.byName.get(name);
  }

  has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  add(record: TdRecord): void {
    record.order = this.inOrder.push(record) - 1;
    if (record.anonymous) this.unindexed.push(record);
    else {
      this.byName.set(record.name, record);
      this.hasLookalike ||= isLikeMadeUp(record.name);
    }
  }

  *names(): Generator<string> {
    for (const record of this.inOrder) yield record.name;
  }
}

function isLikeMadeUp(name: string): boolean {
  return name.charCodeAt(0) === 0x61 && MADE_UP.test(name);
}
