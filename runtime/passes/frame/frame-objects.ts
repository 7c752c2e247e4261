/**
 * Makes up for what llc knows of a frame's objects and does not write in MIR: the stack protector's layout, and which
 * `alloca` an unnamed object is.
 */
import { instructionsOf, Op, type HeaderRow, type Instr, type MachineFunction } from "../../mir/index.js";
import { Reader } from "../../mir/ir/reader.js";
import type { Type } from "../../mir/ir/types.js";

/** From the guard downwards, so that an overflow reaches the guard before anything else that matters. */
enum Place {
  Guard,
  LargeArray,
  SmallArray,
  Other,
}

const ALLOCA = /^\s*%("[^"]*"|\S+) = alloca (?:inalloca |swifterror )?(.*?)(?:, i\d+ (\S+?))?, align /;

/** The start of a row as llc prints it, which spares reading the rows as YAML. */
const ROW_START = /\n {2}- \{ id: (\d+), name: (?:(''|"")|[^\s,])/g;

/** Where several variables live in one object, llc runs their metadata together, and can read back only one. */
const LATER_VARIABLES = /(debug-info-\w+: +'[^']*?[\d)])![^']*/g;

export function arrangeFrameObjects(fn: MachineFunction): void {
  for (const key of ["stack", "fixedStack"]) {
    const text = fn.header.entries.get(key);
    if (text?.includes("!")) fn.header.entries.set(key, text.replace(LATER_VARIABLES, "$1"));
  }
  if (!fn.module.isDefined(fn.name) || !fn.header.entries.get("stack")?.includes("id:")) return;
  const markers = instructionsOf(fn.blocks).filter(
    ({ opcode, ops }) => (opcode === Op.LIFETIME_START || opcode === Op.LIFETIME_END) && ops[0]?.kind === "symbol",
  );
  const idOf = (marker: Instr): string => marker.operand(0, "symbol").value.base.split(".")[1];
  const guard = /stackProtector: *'?%stack\.(\d+)/.exec(fn.header.entries.get("frameInfo") ?? "")?.[1];
  const unshared = guard === undefined ? new Set() : layOut(fn, guard, new Set(markers.map(idOf)));
  // llc's stack colouring crashes on an object whose alloca it cannot find by name.
  if (markers.length > 0) for (const id of unnamedObjects(fn)) unshared.add(id);
  for (const marker of markers) if (unshared.has(idOf(marker))) fn.erase(marker);
}

function unnamedObjects({ header }: MachineFunction): unknown[] {
  const text = header.entries.get("stack") ?? "";
  const starts = [...text.matchAll(ROW_START)];
  if (starts.length === text.match(/(?<!stack-)\bid:/g)?.length)
    return starts.flatMap(([, id, isEmpty]) => (isEmpty ? id : []));
  return header.rows("stack").flatMap(({ id, name }) => (name ? [] : [id]));
}

/** llc places objects in the order of their rows. Gives the ids of those that must keep a slot of their own. */
function layOut(fn: MachineFunction, guard: string, marked: ReadonlySet<unknown>): Set<unknown> {
  const { header, module } = fn;
  const reader = module.instance(Reader);
  const large = Number(module.functionAttribute(fn.name, "stack-protector-buffer-size") ?? 8);
  const allocas = module.body(fn.name).flatMap((line) => [ALLOCA.exec(line) ?? []].filter(({ length }) => length > 0));
  const byName = new Map(allocas.map((alloca) => [alloca[1].replaceAll('"', ""), alloca]));
  const sizeOf = (row: HeaderRow): number => header.integer(row.size ?? "0", "a size of 'stack'");
  const objects = header.rows("stack").map((row, index) => {
    // The translator makes an object of each alloca in turn.
    const [, , type = "i8", count] = (row.name ? byName.get(String(row.name)) : allocas[index]) ?? [];
    const bytes = count && count !== "1" ? sizeOf(row) : largestArrayIn(reader.type(type), reader);
    const place = bytes === undefined ? Place.Other : bytes >= large ? Place.LargeArray : Place.SmallArray;
    return { row, size: sizeOf(row), place: row.id === guard ? Place.Guard : place };
  });
  objects.sort((a, b) => a.place - b.place);
  header.set(
    "stack",
    objects.map(({ row }) => row),
  );
  // Objects that share a slot get that of the largest, which would take an array down with it.
  const least = [Place.LargeArray, Place.SmallArray].map((place) =>
    objects.reduce(
      (size, each) => (each.place === place && marked.has(each.row.id) ? Math.min(size, each.size) : size),
      Infinity,
    ),
  );
  const drawsDown = ({ place, size }: (typeof objects)[number]): boolean =>
    least.slice(0, Math.max(place - Place.LargeArray, 0)).some((smallest) => size > smallest);
  return new Set(objects.filter(drawsDown).map(({ row }) => row.id));
}

/** In bytes; undefined if the type holds no array. */
function largestArrayIn(type: Type, reader: Reader): number | undefined {
  if (type.kind === "array") return reader.layout.sizeOf(type);
  const sizes = type.kind === "struct" ? type.members.flatMap((member) => largestArrayIn(member, reader) ?? []) : [];
  return sizes.length > 0 ? sizes.reduce((a, b) => Math.max(a, b)) : undefined;
}
