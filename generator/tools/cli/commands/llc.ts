import { isUtf8 } from "node:buffer";
import { dirname, join } from "node:path";
import { DiagnosticError } from "../../../../dsl/diagnostics/index.js";
import { formatMissingHooks } from "../../load/missing-hooks.js";
import { type Command, type Context, defineCommand, type ExitStatus } from "../command.js";
import { type Arguments, parseArguments } from "../../files/options.js";
import { describeFailure } from "../../files/failures.js";
import { libraryOptions, runOptions } from "../run-options.js";
import { UsageError } from "../../files/errors.js";
import { noteInput, refuseToReplaceInput } from "../../files/inputs.js";
import { inputName, readInputBytes, writeOutput } from "../../files/streams.js";
import { createFolder, refuseSharedFile, writeFile } from "../../files/write.js";
import { type LlcOptions, refuseOtherSelectors } from "../../llc/flags.js";
import { compileIr, irSource, stemOf } from "../../llc/llc.js";
import { Llvm } from "../../llc/programs.js";
import { formatCauses, formatShare, type FunctionReport, rankCauses } from "../../llc/report.js";
import { formatWarnings, unstatedSettingsWarning } from "../../run/session.js";

const {
  "run-pass": _only,
  "start-after": _after,
  "start-before": _before,
  "simplify-mir": _plain,
  ...shared
} = runOptions;

const options = {
  ...shared,
  o: { value: "FILE", help: "Write here; by default beside the input, as .s or .o" },
  "out-dir": { value: "DIR", help: "Write each input's output here, and rank the causes of what tdsel did not select" },
  filetype: { value: "TYPE", choices: ["asm", "obj", "null"], help: "asm (default), obj or null" },
  report: { value: "FILE", help: "Write, as JSON, who selected each function and why" },
  keep: { value: "DIR", help: "Keep here the IR and the MIR that pass between the steps" },
  "global-isel": { help: "Ignored: llc's command lines hold it" },
  x: { value: "ir", choices: ["ir"], help: "The input is always IR or bitcode" },
} as const;

type LlcArguments = Arguments<typeof options>;

function outputsOf({ options, operands }: LlcArguments): string[] {
  const { o: named, "out-dir": folder, filetype } = options;
  if (named !== undefined && folder !== undefined) throw new UsageError("give -o or --out-dir, not both");
  if (operands.length > 1 && folder === undefined) throw new UsageError("several inputs need --out-dir");
  const suffix = (options["stop-after"] ?? options["stop-before"]) ? ".mir" : filetype === "obj" ? ".o" : ".s";
  return operands.map(
    (input) => named ?? (input === "-" && !folder ? "-" : join(folder ?? dirname(input), stemOf(input) + suffix)),
  );
}

function writeCode(path: string, code: Uint8Array, context: Context): void {
  if (path === "-" && isUtf8(code)) context.stdout(Buffer.from(code).toString());
  else writeFile(path === "-" ? "/dev/stdout" : path, code);
}

async function compileAll(args: LlcArguments, llvm: Llvm, context: Context): Promise<ExitStatus> {
  const { operands: inputs, options: given } = args;
  const common = libraryOptions(args, context);
  const llcOptions: LlcOptions = {
    ...common,
    triple: given.mtriple,
    architecture: given.march,
    targetOptions: {},
    llcFlags: [...(common.llcFlags ?? []), ...args.undeclaredWords],
    filetype: given.filetype,
    keep: given.keep,
  };
  const outputs = outputsOf(args);
  if (given["out-dir"] !== undefined) createFolder(given["out-dir"]);
  const written = [...outputs, given.report ?? "-"].filter((path) => path !== "-");
  inputs.filter((path) => path !== "-").forEach(noteInput);
  refuseSharedFile(written);
  written.forEach(refuseToReplaceInput);

  const [compiled, tried]: FunctionReport[][] = [[], []];
  const warnings = new Set<string>();
  let failed = 0;
  for (const [index, input] of inputs.entries()) {
    try {
      const source = irSource(inputName(input), readInputBytes(input, context));
      const { output, functions, failures, loaded } = await compileIr(source, llvm, llcOptions);
      const warning = unstatedSettingsWarning(loaded);
      if (!warnings.has(warning)) context.stderr(warning);
      warnings.add(warning);
      const rows = inputs.length > 1 ? functions.map((row) => ({ ...row, file: source.name })) : functions;
      for (const row of rows) tried.push(row);
      if (!output) throw new DiagnosticError(failures);
      if (given["global-isel-abort"] === "2") context.stderr(formatWarnings(failures));
      if (given.filetype !== "null") writeCode(outputs[index], output, context);
      for (const row of rows) compiled.push(row);
    } catch (error) {
      if (error instanceof UsageError) throw error;
      context.stderr(describeFailure(error));
      failed++;
    }
  }
  const causes = rankCauses(tried);
  if (given.report !== undefined && (failed === 0 || given["out-dir"] !== undefined))
    writeOutput(given.report, context, `${JSON.stringify({ functions: compiled, causes }, null, 2)}\n`);
  context.stderr(formatShare(compiled) + (given["out-dir"] === undefined ? "" : formatCauses(causes)));
  context.stderr(formatMissingHooks(common.missingHooks));
  return failed > 0 ? 1 : 0;
}

export const command: Command = {
  operands: "IN.ll...",
  options,
  async run(words, context, main) {
    refuseOtherSelectors(words);
    const { operands, undeclaredWords } = parseArguments(words, options);
    const late = undeclaredWords.find((word) => /^--?(?:run-pass|start-after|start-before)\b/.test(word));
    if (late) throw new UsageError(`${late} needs MIR, which 'tdsel run' takes`);
    if (operands.length === 0) throw new UsageError("missing IN.ll; '-' is standard input");
    const llvm = await Llvm.find();
    const isAmbiguous = operands.length > 1 && undeclaredWords.length > 0;
    const whole = isAmbiguous ? await llvm.joinValues(words, (word) => undeclaredWords.includes(word)) : words;
    const run = (args: LlcArguments): Promise<ExitStatus> => compileAll(args, llvm, context);
    return defineCommand({ operands: this.operands, options, takesUndeclared: true, run }).run(whole, context, main);
  },
};
