import type { SourceFile } from "../diagnostics/index.js";
import type { TdClass } from "../values/class.js";
import type { TdRecord } from "../values/record.js";

/** All that a description defines. */
export class RecordSet {
  /** In order of definition. */
  readonly defs: readonly TdRecord[];
  private readonly byClass = new Map<string, TdRecord[]>();

  constructor(
    private readonly byName: ReadonlyMap<string, TdRecord>,
    readonly classes: ReadonlyMap<string, TdClass>,
    /** The main file, then each included file once. */
    readonly sources: readonly SourceFile[],
  ) {
    this.defs = [...byName.values()];
    for (const record of this.defs) {
      for (const name of record.superclasses) {
        const members = this.byClass.get(name);
        if (members === undefined) this.byClass.set(name, [record]);
        else if (members.at(-1) !== record) members.push(record);
      }
    }
  }

  def(name: string): TdRecord | undefined {
    return this.byName.get(name);
  }

  /** In order of definition; none for an unknown class. */
  derivedFrom(className: string): readonly TdRecord[] {
    return this.byClass.get(className) ?? [];
  }
}
