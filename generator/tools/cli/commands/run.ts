import type { MirError } from "../../../../runtime/index.js";
import { defineCommand } from "../command.js";
import { runOptions, withCommandSession } from "../run-options.js";
import { writeOutput } from "../../files/streams.js";
import { unstatedSettingsWarning } from "../../run/session.js";

export const command = defineCommand({
  operands: "IN.mir",
  options: {
    ...runOptions,
    filetype: { value: "TYPE", help: "mir (default), null, or a format that the target declares, such as asm" },
    "time-passes": { help: "Print each pass's seconds to standard error" },
    dot: { help: "Write each function's data flow for Graphviz, grouped by pattern, in place of MIR" },
    function: { value: "NAME", help: "With --dot, draw just this function" },
  },
  takesUndeclared: true,
  async run(args, context): Promise<0> {
    const { options } = args;
    const drawing = options.dot ? await import("../../explain/draw.js") : undefined;
    await withCommandSession(args, context, (session) =>
      writeOutput(options.o ?? "-", context, (write) => {
        if (drawing) return write(drawing.drawSession(session, options.function));
        const onFunction = (_: string, obstacle?: MirError): void => {
          if (obstacle && options["global-isel-abort"] === "2") context.stderr(session.warningOf(obstacle));
        };
        // A regression file's commands are about the rules.
        if (!context.probe) context.stderr(unstatedSettingsWarning(session.loaded));
        const seconds = session.compile(write, { filetype: options.filetype, onFunction });
        if (options["time-passes"]) for (const [pass, time] of seconds) context.stderr(`${time.toFixed(6)} ${pass}\n`);
      }),
    );
    return 0;
  },
});
