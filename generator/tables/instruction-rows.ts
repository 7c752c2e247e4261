/** The rows of all instructions, with the properties that a description leaves for its patterns to show. */
import type { TdRecord } from "../../dsl/index.js";
import { entryOf, type InstructionRow } from "../../runtime/mir/index.js";
import { instructionRow, isOn, type Description } from "../model/index.js";
import type { Rule } from "../rules/import-rule.js";
import { hasNodeProperty, NodeOpcodes } from "../rules/node-opcodes.js";

const INFERRED = [
  ["MayLoad", "mayLoad", "SDNPMayLoad"],
  ["MayStore", "mayStore", "SDNPMayStore"],
  ["HasSideEffects", "hasSideEffects", "SDNPHasChain"],
] as const;

/** Of an instruction that no pattern builds. */
const UNKNOWN: ReadonlySet<string> = new Set(["HasSideEffects"]);

/** What matching an opcode shows. One that has no record was made up for `node`. */
function propertiesOf(matched: TdRecord | undefined, node: TdRecord | undefined): string[] {
  return INFERRED.filter(([property, field, name]) =>
    matched
      ? isOn(matched, field)
      : property === "HasSideEffects" || (node !== undefined && hasNodeProperty(node, name)),
  ).map(([property]) => property);
}

export function instructionRows(description: Description, patterns: readonly Rule[]): InstructionRow[] {
  const { records } = description;
  const shown = new Map<string, Set<string>>();
  const nodes = new Map(description.instance(NodeOpcodes).invented.map(({ opcode, record }) => [opcode, record]));
  for (const { steps, roots, checks } of patterns) {
    const properties = entryOf(shown, steps.findLast(({ opcode }) => opcode !== "COPY")?.opcode ?? "", () => new Set());
    for (const opcode of roots.concat(...checks.map((check) => (check.kind === "def" ? check.keys : []))))
      for (const property of propertiesOf(records.def(opcode), nodes.get(opcode))) properties.add(property);
  }
  const declared = description.importEach("Instruction", (record) =>
    instructionRow(description.signature(record), shown.get(record.name) ?? UNKNOWN),
  );
  const invented = description.instance(NodeOpcodes).invented.map((signature) => {
    const properties = INFERRED.filter(([, , name]) => hasNodeProperty(signature.record, name)).map(
      ([property]) => property,
    );
    return instructionRow(signature, new Set(["Generic", ...properties]));
  });
  return [...declared, ...invented];
}
