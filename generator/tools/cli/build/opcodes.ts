/** The first stage of the build: the runtime's `Op` and its table of traits, from the opcodes' declarations. */
import { mkdirSync } from "node:fs";
import { loadRecords, type TdRecord } from "../../../../dsl/index.js";
import { readIfPresent } from "../../files/read.js";
import { writeFileIfChanged } from "../../files/write.js";

const FOLDER = "runtime/mir/generated";

function traitsOf(opcode: TdRecord): string {
  const base = opcode.string("BaseOpcode");
  const flags = ["IsSigned", "IsBitwise", "CrossesLanes", "Divides"].filter((name) => opcode.bit(name));
  const fields = [
    ...["Widens", "Narrows"].map((name) => `${name.toLowerCase()}: ${JSON.stringify(opcode.strings(name))}`),
    ...flags.map((name) => `${name[0].toLowerCase()}${name.slice(1)}: true`),
    ...(base ? [`baseOpcode: Op.${base}`] : []),
    ...(opcode.int("TruthIndex") < 0 ? [] : [`truthIndex: ${opcode.int("TruthIndex")}`]),
  ];
  return `[Op.${opcode.name}, { ${fields.join(", ")} }]`;
}

const records = loadRecords("targets/include/tdsel/Base.td", {
  includeDirs: ["targets/include"],
  readFile: readIfPresent,
});
const generic = records.derivedFrom("GenericTraits");
const names = [...records.derivedFrom("SharedOpcode"), ...generic].map(({ name }) => name);
mkdirSync(FOLDER, { recursive: true });
writeFileIfChanged(
  `${FOLDER}/opcodes.ts`,
  `// Generated from targets/include/tdsel/base. Do not edit.
import type { OpcodeTraits } from "../opcodes.js";

export enum Op {\n  ${[...names, "FirstTargetOpcode"].join(",\n  ")},\n}

export const TRAITS: [Op, Partial<OpcodeTraits>][] = [\n  ${generic.map(traitsOf).join(",\n  ")},\n];
`,
);
