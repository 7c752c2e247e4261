import type { SourceFile } from "../diagnostics/index.js";
import type { Lineage, TdClass } from "./class.js";
import type { TdRecord } from "./record.js";

/** All that a description defines. */
export class RecordSet {
  private readonly derived = new Map<string, readonly TdRecord[]>();
  private inOrder: readonly TdRecord[] | undefined;

  constructor(
    private readonly byName: ReadonlyMap<string, TdRecord>,
    readonly classes: ReadonlyMap<string, TdClass>,
    /** The main file, then each included file once. */
    readonly sources: readonly SourceFile[],
  ) {}

  /** In order of definition. */
  get defs(): readonly TdRecord[] {
    return (this.inOrder ??= [...this.byName.values()]);
  }

  def(name: string): TdRecord | undefined {
    return this.byName.get(name);
  }

  /** In order of definition; none for an unknown class. */
  derivedFrom(className: string): readonly TdRecord[] {
    let records = this.derived.get(className);
    if (records === undefined) {
      const answers = new Map<Lineage, boolean>();
      records = this.defs.filter((record) => {
        if (!answers.has(record.lineage)) answers.set(record.lineage, record.isA(className));
        return answers.get(record.lineage);
      });
      this.derived.set(className, records);
    }
    return records;
  }
}
