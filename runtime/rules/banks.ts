/** Bank mappings. */
import { ALWAYS } from "../engine/index.js";
import type { RuleSource } from "../mir/index.js";
import type { BankTables, MappingRow } from "../passes/banks/tables.js";
import { asInt, type Given, type NamedType, type Sorted } from "./expressions.js";

type MappingDefinition = Omit<MappingRow, "source">;
export type BanksDefinition = Omit<BankTables, "mappings"> & { readonly mappings: readonly MappingDefinition[] };

/** An operand's place is a bank, a bank and the number of its registers that it takes, or null for any. */
export function bankMapping<Opcode extends string, Bank extends string>(
  opcodes: Opcode[],
  types: NamedType[],
  places: (Bank | [Bank, number] | null)[],
  { when = ALWAYS, cost = 1 }: { when?: Sorted<"bool">; cost?: Given<"int"> } = {},
): MappingDefinition {
  const placements = places.map((place) => (typeof place === "string" ? ([place, 1] as const) : place));
  return { opcodes, types: types.map(({ value }) => value), placements, when, cost: asInt(cost) };
}

/** The many mappings that were derived from a large description's patterns, as JSON. */
export function derivedMappings(mappings: string): MappingDefinition[] {
  return JSON.parse(mappings) as MappingDefinition[];
}

/** `sources` is JSON, with an item for each mapping. */
export function bankTables(definition: BanksDefinition, sources: string): BankTables {
  const placed = JSON.parse(sources) as RuleSource[];
  return {
    ...definition,
    mappings: definition.mappings.map((mapping, index) => ({ source: placed[index], ...mapping })),
  };
}
