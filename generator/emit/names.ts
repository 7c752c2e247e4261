/** The module that declares a target's opcodes, banks, classes and types, and what its instructions read, for tsc. */
import type { Arg } from "../../runtime/engine/index.js";
import { entryOf, type MachineTables } from "../../runtime/mir/index.js";
import { arrayCode, layOutCode, LINE_WIDTH, prefixed } from "./code.js";
import { propertyName, stringLiteral } from "./literal.js";
import { ModuleWriter } from "./module-writer.js";

export const NAMES = "./names.js";

function unionSource(name: string, members: Iterable<string>): string {
  const literals = [...members].map(stringLiteral);
  const [head, line] = [`export type ${name} =`, `${literals.join(" | ") || "never"};`];
  if (head.length + 1 + line.length <= LINE_WIDTH) return `${head} ${line}\n`;
  return 2 + line.length <= LINE_WIDTH ? `${head}\n  ${line}\n` : `${head}\n  | ${literals.join("\n  | ")};\n`;
}

/** The kinds of `Reg`, and a temporary, which is written as an operand. */
const REGISTER_KINDS: readonly Arg["kind"][] = ["operand", "temp", "part", "constant", "phys", "hook"];

export class TargetNames {
  /** With the intrinsics that rules name. */
  private readonly opcodes: Set<string>;
  /** By the text of each type that a rule names, its constant. */
  private readonly types = new Map<string, string>();
  /** By opcode, the operands of each step that builds it. */
  private readonly steps = new Map<string, (readonly Arg[])[]>();

  constructor(private readonly machine: MachineTables) {
    this.opcodes = new Set(machine.instructions.map(({ name }) => name));
  }

  opcode(name: string): string {
    this.opcodes.add(name);
    return stringLiteral(name);
  }

  built(name: string, uses: readonly Arg[]): string {
    entryOf(this.steps, name, () => []).push(uses);
    return this.opcode(name);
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
      .add(`\nexport type Rule = ${writer.useType("RuleDefinition")}<Opcode, Bank, RegisterClass, Uses>;`)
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
      .addBulk(unionSource("Opcode", this.opcodes))
      .addBulk(this.usesSource(writer));
  }

  /** For the target's instructions that rules build, each time with the declared number of operands. */
  private usesSource(writer: ModuleWriter): string {
    const members = this.machine.instructions.flatMap(({ name, defs, operands, properties }) => {
      const [steps = [], declared] = [this.steps.get(name), operands.slice(defs)];
      const isFixed = steps.length > 0 && steps.every((uses) => uses.length === declared.length);
      if (!isFixed || properties?.some((it) => it === "Generic" || it === "Variadic")) return [];
      const isRegister = (i: number): boolean =>
        declared[i] !== null && steps.every((uses) => REGISTER_KINDS.includes(uses[i].kind));
      const types = declared.map((_, i) => writer.useType(isRegister(i) ? "Reg" : "Arg"));
      return layOutCode(prefixed(`${propertyName(name)}: `, arrayCode(types)), "  ", ";");
    });
    return `export interface Uses {\n${members.join("")}  [other: string]: ${writer.useType("Arg")}[];\n}\n`;
  }
}
