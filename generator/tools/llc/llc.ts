/** `tdsel llc` as a function: IR or bitcode in, assembly or an object out. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { DiagnosticError } from "../../../dsl/diagnostics/index.js";
import { attempt } from "../files/errors.js";
import { refuseToReplaceInput, trackingInputs } from "../files/inputs.js";
import { decodeText, readBytes } from "../files/read.js";
import { createFolder, writeFile } from "../files/write.js";
import { Compilation, type Compiled, type IrSource } from "./compilation.js";
import { type LlcOptions, refuseOtherSelectors } from "./flags.js";
import { Llvm } from "./programs.js";
import { type LlcReport, rankCauses } from "./report.js";

/** Plain, or in the wrapper that some systems put round it. */
const BITCODE_STARTS = ["4243c0de", "dec0170b"];

export function irSource(name: string, bytes: Buffer): IrSource {
  return { name, content: BITCODE_STARTS.includes(bytes.toString("hex", 0, 4)) ? bytes : decodeText(bytes) };
}

/** A file's name without its folder and the suffix of IR. */
export function stemOf(path: string): string {
  return basename(path).replace(/\.(?:ll|bc)$/, "");
}

export async function compileIr(source: IrSource, llvm: Llvm, options: LlcOptions): Promise<Compiled> {
  const { keep } = options;
  refuseOtherSelectors(options.llcFlags ?? []);
  const folder = attempt("create a temporary folder", () => mkdtempSync(join(tmpdir(), "tdsel-")));
  if (keep) createFolder(keep);
  const scratch = (suffix: string): string => {
    if (!keep || !/\.(?:ll|mir)$/.test(suffix)) return join(folder, suffix);
    const path = join(keep, `${stemOf(source.name).replace("<stdin>", "stdin")}.${suffix}`);
    refuseToReplaceInput(path);
    return path;
  };
  try {
    return await new Compilation(source, llvm, scratch, options).run();
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Bad input throws a DiagnosticError or an InputError, and then `output` is left as it was. */
export function llc(input: string, output: string, options: LlcOptions = {}): Promise<LlcReport> {
  return trackingInputs(undefined, async () => {
    const source = irSource(input, readBytes(input));
    const compiled = await compileIr(source, await Llvm.find(options.llvmFolder), options);
    if (!compiled.output) throw new DiagnosticError(compiled.failures);
    writeFile(output, compiled.output);
    return { functions: compiled.functions, causes: rankCauses(compiled.functions) };
  });
}
