/** Imports bank mappings and the costs of moving values. */
import { errorAt } from "../../dsl/diagnostics/diagnostic.js";
import type { TdRecord } from "../../dsl/index.js";
import type { BankTables, MappingRow, PlacementRow } from "../../runtime/passes/banks/tables.js";
import { importConditions, importExpr } from "../rules/expr/import-expr.js";
import { bankName, type Description } from "../model/index.js";

const MODES = ["fast", "greedy", "global"] as const;

export function importBankTables(description: Description): BankTables {
  const modes = description.importEach("BankSelection", (record) => {
    const mode = MODES.find((known) => known === record.string("Mode"));
    if (!mode) throw errorAt("bad-mapping", `the mode must be one of ${MODES.join(", ")}`);
    return mode;
  });
  return {
    mappings: description.importEach("Mapping", (record) => importMapping(description, record)),
    moves: description.importEach("MoveCost", (record) => {
      const [from, to] = [placementOf(record.def("From")), placementOf(record.def("To"))];
      if (!from || !to) throw errorAt("bad-mapping", "a move needs a real bank on each side");
      return { from, to, cost: record.int("Cost") };
    }),
    mode: modes.at(-1) ?? "global",
  };
}

function placementOf(bank: TdRecord): PlacementRow | null {
  if (bank.isA("InParts")) return [bankName(bank.def("Bank")), bank.int("Parts")];
  return bankName(bank) === "" ? null : [bankName(bank), 1];
}

function importMapping(description: Description, record: TdRecord): MappingRow {
  const opcodes = description.opcodesListedBy(record);
  const placements = record.defs("Banks").map(placementOf);
  if (placements.length === 0) throw errorAt("bad-mapping", "a mapping needs at least one bank");
  const types = record.defs("Types");
  const banks = placements.map((placement) =>
    placement ? (placement[1] > 1 ? `${placement[1]} x ${placement[0]}` : placement[0]) : "any",
  );
  const shown = [
    opcodes.join(", ") || "any opcode",
    types.map(({ name }) => name).join(", ") || "any type",
    banks.join(", "),
  ];
  return {
    source: description.source(record.span, shown.map((list) => `[${list}]`).join(" ")),
    opcodes,
    types: types.map((type) => description.valueType(type).text),
    placements,
    when: importConditions(description, record.defs("Predicates")),
    cost: importExpr(description, record.dag("Cost"), "int"),
  };
}
