import { defineCommand } from "../command.js";
import { descriptionOptions } from "../description-options.js";
import { UsageError } from "../../files/errors.js";
import { serve } from "../../lsp/server.js";

export const command = defineCommand({
  operands: "",
  options: {
    stdio: { help: "Talk to the editor over standard input and output" },
    ...descriptionOptions,
    clientProcessId: { value: "PID", help: "End when this process does" },
  },
  run({ options }) {
    if (!options.stdio) throw new UsageError("missing --stdio");
    // The server ends the process when the editor says so or goes away.
    return new Promise(() => serve({ includePaths: options.I, defines: options.D }));
  },
});
