/** The module that declares a target's opcodes, banks, classes and types, so that tsc knows a misspelt one. */
import { entryOf, type MachineTables } from "../../runtime/mir/index.js";
import { LINE_WIDTH } from "./code.js";
import { stringLiteral } from "./literal.js";
import { ModuleWriter } from "./module-writer.js";

export const NAMES = "./names.js";

function unionSource(name: string, members: Iterable<string>): string {
  const literals = [...members].map(stringLiteral);
  const whole = `export type ${name} = ${literals.join(" | ") || "never"};`;
  return whole.length <= LINE_WIDTH ? `${whole}\n` : `export type ${name} =\n  | ${literals.join("\n  | ")};\n`;
}

export class TargetNames {
  /** With the intrinsics that rules name. */
  private readonly opcodes: Set<string>;
  /** By the text of each type that a rule names, its constant. */
  private readonly types = new Map<string, string>();

  constructor(private readonly machine: MachineTables) {
    this.opcodes = new Set(machine.instructions.map(({ name }) => name));
  }

  opcode(name: string): string {
    this.opcodes.add(name);
    return stringLiteral(name);
  }

  /** `<4 x s32>` is `v4s32`. */
  type(text: string): string {
    return entryOf(this.types, text, () =>
      text.replace("<vscale x ", "nxv").replace("<", "v").replace(/ x |>/g, "").replace(/\W/g, "_"),
    );
  }

  /** For when all other modules have been written. */
  module(target: string): ModuleWriter {
    const writer = new ModuleWriter(`The names that the rules of ${target} may use.`);
    const declarations = [...this.types].map(
      ([text, name]) => `export const ${name} = ${writer.use("typeNamed")}(${stringLiteral(text)});`,
    );
    return writer
      .add(`\nexport type Rule = ${writer.useType("RuleDefinition")}<Opcode, Bank, RegisterClass>;`)
      .constant("legalize", undefined, `${writer.use("ruleSet")}<Opcode>`)
      .constant("mapping", undefined, `${writer.use("bankMapping")}<Opcode, Bank>`)
      .add(`\n${declarations.sort().join("\n")}`)
      .addBulk(
        unionSource(
          "Bank",
          this.machine.banks.map(({ name }) => name),
        ),
      )
      .addBulk(
        unionSource(
          "RegisterClass",
          this.machine.classes.map(({ name }) => name),
        ),
      )
      .addBulk(unionSource("Opcode", this.opcodes));
  }
}
