import { basename, join } from "node:path";
import type { MachineFunction, MirError } from "../../../../runtime/index.js";
import { type Context, defineCommand, type ExitStatus } from "../command.js";
import { prepareOutputs, refuseUnclearOutputs, reportFailure } from "../many-inputs.js";
import { runOptions, withCommandSession } from "../run-options.js";
import { sharingOf, sharingOptions } from "../work-options.js";
import { eachInput, type Voice } from "../../files/each-input.js";
import type { Arguments } from "../../files/options.js";
import { writeOutput } from "../../files/streams.js";
import type { Write } from "../../files/write.js";
import { misspeltOpcodes } from "../../run/misspelt-opcodes.js";
import { unstatedSettingsWarning } from "../../run/session.js";

const options = {
  ...runOptions,
  "out-dir": { value: "DIR", help: "Write each input's output here" },
  ...sharingOptions,
  filetype: { value: "TYPE", help: "mir (default), null, or a format that the target declares, such as asm" },
  "time-passes": { help: "Print each pass's seconds to standard error" },
  dot: { help: "Write each function's data flow for Graphviz, grouped by pattern, in place of MIR" },
  function: { value: "NAME", help: "With --dot, draw just this function" },
} as const;

type RunArguments = Arguments<typeof options>;

function outputOf(
  { options: { o: named, "out-dir": folder, dot, filetype = "mir" } }: RunArguments,
  input: string,
): string {
  if (folder === undefined || (filetype === "null" && !dot)) return named ?? "-";
  const suffix = dot ? "dot" : filetype === "asm" ? "s" : filetype;
  return join(folder, `${input === "-" ? "stdin" : basename(input, ".mir")}.${suffix}`);
}

async function compile(args: RunArguments, input: string, context: Context, warnOnce: Write): Promise<void> {
  const { options } = args;
  const drawing = options.dot ? await import("../../explain/draw.js") : undefined;
  await withCommandSession({ ...args, operands: [input] }, context, (session) =>
    writeOutput(outputOf(args, input), context, (write) => {
      if (drawing) return write(drawing.drawSession(session, options.function));
      const onFunction = (_: string, obstacle?: MirError): void => {
        if (obstacle && options["global-isel-abort"] === "2") context.stderr(session.warningOf(obstacle));
      };
      // A regression file's commands are about the rules.
      if (!context.probe) warnOnce(unstatedSettingsWarning(session.loaded));
      const onRead = (fn: MachineFunction): void =>
        misspeltOpcodes(fn).forEach((slip) => context.stderr(session.warningOf(slip)));
      const seconds = session.compile(write, { filetype: options.filetype, onFunction, onRead });
      if (options["time-passes"]) for (const [pass, time] of seconds) context.stderr(`${time.toFixed(6)} ${pass}\n`);
    }),
  );
}

export const command = defineCommand({
  operands: "IN.mir...",
  options,
  takesUndeclared: true,
  async run(args, context) {
    const { operands: inputs, options: given } = args;
    refuseUnclearOutputs(given, inputs);
    const sharing = sharingOf("run", args, context);
    if (given["out-dir"] !== undefined)
      prepareOutputs(
        inputs,
        inputs.map((input) => outputOf(args, input)),
        given["out-dir"],
      );
    const work = (input: string, voice: Voice): Promise<ExitStatus> =>
      compile(args, input, { ...context, ...voice }, voice.once).then(
        () => 0,
        (error: unknown) => reportFailure(error, input, inputs, voice),
      );
    let worst: ExitStatus = 0;
    await eachInput(inputs, sharing, context, work, (status) => (worst = status > worst ? status : worst));
    return worst;
  },
});
