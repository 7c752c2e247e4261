/** What a file in generator/tools/cli/commands/ exports, and the parsing and help that all commands share. */
import { UsageError } from "../files/errors.js";
import { trackingInputs } from "../files/inputs.js";
import type { Streams } from "../files/streams.js";
import type { Probe } from "../run/session.js";
import { type Arguments, type OptionSpecs, parseArguments, spellOption, unknownOption } from "../files/options.js";

/** 0 for success, 1 for bad input or a finding, 2 for bad usage. */
export type ExitStatus = 0 | 1 | 2;

export interface Context extends Streams {
  /** Set by `tdsel test` for the commands of a RUN line. */
  readonly probe?: Probe;
}

/** Runs `tdsel WORDS...`. A command is handed it, as the commands are a part of it. */
export type CommandLine = (words: readonly string[], context: Context) => Promise<ExitStatus>;

interface CommandSpec<Specs extends OptionSpecs> {
  /** As the help shows them: "FILE" is required, "[FILE]" optional, "FILE..." one or more, and "" none. */
  readonly operands: string;
  readonly options: Specs;
  /** The command judges undeclared options itself. */
  readonly takesUndeclared?: true;
  run(args: Arguments<Specs>, context: Context, main: CommandLine): ExitStatus | Promise<ExitStatus>;
}

export interface Command {
  readonly operands: string;
  readonly options: OptionSpecs;
  run(words: readonly string[], context: Context, main: CommandLine): Promise<ExitStatus>;
}

function checkOperands(shape: string, operands: readonly string[]): void {
  if (operands.length === 0 && /^[^[]/.test(shape)) throw new UsageError(`missing ${shape.replace("...", "")}`);
  const most = shape.includes("...") ? Infinity : shape ? 1 : 0;
  if (operands.length > most) throw new UsageError(`unexpected argument '${operands[most]}'`);
}

export function defineCommand<const Specs extends OptionSpecs>(spec: CommandSpec<Specs>): Command {
  return {
    operands: spec.operands,
    options: spec.options,
    async run(words, context, main) {
      const args = parseArguments(words, spec.options);
      const [stranger] = args.undeclared.keys();
      if (stranger !== undefined && !spec.takesUndeclared) throw unknownOption(stranger, Object.keys(spec.options));
      checkOperands(spec.operands, args.operands);
      return trackingInputs(undefined, () => spec.run(args, context, main));
    },
  };
}

export function formatColumns(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}\n`).join("");
}

export function formatCommandHelp(name: string, summary: string, command: Command): string {
  const rows = Object.entries(command.options).map(
    ([option, { value, help }]) => [`${spellOption(option)} ${value ?? ""}`, help] as const,
  );
  const usage = `usage: tdsel ${name} [options] ${command.operands}`.trimEnd();
  return `${usage}\n\n${summary}\n\n${formatColumns([...rows, ["--help", "Show this text"]])}`;
}
