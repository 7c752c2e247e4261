/** A target's tables as TypeScript modules, one a topic. A new field of the tables needs no change here. */
import type { TargetTables } from "../../runtime/index.js";
import { lookupSource } from "./lookup-source.js";
import { fieldsOf, sourceComment, stringLiteral } from "./literal.js";
import { ModuleWriter } from "./module-writer.js";
import type { Formatter } from "./outline.js";

const RUNTIME = "tdsel/runtime";

function hookTypes({ name, hooks }: TargetTables): ModuleWriter {
  const writer = new ModuleWriter(`The functions that the description of ${name} calls for.`);
  if (hooks.length > 0) writer.import([...new Set(hooks.map(({ type }) => `type ${type}`))].sort(), RUNTIME);
  return writer.add({
    kind: "Interface",
    isExported: true,
    name: "Hooks",
    properties: hooks.map(({ name, type, source }) => ({
      name: stringLiteral(name),
      type,
      isReadonly: true,
      docs: [sourceComment(source)],
    })),
  });
}

function topicModule(tables: TargetTables, name: string, type: string): ModuleWriter {
  return new ModuleWriter(`The ${name} tables of ${tables.name}.`).import([`type ${type}`], RUNTIME);
}

async function printAll(writers: ReadonlyMap<string, ModuleWriter>, format?: Formatter): Promise<Map<string, string>> {
  const texts = [...writers].map(async ([name, writer]) => [`${name}.ts`, await writer.print(format)] as const);
  return new Map(await Promise.all(texts));
}

/** By file name. `index.ts` exports `tables`, `createTarget` and the type `Hooks`. */
export function emitTarget({ lookups, ...tables }: TargetTables, format?: Formatter): Promise<Map<string, string>> {
  const writers = new Map([["hook-types", hookTypes(tables)]]);
  if (lookups)
    writers.set("lookups", new ModuleWriter(`The searchable tables of ${tables.name}.`).add(lookupSource(lookups)));
  const addTopic = (name: string, type: string, value: object, apart?: [key: string, topic: string]): void => {
    const writer = topicModule(tables, name, "TargetTables");
    if (apart) writer.import([apart[1]], `./${apart[1]}.js`);
    writers.set(name, writer.constant(name, type, writer.data(value, apart && { [apart[0]]: apart[1] })));
  };
  const topics = fieldsOf(tables).filter(([, value]) => typeof value === "object" && value && !Array.isArray(value));
  const { select } = tables.rules;
  if (select) addTopic("selector", 'TargetTables["rules"][string]', select);
  for (const [name, value] of topics) {
    addTopic(
      name,
      `TargetTables["${name}"]`,
      value as object,
      name === "rules" && select ? ["select", "selector"] : undefined,
    );
  }

  const index = new ModuleWriter(`The target ${tables.name}.`);
  index.import(["defineTarget", "type Target", "type TargetTables"], RUNTIME).import(["type Hooks"], "./hook-types.js");
  for (const [name] of topics) index.import([name], `./${name}.js`);
  index.add({ kind: "ExportDeclaration", isTypeOnly: true, namedExports: ["Hooks"] });
  index.constant(
    "tables",
    "TargetTables",
    index.data(tables, Object.fromEntries(topics.map(([name]) => [name, name]))),
  );
  index.add({
    kind: "Function",
    isExported: true,
    docs: ["Throws if the runtime reads another format of tables."],
    name: "createTarget",
    parameters: [{ name: "hooks", type: "Hooks" }],
    returnType: "Target",
    statements: ["return defineTarget(tables, hooks);"],
  });
  return printAll(writers.set("index", index), format);
}

/** A module beside `index.ts` that exports `target`: the tables joined with the hooks of these modules. */
export function emitLinkedTarget(hookModules: readonly string[]): Promise<string> {
  const writer = new ModuleWriter("The target with its hooks. A missing or mistyped hook is a compile error here.");
  writer.import(["type Target"], RUNTIME).import(["createTarget"], "./index.js");
  hookModules.forEach((moduleSpecifier, index) =>
    writer.add({ kind: "ImportDeclaration", namespaceImport: `hooks${index}`, moduleSpecifier }),
  );
  const hooks = hookModules.map((_, index) => `...hooks${index}`);
  return writer.constant("target", "Target", `createTarget({ ${hooks.join(", ")} })`).print();
}
