/** Imports the sources of divergence, and what becomes of convergence tokens. */
import type { UniformityTables } from "../../runtime/passes/uniformity/tables.js";
import { importConditions } from "../rules/expr/import-expr.js";
import { bankName, type Description } from "../model/index.js";

export function importUniformity(description: Description): UniformityTables {
  const banks = (field: string): string[] =>
    description.importEach("BankUniformity", (record) => record.defs(field).map(bankName)).flat();
  const rules = description.importEach("UniformityRule", (record) => {
    const opcodes = description.opcodesListedBy(record);
    const isDivergent = record.bit("Divergent");
    return {
      source: description.source(record.span, `${isDivergent ? "divergent" : "uniform"}: ${opcodes.join(", ")}`),
      opcodes,
      when: importConditions(description, record.defs("Predicates")),
      isDivergent,
    };
  });
  const tokenClass = description.importEach("KeepConvergenceTokens", (record) =>
    record.def("Class").name.toLowerCase(),
  );
  return { rules, sharedBanks: banks("Shared"), perLaneBanks: banks("PerLane"), tokenClass: tokenClass.at(-1) ?? null };
}
