/** `tdsel generate` as a function. */
import { join } from "node:path";
import type { Diagnostic } from "../../dsl/diagnostics/index.js";
import { formatDepfile } from "../io/depfile.js";
import { writeFileIfChanged } from "../io/write.js";
import type { DescriptionOptions } from "../loader/description.js";
import { writeGenerated } from "./generated-files.js";

export interface GenerateOptions extends DescriptionOptions {
  /** Where to write a dependency file, whose target is the output's `index.ts`. */
  readonly depfile?: string;
}

export interface Generated {
  /** The files that were written; those that would not change are left alone. */
  readonly written: readonly string[];
  /** The description and all that it includes. */
  readonly inputs: readonly string[];
  readonly warnings: readonly Diagnostic[];
}

/** Writes the target that `description` describes into `folder`. Throws a DiagnosticError if it has errors. */
export async function generate(description: string, folder: string, options: GenerateOptions = {}): Promise<Generated> {
  const { compileFile } = await import("../loader/compile-file.js");
  const { tables, inputs, warnings } = compileFile(description, options);
  const { emitTarget } = await import("./target-modules.js");
  const written = writeGenerated(folder, await emitTarget(tables));
  if (options.depfile) writeFileIfChanged(options.depfile, formatDepfile(join(folder, "index.ts"), inputs));
  return { written, inputs, warnings };
}
