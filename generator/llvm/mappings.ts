/** Bank mappings for a description that states none: one for each way in which a pattern places an opcode's operands. */
import { allOf, intExpr, op, typeExpr } from "../../runtime/engine/index.js";
import type { RuleSource } from "../../runtime/mir/index.js";
import type { MappingRow } from "../../runtime/passes/banks/tables.js";
import { derivedSource } from "./derived-source.js";
import type { Matched } from "./matched.js";

/** What merely moves a value can be in any bank that has a class for its type. */
const MOVES = ["G_PHI", "G_IMPLICIT_DEF", "G_FREEZE"];

export function deriveMappings(
  matched: readonly Matched[],
  typesByBank: ReadonlyMap<string, readonly string[]>,
  origin: RuleSource,
): MappingRow[] {
  const rows = new Map<string, MappingRow>();
  const add = (
    opcodes: readonly string[],
    types: readonly string[],
    banks: readonly (string | null)[],
    when = allOf([]),
  ): void => {
    const text = `[${opcodes.join(", ") || "any opcode"}] [${types.join(", ")}] [${banks.map((bank) => bank ?? "any").join(", ")}]`;
    const placements = banks.map((bank) => (bank === null ? null : ([bank, 1] as const)));
    rows.set(text + JSON.stringify(when), {
      source: derivedSource(origin, text),
      opcodes,
      types,
      placements,
      when,
      cost: intExpr(1),
    });
  };
  const homeOf = (types: readonly string[] | null): string | null =>
    [...typesByBank].find(([, held]) => types?.some((type) => held.includes(type)))?.[0] ?? null;
  for (const { opcode, isRoot, types, banks, features } of typesByBank.size > 1 ? matched : []) {
    if (!isRoot || banks.length === 0) continue;
    const others = types.flatMap((shapes, i) =>
      i > 0 && shapes && opcode.startsWith("G_")
        ? [op("isType", op("typeAt", i), ...shapes.map((shape) => typeExpr(shape)))]
        : [],
    );
    add([opcode], types[0] ?? [], [banks[0] ?? homeOf(types[0]), ...banks.slice(1)], allOf([...features, ...others]));
  }
  for (const [bank, types] of typesByBank) add(MOVES, types, [bank]);
  for (const [bank, types] of typesByBank) add([], types, [bank, null]);
  for (const bank of [...typesByBank.keys()].slice(0, 1)) add([], [], [bank, null]);
  return [...rows.values()];
}
