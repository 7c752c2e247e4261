/** MIR text in, MIR text out, one function at a time. */
import { MirError, unknownName } from "../mir/errors.js";
import type { MachineFunction } from "../mir/function.js";
import type { MachineModule } from "../mir/module.js";
import type { Subtarget, SubtargetOptions } from "../target/subtarget.js";
import type { Target } from "../target/target.js";
import { printFunction, writeModuleHead } from "../text/function-printer.js";
import { MirFile } from "../text/mir-file.js";
import { PassRunner, type RunnerOptions } from "./runner.js";

/** As the module flag numbers them. */
const CODE_MODELS = ["tiny", "small", "kernel", "medium", "large"];

/** Takes each function once its passes have run. */
export interface Output {
  function(fn: MachineFunction): void;
  finish(): void;
}

/** An output that a description declares with `OutputFormat`. */
export type OutputHook = (module: MachineModule, write: (text: string) => void) => Output;

export interface CompileOptions extends SubtargetOptions, RunnerOptions {
  /** `mir` by default, `null` for nothing, or a format of the target's. */
  readonly filetype?: string;
}

/** Writes as it goes, and returns the seconds that each pass took. */
export function compileMirFile(
  file: MirFile,
  target: Target,
  options: CompileOptions,
  write: (text: string) => void,
): ReadonlyMap<string, number> {
  const runner = new PassRunner(target, options);
  const subtargetFor = subtargetChooser(file.module, target, options);
  const output = outputNamed(options.filetype ?? "mir", target)(file.module, write);
  for (const fn of file.functions(subtargetFor)) {
    runner.run(fn);
    output.function(fn);
  }
  output.finish();
  return runner.seconds;
}

export function compileMir(text: string, target: Target, options: CompileOptions = {}): string {
  const pieces: string[] = [];
  compileMirFile(new MirFile(text), target, options, (piece) => pieces.push(piece));
  return pieces.join("");
}

/** As in llc, a function's own processor wins over the option, and the option's features are added to its own. */
export function subtargetChooser(
  module: MachineModule,
  target: Target,
  options: SubtargetOptions,
): (functionName: string) => Subtarget {
  const common = {
    ...options,
    triple: options.triple ?? module.triple,
    abi: options.abi ?? module.flag("target-abi"),
    codeModel: options.codeModel ?? CODE_MODELS[Number(module.flag("Code Model"))],
  };
  // Reports a wrong triple, processor or option even if there is no function.
  target.subtarget(common);
  const isKnown = (cpu: string | undefined): boolean =>
    target.tables.machine.processors.some(({ name }) => name === cpu);
  const choose = (cpu: string | undefined, own: string | undefined): Subtarget => {
    const features = [own, options.features].filter(Boolean).join(",");
    try {
      return target.subtarget({ ...common, features, cpu: isKnown(cpu) || !options.cpu ? cpu : options.cpu });
    } catch (error) {
      if (error instanceof MirError && error.code === "unknown-processor") error.near = `"target-cpu"="${cpu}"`;
      throw error;
    }
  };
  // Most functions have the attributes of the one before.
  let last: { cpu?: string; features?: string; subtarget: Subtarget } | undefined;
  return (name) => {
    const cpu = module.functionAttribute(name, "target-cpu");
    const features = module.functionAttribute(name, "target-features");
    if (!last || last.cpu !== cpu || last.features !== features)
      last = { cpu, features, subtarget: choose(cpu, features) };
    return last.subtarget;
  };
}

function outputNamed(name: string, target: Target): OutputHook {
  if (name === "mir") return mirOutput;
  if (name === "null") return () => ({ function: () => {}, finish: () => {} });
  const { outputs } = target.tables.pipeline;
  const row = outputs.find((output) => output.name === name);
  if (!row) throw unknownName("file type", name, ["mir", "null", ...outputs.map((output) => output.name)]);
  return target.hook<OutputHook>(row.hook);
}

function mirOutput(module: MachineModule, write: (text: string) => void): Output {
  writeModuleHead(module, write);
  return { function: (fn) => write(printFunction(fn)), finish: () => {} };
}
