import { defineCommand } from "../command.js";
import { runOptions, withCommandSession } from "../run-options.js";
import { UsageError } from "../../files/errors.js";
import { writeOutput } from "../../files/streams.js";
import { explainSession } from "../../explain/report.js";

export const command = defineCommand({
  operands: "IN.mir",
  options: {
    function: { value: "NAME", help: "Explain just this function" },
    line: { value: "N", help: "Explain just the instruction on this line" },
    all: { help: "Show every step, and every rule that missed" },
    ...runOptions,
  },
  takesUndeclared: true,
  async run(args, context): Promise<0> {
    const { o: output = "-", line, all, function: name } = args.options;
    if (line !== undefined && !/^[1-9]\d*$/.test(line))
      throw new UsageError(`--line takes a line's number, got '${line}'`);
    const options = { all, function: name, line: line === undefined ? undefined : Number(line) };
    await withCommandSession(args, context, (session) =>
      explainSession(session, options, (text) => writeOutput(output, context, text)),
    );
    return 0;
  },
});
