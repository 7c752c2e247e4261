/** A target's tables as TypeScript modules, one a topic. A new field of the tables needs no change here. */
import type { TargetTables } from "../../runtime/index.js";
import { flat, layOutCode, objectCode, prefixed, type Code } from "./code.js";
import { commentText, jsonLiteral, sourceLines, stringLiteral } from "./literal.js";
import { lookupSource } from "./lookup-source.js";
import { ModuleWriter, RUNTIME } from "./module-writer.js";
import { TargetNames } from "./names.js";
import { formatHere, type Formatter } from "./outline.js";
import { writeBanks, writeLegalizer } from "./pass-modules.js";
import { PRELUDE, versionOf } from "./prelude.js";
import { RULE_TOPICS, writeRules, type RuleBindings } from "./rule-modules.js";
import { TopicWriter } from "./topic-writer.js";

interface EmitOptions {
  /** The names of the rules' operands. Without them, an operand is called by its position. */
  readonly bindings?: RuleBindings;
  /** The tables from which `tdsel/prelude` was written. */
  readonly prelude?: TargetTables;
  readonly format?: Formatter;
}

/** The modules of one target, as they are being written. */
class TargetWriter {
  private readonly modules = new Map<string, ModuleWriter>();
  private readonly texts = new Map<string, Promise<string>>();
  private readonly names: TargetNames;
  private readonly packed: string[] = [];

  constructor(
    private readonly tables: TargetTables,
    private readonly options: EmitOptions,
  ) {
    this.names = new TargetNames(tables.machine);
  }

  topic(module: string, contents: string): TopicWriter {
    const writer = new TopicWriter(`The ${contents} of ${this.tables.name}.`, this.names);
    this.modules.set(module, writer);
    return writer;
  }

  /** Puts a value into the packed module, and gives the expression by which `user` reads it. */
  pack(user: ModuleWriter, what: string, value: unknown): string {
    const count = this.packed.push(`  // ${commentText(what)}\n  ${jsonLiteral(value)},\n`);
    return `${user.use("packed", "./derived.packed.js")}[${count - 1}]`;
  }

  packerFor(user: ModuleWriter): (value: unknown) => string {
    return (value) => this.pack(user, "rules derived from the patterns", value);
  }

  /** Another thread may format the modules so far, which must be complete, while this one writes the rest. */
  startPrinting(...open: ModuleWriter[]): void {
    const { format = formatHere } = this.options;
    for (const [name, writer] of this.modules)
      if (!this.texts.has(name) && !open.includes(writer)) this.texts.set(name, writer.print(format));
  }

  async print(): Promise<Map<string, string>> {
    this.modules.set("names", this.names.module(this.tables.name));
    if (this.packed.length > 0)
      this.topic("derived.packed", "decision trees and source lines").addBulk(
        `export const packed: string[] = [\n${this.packed.join("")}];\n`,
      );
    this.startPrinting();
    const texts = [...this.texts].map(async ([name, text]) => [`${name}.ts`, await text] as const);
    return new Map(await Promise.all(texts));
  }
}

function writeHookTypes(writer: ModuleWriter, { hooks }: TargetTables): void {
  const properties = hooks.map(({ name, type, source }) => ({
    name: stringLiteral(name),
    type: writer.useType(type, RUNTIME),
    isReadonly: true,
    docs: [sourceLines(source).join("\n")],
  }));
  writer.add({ kind: "Interface", isExported: true, name: "Hooks", properties });
}

