/** MIR text in, MIR text out, one function at a time. */
import { MirError, unknownName, type MachineFunction, type MachineModule, type Target } from "../mir/index.js";
import { printFunction, writeModuleHead } from "../text/function-printer.js";
import { readFunction, type UnreadFunction } from "../text/function-reader.js";
import { MirFile } from "../text/mir-file.js";
import { type SettingOptions, subtargetChooser } from "./function-settings.js";
import { handoverObstacle, printLeftFunction } from "./handover.js";
import { PassRunner, type RunnerOptions } from "./runner.js";

/** Takes each function once its passes have run. */
export interface Output {
  function(fn: MachineFunction): void;
  /** Takes a function that llc is to compile from its IR instead. Few outputs can. */
  leave?(name: string): void;
  finish(): void;
}

/** An output that a description declares with `OutputFormat`. */
export type OutputHook = (module: MachineModule, write: (text: string) => void) => Output;

/** What `compileMir` takes besides the text and the target. */
export interface CompileOptions extends SettingOptions, RunnerOptions {
  /** `mir` by default, `null` for nothing, or a format of the target's. */
  readonly filetype?: string;
  /** A function that cannot be selected is left to llc's SelectionDAG, if the embedded IR defines it. */
  readonly fallback?: boolean;
  /** Hears of each function that is written, and of why it was left to llc if it was. */
  readonly onFunction?: (name: string, obstacle?: MirError) => void;
  /** Sees each function before its passes run. */
  readonly onRead?: (fn: MachineFunction) => void;
}

/** Writes as it goes, and returns the seconds that each pass took. */
export function compileMirFile(
  file: MirFile,
  target: Target,
  options: CompileOptions,
  write: (text: string) => void,
): ReadonlyMap<string, number> {
  const { module } = file;
  const runner = new PassRunner(target, options);
  const subtargetFor = subtargetChooser(module, target, options);
  const output = outputNamed(options.filetype ?? "mir", target)(module, write);
  const select = (unread: UnreadFunction): MachineFunction | MirError => {
    const { name, header } = unread;
    const canLeave = output.leave !== undefined && module.isDefined(name);
    // MIR that has no IR, or that goes through single passes, is not on its way back to llc.
    const isReturning = header.is("failedISel") || (canLeave && !options.runPasses?.length);
    const obstacle = isReturning ? handoverObstacle(unread) : undefined;
    if (obstacle && output.leave && header.is("failedISel")) return obstacle;
    try {
      if (obstacle) throw obstacle;
      const fn = readFunction(unread, module, subtargetFor(name));
      options.onRead?.(fn);
      runner.run(fn);
      return fn;
    } catch (error) {
      if (error instanceof MirError && options.fallback && canLeave) return error;
      throw error;
    }
  };
  for (const unread of file.unreadFunctions()) {
    const result = select(unread);
    if (result instanceof MirError) output.leave?.(unread.name);
    else output.function(result);
    options.onFunction?.(unread.name, result instanceof MirError ? result : undefined);
  }
  output.finish();
  return runner.seconds;
}

/** Runs a target's passes on the text of generic MIR, and gives the text of the result. */
export function compileMir(text: string, target: Target, options: CompileOptions = {}): string {
  const pieces: string[] = [];
  compileMirFile(new MirFile(text), target, options, (piece) => pieces.push(piece));
  return pieces.join("");
}

function outputNamed(name: string, target: Target): OutputHook {
  if (name === "mir") return mirOutput;
  if (name === "null") return () => ({ function: () => {}, leave: () => {}, finish: () => {} });
  const { outputs } = target.tables.pipeline;
  const row = outputs.find((output) => output.name === name);
  if (!row) throw unknownName("file type", name, ["mir", "null", ...outputs.map((output) => output.name)]);
  return target.hook<OutputHook>(row.hook);
}

function mirOutput(module: MachineModule, write: (text: string) => void): Output {
  writeModuleHead(module, write);
  return {
    function: (fn) => write(printFunction(fn)),
    leave: (name) => write(printLeftFunction(name)),
    finish: () => {},
  };
}
