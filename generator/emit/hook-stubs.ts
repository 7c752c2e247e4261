/** `generate --stubs`: a typed function for each missing hook, under the C++ that it has to stand in for. */
import type { HookRow } from "../../runtime/mir/index.js";
import { commentText, sourceLines, stringLiteral } from "./literal.js";
import { ModuleWriter, RUNTIME } from "./module-writer.js";
import type { Formatter } from "./outline.js";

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
  return [...sourceLines(source), ...(quoted.length > 0 ? ["", ...quoted] : [])];
}

export function emitStubs(name: string, hooks: readonly HookRow[], format: Formatter): Promise<string> {
  const writer = new ModuleWriter(`The hooks of ${name}. Each fails when it is reached, until it is filled in.`);
  if (hooks.length === 0) return writer.add("export {};").print(format);
  writer.use("MirError", RUNTIME);
  hooks.forEach((hook, index) => {
    const local = canBeDeclared(hook.name) ? hook.name : `hook${index}`;
    const message = stringLiteral(`the hook '${hook.name}' has not been written yet`);
    const initializer = `(${PARAMETERS[hook.type] ?? ""}) => { throw new MirError("missing-hook", ${message}); }`;
    writer.add({
      kind: "VariableStatement",
      docs: [docLines(hook).join("\n")],
      isExported: local === hook.name,
      declarations: [{ name: local, type: writer.useType(hook.type, RUNTIME), initializer }],
    });
    if (local !== hook.name) writer.add(`export { ${local} as ${stringLiteral(hook.name)} };`);
  });
  return writer.print(format);
}
