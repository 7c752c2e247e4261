/** From source to a SPIR-V module that spirv-as and spirv-val accept. */
import { join } from "node:path";
import { tdsel } from "../../support/cli.js";
import { scratchFolder } from "../../support/files.js";
import { llvmTool, runProgram, tryProgram } from "../../support/llvm.js";

const VERSION = ["--target-env", "spv1.4"];

export function translate(ir: string, triple = "spirv64-unknown-unknown"): Promise<string> {
  return runProgram(llvmTool("llc"), ["-O0", `-mtriple=${triple}`, "-stop-after=irtranslator", "-o", "-"], {
    input: ir,
  });
}

/** One kernel and what it needs, since llc may fail on a module of several. */
export function extract(ir: string, kernel: string): Promise<string> {
  const variables = /^@/m.test(ir) ? ["--rglob=."] : [];
  return runProgram(llvmTool("llvm-extract"), ["-S", "--recursive", `--func=${kernel}`, ...variables], { input: ir });
}

export function compileOpenCL(path: string, level: string, triple = "spirv64-unknown-unknown"): Promise<string> {
  return runProgram(llvmTool("clang"), [
    "-cl-std=CL2.0",
    "-target",
    triple,
    level,
    "-S",
    "-emit-llvm",
    path,
    "-o",
    "-",
  ]);
}

/** What the tools have against a module; empty if nothing. */
export async function faultsOf(assembly: string): Promise<string> {
  const folder = scratchFolder({ "module.spvasm": assembly });
  const binary = join(folder, "module.spv");
  const assembled = await tryProgram("spirv-as", [...VERSION, join(folder, "module.spvasm"), "-o", binary]);
  const { status, stderr } = assembled.status === 0 ? await tryProgram("spirv-val", [...VERSION, binary]) : assembled;
  return status === 0 ? "" : stderr;
}

export async function validAssembly(mir: string, flags: readonly string[] = []): Promise<string> {
  const run = await tdsel(["run", "-verify-machineinstrs", "-filetype=asm", ...flags, "-", "-o", "-"], mir);
  const faults = run.status === 0 ? await faultsOf(run.stdout) : run.stderr;
  if (faults) throw new Error(faults);
  return run.stdout;
}

/** What spirv-dis makes of assembly. */
export async function reassembled(assembly: string): Promise<string> {
  const binary = join(scratchFolder({}), "module.spv");
  await runProgram("spirv-as", [...VERSION, "-", "-o", binary], { input: assembly });
  return runProgram("spirv-dis", ["--raw-id", "--no-indent", binary]);
}
