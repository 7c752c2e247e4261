import { existsSync } from "node:fs";
import { join } from "node:path";
import { formatDiagnostic } from "../../../../dsl/diagnostics/index.js";
import { defineCommand, type ExitStatus } from "../command.js";
import { descriptionOptions } from "../description-options.js";
import { onceOrWatching } from "../watching.js";
import { withFormatThread } from "../../../emit/format-thread.js";
import { generate } from "../../generate.js";
import type { Formatter } from "../../../emit/outline.js";
import { UsageError } from "../../files/errors.js";
import { cachedByContent, stateOf } from "../../load/content-cache.js";

interface Report {
  readonly warnings: readonly string[];
  readonly outputs: readonly (readonly [path: string, state: string])[];
}

export const command = defineCommand({
  operands: "FILE.td",
  options: {
    o: { value: "DIR", help: "Write the TypeScript into this folder" },
    ...descriptionOptions,
    d: { value: "FILE", help: "Write a dependency file for DIR/index.ts" },
    "allow-unsupported": { help: "Leave out, with a warning, each pattern that cannot be imported" },
    stubs: { help: "Write the missing hooks, to be filled in, to DIR/hook-stubs.ts and to a new hooks.ts" },
    watch: { help: "Generate again whenever a source changes" },
  },
  run({ options, operands: [description] }, context) {
    const { o: folder, I: includePaths, D: defines, d: depfile, "allow-unsupported": allowUnsupported } = options;
    if (!folder || folder === "-") throw new UsageError("generate writes several files; name their folder with -o DIR");
    const { stubs } = options;
    const settings = { includePaths, defines, depfile, allowUnsupported, stubs };
    const write = async (format?: Formatter): Promise<Report> => {
      const { warnings, written, outputs } = await generate(description, folder, { ...settings, format });
      if (options.watch || stubs) context.stderr(written.map((path) => `Wrote ${path}\n`).join(""));
      return { warnings: warnings.map(formatDiagnostic), outputs: outputs.map((path) => [path, stateOf(path)]) };
    };
    // A build calls this whether or not anything has changed. Stubs depend on more than the description.
    const key = `generated ${JSON.stringify([process.cwd(), description, folder, settings])}`;
    const isUpToDate = ({ outputs }: Report): boolean =>
      !stubs && outputs.every(([path, seen]) => stateOf(path) === seen);
    const once = async (format?: Formatter): Promise<ExitStatus> => {
      const { warnings } = await cachedByContent(key, () => write(format), isUpToDate);
      for (const warning of warnings) context.stderr(`${warning}\n`);
      return 0;
    };
    const isFirst = !options.watch && !existsSync(join(folder, "index.ts"));
    return isFirst ? withFormatThread(once) : onceOrWatching(options.watch, context, () => once());
  },
});
