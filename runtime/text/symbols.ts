/** Checks that what a body names is declared: objects by the function's header, globals by the embedded IR. */
import type { HeaderValue, MachineFunction } from "../mir/index.js";
import { GLOBAL_NAME } from "../mir/ir/names.js";

/** The header's key for each kind of object. */
const LISTS: Readonly<Record<string, string>> = {
  stack: "stack",
  "fixed-stack": "fixedStack",
  const: "constants",
  "jump-table": "jumpTable",
};
const REFERENCE = new RegExp(
  String.raw`^(?:from |into |on |blockaddress\()?(?:%(${Object.keys(LISTS).join("|")})\.(\d+)|(${GLOBAL_NAME}))`,
);
/** The start of a row as llc prints it, which is far quicker to find than YAML is to read. */
const ROW_ID = /\n +- (?:\{ )?id: +(\d+)(?=[,\s])/g;

export class Symbols {
  private readonly declared = new Set<string>();
  private readonly ids = new Map<string, Set<number>>();

  constructor(private readonly fn: MachineFunction) {}

  /** Takes a symbol's base or a memory operand's place, and says what is wrong with it, if anything. */
  fault(text: string): string | undefined {
    if (this.declared.has(text)) return undefined;
    const [, kind, id, global] = REFERENCE.exec(text) ?? [];
    if (global && this.fn.module.lacks(global)) return `the embedded IR has no ${global}`;
    if (kind && !this.hasRow(LISTS[kind], Number(id)))
      return `there is no %${kind}.${id}: the function's '${LISTS[kind]}' has no row with that id`;
    this.declared.add(text);
    return undefined;
  }

  private hasRow(key: string, id: number): boolean {
    const { header } = this.fn;
    // The functions with which `check` shows a hole in selection list no objects, and are kept as regression files.
    if (!header.entries.has(key) && header.is("legalized") && this.fn.module.outline === "") return true;
    let ids = this.ids.get(key);
    if (!ids) {
      const rows = header.entries.get(key)?.matchAll(ROW_ID) ?? [];
      this.ids.set(key, (ids = new Set(Array.from(rows, (row) => Number(row[1])))));
    }
    if (!ids.has(id)) for (const other of idsIn(header.get(key) ?? [])) ids.add(other);
    return ids.has(id);
  }
}

/** Jump tables are listed under `entries`. */
function idsIn(list: HeaderValue): number[] {
  if (!Array.isArray(list)) return typeof list === "object" ? idsIn(list.entries ?? []) : [];
  return list.map((row) => (typeof row === "object" && "id" in row ? Number(row.id) : NaN));
}

/** The numbers of the blocks that the jump tables lead to. */
export function jumpTargets({ header }: MachineFunction): number[] {
  const text = header.entries.get("jumpTable");
  return text === undefined ? [] : Array.from(text.matchAll(/%bb\.(\d+)/g), (block) => Number(block[1]));
}
