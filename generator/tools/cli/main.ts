/** The command line: picks the command, and turns whatever it throws into a message and an exit status. */
import { join } from "node:path";
import { describeFailure } from "../files/failures.js";
import { commands } from "./commands/index.js";
import { UsageError } from "../files/errors.js";
import { readText } from "../files/read.js";
import { packageRoot } from "../../package-root.js";
import { type Context, type ExitStatus, formatColumns, formatCommandHelp } from "./command.js";

const HELP = /^(-h|--?help)$/;

function overview(): string {
  const rows = Object.entries(commands).map(([name, { summary }]) => [name, summary] as const);
  return `usage: tdsel COMMAND [options]\n\n${formatColumns(rows)}\n'tdsel COMMAND --help' lists a command's options.\n`;
}

async function dispatch(words: readonly string[], context: Context): Promise<ExitStatus> {
  if (words.length === 0) {
    context.stderr(overview());
    return 2;
  }
  const [name, ...rest] = words;
  if (name === "help" && rest.length > 0) return dispatch([rest[0], "--help"], context);
  if (name === "help" || HELP.test(name)) {
    context.stdout(overview());
  } else if (/^--?version$/.test(name)) {
    const { version } = JSON.parse(readText(join(packageRoot, "package.json"))) as { version: string };
    context.stdout(`tdsel ${version}\n`);
  } else if (Object.hasOwn(commands, name)) {
    const { command } = await commands[name].load();
    if (!rest.some((word) => HELP.test(word))) return command.run(rest, context, main);
    context.stdout(formatCommandHelp(name, commands[name].summary, command));
  } else {
    throw new UsageError(`unknown command '${name}'; the commands are ${Object.keys(commands).join(", ")}`);
  }
  return 0;
}

/** Runs `tdsel WORDS...`. It throws only for a fault of tdsel's own, where a stack trace helps. */
export async function main(words: readonly string[], context: Context): Promise<ExitStatus> {
  try {
    return await dispatch(words, context);
  } catch (error) {
    context.stderr(describeFailure(error));
    return error instanceof UsageError ? 2 : 1;
  }
}
