/** The commands. Each is loaded only when it is used, so that none pays for another's libraries. */
import type { Command } from "../cli/command.js";

interface CommandEntry {
  readonly summary: string;
  readonly load: () => Promise<{ command: Command }>;
}

export const commands: Readonly<Record<string, CommandEntry>> = {
  records: {
    summary: "Evaluate a description and print its records, as llvm-tblgen does",
    load: () => import("./records.js"),
  },
};
