/** MIR text in, MIR text out, one function at a time. */
import { unknownName } from "../mir/errors.js";
import type { MachineFunction } from "../mir/function.js";
import type { MachineModule } from "../mir/module.js";
import type { Target } from "../target/target.js";
import { printFunction, writeModuleHead } from "../text/function-printer.js";
import { MirFile } from "../text/mir-file.js";
import { type SettingOptions, subtargetChooser } from "./function-settings.js";
import { PassRunner, type RunnerOptions } from "./runner.js";

/** Takes each function once its passes have run. */
export interface Output {
  function(fn: MachineFunction): void;
  finish(): void;
}

/** An output that a description declares with `OutputFormat`. */
export type OutputHook = (module: MachineModule, write: (text: string) => void) => Output;

export interface CompileOptions extends SettingOptions, RunnerOptions {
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
