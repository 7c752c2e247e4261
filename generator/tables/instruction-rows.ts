/** The rows of all instructions, with the properties that a description leaves for its patterns to show. */
import type { TdRecord } from "../../dsl/index.js";
import type { InstructionRow } from "../../runtime/mir/target/tables.js";
import type { Description } from "../model/description.js";
import { instructionRow, isOn } from "../model/instructions.js";
import type { Rule } from "../rules/import-rule.js";
import { hasNodeProperty, nodeOpcodesOf } from "../rules/node-opcodes.js";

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
  const nodes = new Map(description.state(nodeOpcodesOf).invented.map(({ opcode, record }) => [opcode, record]));
  const shownBy = new Map<string, readonly string[]>();
  const note = (properties: Set<string>, opcodes: readonly string[]): void => {
    for (let i = 0; i < opcodes.length; i++) {
      let own = shownBy.get(opcodes[i]);
      if (!own) shownBy.set(opcodes[i], (own = propertiesOf(records.def(opcodes[i]), nodes.get(opcodes[i]))));
      for (let j = 0; j < own.length; j++) properties.add(own[j]);
    }
  };
  patterns.forEach(({ steps, roots, checks }) => {
    const built = steps.findLast(({ opcode }) => opcode !== "COPY")?.opcode;
    if (built === undefined) return;
    let properties = shown.get(built);
    if (!properties) shown.set(built, (properties = new Set()));
    note(properties, roots);
    for (const check of checks) if (check.kind === "def") note(properties, check.keys);
  });
  const declared = description.importEach("Instruction", (record) =>
    instructionRow(description.signature(record), shown.get(record.name) ?? UNKNOWN),
  );
  const invented = description.state(nodeOpcodesOf).invented.map((signature) => {
    const properties = INFERRED.filter(([, , name]) => hasNodeProperty(signature.record, name)).map(
      ([property]) => property,
    );
    return instructionRow(signature, new Set(["Generic", ...properties]));
  });
  return [...declared, ...invented];
}
