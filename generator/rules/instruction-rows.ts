/** The rows of all instructions, with the properties that a description leaves for its patterns to show. */
import type { InstructionRow } from "../../runtime/target/tables.js";
import type { Description } from "../model/description.js";
import { instructionRow, isOn } from "../model/instructions.js";
import type { Rule } from "./import-rule.js";
import { hasNodeProperty, nodeOpcodesOf } from "./node-opcodes.js";

const INFERRED = [
  ["MayLoad", "mayLoad", "SDNPMayLoad"],
  ["MayStore", "mayStore", "SDNPMayStore"],
  ["HasSideEffects", "hasSideEffects", "SDNPHasChain"],
] as const;

function matchedOpcodes({ roots, checks }: Rule): string[] {
  return [...roots, ...checks.flatMap((check) => (check[0] === "def" ? check[2] : []))];
}

export function instructionRows(description: Description, patterns: readonly Rule[]): InstructionRow[] {
  const { records } = description;
  const shown = new Map<string, Set<string>>();
  const nodes = new Map(description.state(nodeOpcodesOf).invented.map(({ opcode, record }) => [opcode, record]));
  for (const rule of patterns) {
    const built = rule.steps.filter(({ opcode }) => opcode !== "COPY").at(-1)?.opcode;
    const record = built === undefined ? undefined : records.def(built);
    if (!record || INFERRED.every(([, field]) => record.isSet(field))) continue;
    const properties = shown.get(record.name) ?? new Set();
    shown.set(record.name, properties);
    for (const opcode of matchedOpcodes(rule)) {
      const [matched, node] = [records.def(opcode), nodes.get(opcode)];
      for (const [property, field, name] of INFERRED) {
        const isShown = property === "HasSideEffects" || (node !== undefined && hasNodeProperty(node, name));
        if (matched ? isOn(matched, field) : isShown) properties.add(property);
      }
    }
  }
  const declared = description.importEach("Instruction", (record) =>
    instructionRow(description.signature(record), shown.get(record.name) ?? new Set(["HasSideEffects"])),
  );
  const invented = description.state(nodeOpcodesOf).invented.map((signature) => {
    const properties = INFERRED.filter(([, , name]) => hasNodeProperty(signature.record, name)).map(
      ([property]) => property,
    );
    return instructionRow(signature, new Set(["Generic", ...properties]));
  });
  return [...declared, ...invented];
}
