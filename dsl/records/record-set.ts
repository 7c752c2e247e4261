import type { SourceFile } from "../diagnostics/index.js";
import type { Lineage, TdClass } from "./class.js";
import type { TdRecord } from "./record.js";
import type { RecordTable } from "./record-table.js";

/** All that a description defines. */
export class RecordSet {
  private readonly derived = new Map<string, readonly TdRecord[]>();
  private readonly groups = new Map<Lineage, TdRecord[]>();

  constructor(
    private readonly table: RecordTable,
    readonly classes: ReadonlyMap<string, TdClass>,
    /** The main file, then each included file once. */
    readonly sources: readonly SourceFile[],
  ) {}

  /** In order of definition. */
  get defs(): readonly TdRecord[] {
    return this.table.inOrder;
  }

  def(name: string): TdRecord | undefined {
    return this.table.get(name);
  }

  /** In order of definition; none for an unknown class. */
  derivedFrom(className: string): readonly TdRecord[] {
    let records = this.derived.get(className);
    if (records === undefined) {
      const groups: (readonly TdRecord[])[] = [];
      this.byLineage().forEach((group, lineage) => lineage.has(className) && groups.push(group));
      records = groups.length === 1 ? groups[0] : groups.flat().sort((a, b) => a.order - b.order);
      this.derived.set(className, records);
    }
    return records;
  }

  private byLineage(): ReadonlyMap<Lineage, readonly TdRecord[]> {
    if (this.groups.size > 0) return this.groups;
    for (const record of this.defs) {
      const group = this.groups.get(record.lineage);
      if (group) group.push(record);
      else this.groups.set(record.lineage, [record]);
    }
    return this.groups;
  }
}
