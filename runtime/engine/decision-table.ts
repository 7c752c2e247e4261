/**
 * Where a pass keeps what it has decided: a trie over whatever the decision depends on, such as an opcode and then the
 * ids of types. Each pass has one for a subtarget, and fills a place when an instruction first reaches it.
 */
import { Property, type Instr } from "../mir/index.js";

export class DecisionTable<Entry> {
  entry: Entry | null = null;
  private readonly byId: (DecisionTable<Entry> | null)[] = [];
  private byName: Map<string | number, DecisionTable<Entry>> | null = null;

  /** `id` is small, as it indexes an array. */
  at(id: number): DecisionTable<Entry> {
    return (id < this.byId.length ? this.byId[id] : null) ?? this.add(id);
  }

  named(name: string | number): DecisionTable<Entry> {
    let table = (this.byName ??= new Map()).get(name);
    if (table === undefined) this.byName.set(name, (table = new DecisionTable<Entry>()));
    return table;
  }

  /** By the opcode, and then by the intrinsic if there is one. */
  forOperation(instr: Instr): DecisionTable<Entry> {
    const table = this.at(instr.opcode);
    const intrinsic = instr.has(Property.Variadic) ? instr.intrinsic : null;
    return intrinsic === null ? table : table.named(intrinsic);
  }

  private add(id: number): DecisionTable<Entry> {
    while (this.byId.length <= id) this.byId.push(null);
    return (this.byId[id] = new DecisionTable());
  }
}