/** By file name. `index.ts` exports `tables`, `createTarget` and the type `Hooks`. */
export function emitTarget(
  { lookups, ...tables }: TargetTables,
  options: EmitOptions = {},
): Promise<Map<string, string>> {
  const { bindings = new Map(), prelude } = options;
  const target = new TargetWriter(tables, options);
  const index = target.topic("index", "tables and the constructor");
  const imported = (name: string): string => index.use(name, `./${name}.js`);
  writeHookTypes(target.topic("hook-types", "hooks"), tables);
  if (lookups) target.topic("lookups", "searchable tables").add(lookupSource(lookups));

  const [legalizer, banks] = [target.topic("legalizer", "legality rules"), target.topic("banks", "bank mappings")];
  writeLegalizer(legalizer, tables.legalizer, target.packerFor(legalizer), prelude?.legalizer);
  writeBanks(banks, tables.banks, target.packerFor(banks));
  target.startPrinting(index);
  const legalitySources = tables.legalizer.ruleSets.map(({ rules }) => rules.map(({ source }) => source));
  const mappingSources = tables.banks.mappings.map(({ source }) => source);
  const written = new Map<string, Code>([
    [
      "legalizer",
      index.call("legalizerTables", imported("legalizer"), target.pack(index, "legalizer", legalitySources)),
    ],
    ["banks", index.call("bankTables", imported("banks"), target.pack(index, "banks", mappingSources))],
    ["rules", imported("rules")],
  ]);

  const rules = target.topic("rules", "rule tables");
  const ruleTables = RULE_TOPICS.flatMap((topic) =>
    writeRules(target.topic(topic.module, topic.list), topic, tables, bindings, prelude).map(([name, packed]) => {
      const definitions = rules.use(topic.list, `./${topic.module}.js`);
      return [name, rules.call("ruleTable", definitions, target.pack(rules, name, packed))] as const;
    }),
  );
  rules.constant(
    "rules",
    `${rules.useType("TargetTables", RUNTIME)}["rules"]`,
    flat(rules.fields(tables.rules, new Map(ruleTables))),
  );

  for (const [name, value] of Object.entries(tables)) {
    if (written.has(name) || typeof value !== "object") continue;
    const writer = target.topic(name, `${name} table`);
    const declaration = `export const ${name}: ${writer.useType("TargetTables", RUNTIME)}["${name}"] = `;
    writer.addBulk(layOutCode(prefixed(declaration, writer.data(value)), "", ";"));
    written.set(name, imported(name));
  }

  index.add({ kind: "ExportDeclaration", isTypeOnly: true, namedExports: [index.useType("Hooks", "./hook-types.js")] });
  if (prelude)
    index.add(`\n${index.use("checkPrelude")}(${index.use("prelude", PRELUDE)}.version, "${versionOf(prelude)}");`);
  index.constant("tables", index.useType("TargetTables", RUNTIME), flat(index.fields(tables, written)));
  index.add({
    kind: "Function",
    isExported: true,
    docs: ["Throws if the runtime reads another format of tables."],
    name: "createTarget",
    parameters: [{ name: "hooks", type: "Hooks" }],
    returnType: index.useType("Target", RUNTIME),
    statements: [`return ${index.use("defineTarget", RUNTIME)}(tables, hooks);`],
  });
  return target.print();
}

/** The modules of `tdsel/prelude`. */
export function emitPrelude(tables: TargetTables, options: EmitOptions): Promise<Map<string, string>> {
  const target = new TargetWriter({ ...tables, name: "the prelude" }, options);
  const index = target.topic("index", "shared rules");
  const legalizer = target.topic("legalizer", "legality rules");
  writeLegalizer(legalizer, tables.legalizer, target.packerFor(legalizer));
  const lists = RULE_TOPICS.filter(({ isShared }) => isShared).map((topic): [string, string] => {
    writeRules(target.topic(topic.module, topic.list), topic, tables, options.bindings ?? new Map());
    return [topic.list, `${index.use(topic.list, `./${topic.module}.js`)} as ${index.useType("RuleDefinition")}[]`];
  });
  const fields = { version: `"${versionOf(tables)}" as string`, legalizer: index.use("legalizer", "./legalizer.js") };
  index.constant("prelude", undefined, flat(objectCode([...Object.entries(fields), ...lists])));
  return target.print();
}

/** A module beside `index.ts` that exports `target`: the tables joined with the hooks of these modules. */
export function emitLinkedTarget(hookModules: readonly string[], format: Formatter): Promise<string> {
  const writer = new ModuleWriter("The target with its hooks. A missing or mistyped hook is a compile error here.");
  hookModules.forEach((moduleSpecifier, index) =>
    writer.add({ kind: "ImportDeclaration", namespaceImport: `hooks${index}`, moduleSpecifier }),
  );
  const hooks = hookModules.map((_, index) => `...hooks${index}`);
  const target = `${writer.use("createTarget", "./index.js")}({ ${hooks.join(", ")} })`;
  return writer.constant("target", writer.useType("Target", RUNTIME), target).print(format);
}
