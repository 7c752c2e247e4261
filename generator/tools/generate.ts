/** `tdsel generate` as a function. */
import { join } from "node:path";
import type { Diagnostic } from "../../dsl/diagnostics/index.js";
import { formatDepfile } from "./files/depfile.js";
import { refuseToReplaceInput, trackingInputs } from "./files/inputs.js";
import { writeFileIfChanged } from "./files/write.js";
import type { DescriptionOptions } from "./load/description.js";
import { writeGenerated } from "./files/generated-files.js";
import type { Formatter } from "../emit/outline.js";

export interface GenerateOptions extends DescriptionOptions {
  /** Where to write a dependency file, whose target is the output's `index.ts`. */
  readonly depfile?: string;
  /**
   * Also writes `hook-stubs.ts`, with a function to fill in for each hook that no hooks.ts exports, and copies it to
   * the description's folder as `hooks.ts` unless there is one.
   */
  readonly stubs?: boolean;
  /** Stands in for ts-morph and prettier on this thread. */
  readonly format?: Formatter;
}

export interface Generated {
  /** The files that were written; those that would not change are left alone. */
  readonly written: readonly string[];
  /** The description and all that it includes. */
  readonly inputs: readonly string[];
  readonly warnings: readonly Diagnostic[];
}

/** Writes the target that `description` describes into `folder`. Throws a DiagnosticError if it has errors. */
export function generate(description: string, folder: string, options: GenerateOptions = {}): Promise<Generated> {
  return trackingInputs(options.dependOn, () => writeTarget(description, folder, options));
}

async function writeTarget(description: string, folder: string, options: GenerateOptions): Promise<Generated> {
  const { compileFile } = await import("./load/compile-file.js");
  const { tables, compiled, inputs, warnings } = compileFile(description, options);
  if (options.depfile) refuseToReplaceInput(options.depfile);
  const { staticWarnings } = await import("./check/static.js");
  const { emitTarget } = await import("../emit/target-modules.js");
  const texts = emitTarget(tables, options.format);
  const findings = staticWarnings(compiled);
  const written = writeGenerated(folder, await texts);
  if (options.stubs)
    written.push(...(await (await import("../emit/hook-stubs.js")).writeStubs(tables, inputs, folder, options)));
  if (options.depfile) writeFileIfChanged(options.depfile, formatDepfile(join(folder, "index.ts"), inputs));
  return { written, inputs, warnings: [...warnings, ...findings] };
}
