/** Where the things lie that a function names. Those that only it can name have fixed addresses, and known contents. */
import { entryOf } from "../../../runtime/mir/index.js";
import type { Block, HeaderRow, MachineFunction, SymbolReference } from "../../../runtime/mir/index.js";
import { readConstant, storeConstant } from "../../../runtime/mir/ir/constants.js";
import { Reader } from "../../../runtime/mir/ir/reader.js";
import { TypeScanner } from "../../../runtime/mir/ir/type-scanner.js";
import { unspecified } from "../prove/semantics/obstacles.js";
import { addressMapOf, Allocator, type AddressMap, type Extent } from "./address-map.js";

/** A pooled constant or a jump table; or a slot that holds the address of `symbol`. */
export interface ReadOnlyObject extends Extent {
  readonly bytes?: Uint8Array;
  readonly symbol?: SymbolReference;
}

/** Without the name of a frame object, which is only a comment. */
export function nameOfSymbol({ kind, base }: SymbolReference): string {
  return kind === "frame" ? base.replace(/(?<=\.\d+)\..*/, "") : base;
}

export function frameRow({ header }: MachineFunction, name: string): HeaderRow | undefined {
  const [, kind, id] = /^%([\w-]+)\.(\d+)/.exec(name) ?? [];
  return header.rows(kind === "stack" ? "stack" : "fixedStack").find((row) => (row.id ?? "0") === id);
}

/** The symbols that a function and what has been made of it have in common. */
export class Symbols {
  readonly map: AddressMap;
  readonly frameObjects = new Map<string, Extent>();
  private readonly globals = new Map<string, Extent>();
  private readonly areas: readonly Allocator[];
  private readonly sourceObjects: ReadonlySet<string>;

  constructor({ header, subtarget }: MachineFunction) {
    const map = (this.map = addressMapOf(subtarget));
    this.areas = [map.globals, map.frame, map.privates].map((area) => new Allocator(map, area));
    this.sourceObjects = new Set(header.rows("stack").map(({ id = "0" }) => `%stack.${String(id)}`));
  }

  addressOf(symbol: SymbolReference, fn: MachineFunction): number {
    const name = nameOfSymbol(symbol);
    if (symbol.kind === "frame") return entryOf(this.frameObjects, name, () => this.placeInFrame(name, fn)).address;
    return entryOf(this.globals, name, () => {
      const declared = symbol.kind === "global" ? fn.module.global(name) : undefined;
      if (declared?.isThreadLocal) unspecified(`${name} is thread-local`);
      return this.areas[0].take(this.map.globalRoom, Number(/, align (\d+)/.exec(declared?.text ?? "")?.[1] ?? 1));
    }).address;
  }

  private placeInFrame(name: string, fn: MachineFunction): Extent {
    const row = frameRow(fn, name);
    const isFixed = name.startsWith("%fixed");
    // Variable arguments lie beyond the last fixed object.
    const size = isFixed ? this.map.page : Number(row?.size ?? this.map.page);
    return this.areas[isFixed || this.sourceObjects.has(name) ? 1 : 2].take(size, Number(row?.alignment ?? 1) || 1);
  }
}

/** The read-only objects of one function, each laid out when it is first named. */
export class ReadOnlyObjects {
  private readonly objects = new Map<string, ReadOnlyObject>();
  private readonly map: AddressMap;
  private readonly area: Allocator;

  constructor(
    private readonly fn: MachineFunction,
    private readonly tableKind: string | undefined,
  ) {
    this.map = addressMapOf(fn.subtarget);
    this.area = new Allocator(this.map, this.map.constants);
  }

  at(address: number): ReadOnlyObject | undefined {
    return this.map.objectAt(this.objects.values(), address);
  }

  slotOf(symbol: SymbolReference): ReadOnlyObject {
    const size = this.fn.subtarget.pointerType().bits / 8;
    return entryOf(this.objects, `slot ${symbol.base}`, () => ({ ...this.area.take(size), symbol }));
  }

  pooled({ base }: SymbolReference): ReadOnlyObject {
    return entryOf(this.objects, base, () => {
      const { header, module, subtarget } = this.fn;
      const row = header.rows("constants").find(({ id = "0" }) => `%const.${String(id)}` === base);
      if (!row || row.isTargetSpecific === "true") unspecified(`the constant ${base} has no known value`);
      const reader = new Reader(module, (space) => subtarget.pointerType(space).bits);
      const value = readConstant(new TypeScanner(String(row.value), reader), reader.layout);
      const bytes = new Uint8Array(reader.layout.sizeOf(value.type));
      if (!storeConstant(value, bytes, 0, reader.layout)) unspecified(`the constant ${base} has no known bytes`);
      return { ...this.area.take(bytes.length), bytes };
    });
  }

  jumpTable(symbol: SymbolReference): ReadOnlyObject {
    return entryOf(this.objects, symbol.base, () => {
      const kind = this.tableKind ?? String(this.fn.header.section("jumpTable").kind);
      const isRelative = kind.startsWith("label-difference");
      if (!isRelative && kind !== "block-address" && kind !== "custom32")
        unspecified(`a jump table of the kind '${kind}' has no meaning`);
      const size = kind === "block-address" ? this.fn.subtarget.pointerType().bits / 8 : Number(kind.slice(-2)) / 8;
      const blocks = this.destinationsOf(symbol);
      const extent = this.area.take(size * blocks.length);
      const entries = blocks.map((block) => BigInt(this.map.addressOfBlock(block) - (isRelative ? extent.address : 0)));
      const byteAt = (i: number): number => Number((entries[Math.floor(i / size)] >> BigInt(8 * (i % size))) & 0xffn);
      return { ...extent, bytes: Uint8Array.from({ length: extent.size }, (_, i) => byteAt(i)) };
    });
  }

  destinationsOf({ base }: SymbolReference): Block[] {
    const tables = (this.fn.header.section("jumpTable").entries ?? []) as HeaderRow[];
    const names = (tables.find(({ id = "0" }) => `%jump-table.${String(id)}` === base)?.blocks ?? []) as string[];
    return names.flatMap((name) => this.fn.blocks.find(({ number }) => number === parseInt(name.slice(4))) ?? []);
  }

  /** The block whose address `blockaddress(@f, %ir-block.x)` takes. */
  blockNamed({ base }: SymbolReference): Block {
    const name = /%ir-block\..*(?=\)$)/.exec(base)?.[0];
    const isIt = ({ label }: Block): boolean => [",", ")"].some((end) => label.includes(`taken ${name}${end}`));
    return this.fn.blocks.find(isIt) ?? unspecified(`${base} names no block of this function`);
  }
}
