/** `generate --stubs`: a typed function for each missing hook, under the C++ that it has to stand in for. */
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { TargetTables } from "../../runtime/index.js";
import { writeFilesIfChanged } from "../tools/files/write.js";
import { withHooks } from "../tools/load/build-target.js";
import { evaluateHooks } from "../tools/load/hook-script.js";
import type { GenerateOptions } from "../tools/generate.js";
import { GENERATED_MARK, writeGenerated } from "../tools/files/generated-files.js";
import { commentText, sourceComment, stringLiteral } from "./literal.js";
import { ModuleWriter } from "./module-writer.js";
import type { Formatter } from "./outline.js";

type HookRow = TargetTables["hooks"][number];

const PARAMETERS: Readonly<Record<string, string>> = {
  ComplexHook: "_state, _operand",
  CustomHook: "_instr, _builder",
  OperandHook: "_builder, _operand",
  OutputHook: "_module, _write",
  PassHook: "_fn",
  RewriteHook: "_instr, _builder",
  TestHook: "_state, ..._operands",
  ValueHook: "_state, ..._operands",
};

/** No reserved word has a capital, a digit or an underscore. */
function canBeDeclared(name: string): boolean {
  return (
    /^[A-Za-z_]\w*$/.test(name) && /[A-Z\d_]/.test(name) && !/^(MirError|hook\d+)$/.test(name) && !(name in PARAMETERS)
  );
}

function docLines({ source, code = "" }: HookRow): string[] {
  const lines = code.split("\n").filter((line) => line.trim());
  const margin = Math.min(...lines.map((line) => line.search(/\S/)));
  const quoted = lines.map((line) => " ".repeat(4 + line.search(/\S/) - margin) + commentText(line));
  return [sourceComment(source), ...(quoted.length > 0 ? ["", ...quoted] : [])];
}

function emitStubs(name: string, hooks: readonly HookRow[], format?: Formatter): Promise<string> {
  const writer = new ModuleWriter(`The hooks of ${name}. Each fails when it is reached, until it is filled in.`);
  if (hooks.length === 0) return writer.add("export {};").print(format);
  writer.import(["MirError", ...[...new Set(hooks.map(({ type }) => `type ${type}`))].sort()], "tdsel/runtime");
  hooks.forEach((hook, index) => {
    const local = canBeDeclared(hook.name) ? hook.name : `hook${index}`;
    const message = stringLiteral(`the hook '${hook.name}' has not been written yet`);
    const initializer = `(${PARAMETERS[hook.type] ?? ""}) => { throw new MirError("missing-hook", ${message}); }`;
    writer.add({
      kind: "VariableStatement",
      docs: [docLines(hook).join("\n")],
      isExported: local === hook.name,
      declarations: [{ name: local, type: hook.type, initializer }],
    });
    if (local !== hook.name) writer.add(`export { ${local} as ${stringLiteral(hook.name)} };`);
  });
  return writer.print(format);
}

/** Gives the paths that it wrote. `inputs` starts with the description. */
export async function writeStubs(
  tables: TargetTables,
  inputs: readonly string[],
  folder: string,
  options: GenerateOptions,
): Promise<string[]> {
  const own = join(dirname(inputs[0]), "hooks.ts");
  const provided = evaluateHooks((await withHooks(tables, inputs)).hookScript, inputs[0]);
  const missing = tables.hooks.filter(({ name }) => !Object.hasOwn(provided, name));
  const text = await emitStubs(tables.name, missing, options.format);
  const written = writeGenerated(folder, new Map([["hook-stubs.ts", text]]));
  if (missing.length === 0 || existsSync(own)) return written;
  return [...written, ...writeFilesIfChanged([[own, text.replace(`${GENERATED_MARK}\n`, "")]])];
}
