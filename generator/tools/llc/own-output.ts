/** The last step for a machine whose selected MIR llc cannot resume: the description writes the assembly itself. */
import { readFileSync } from "node:fs";
import { compileMirFile, type CompileOptions, MirFile, type Target } from "../../../runtime/index.js";
import type { OwnOutputRow } from "../../../runtime/mir/index.js";
import { InputError } from "../files/errors.js";
import { untracked } from "../files/inputs.js";
import { readFileChunks } from "../files/read.js";
import { writeFile } from "../files/write.js";
import { execute } from "./programs.js";

/** Writes to `output` what `options.filetype` asks for, from the MIR in the file `selected`. */
export async function writeOwnOutput(
  { format, assembler }: OwnOutputRow,
  target: Target,
  options: CompileOptions,
  selected: string,
  output: string,
): Promise<void> {
  const file = new MirFile(() => readFileChunks(selected));
  const writing = { ...options, filetype: format, runPasses: ["none"] };
  untracked(() => writeFile(output, (write) => compileMirFile(file, target, writing, write)));
  if (options.filetype !== "obj") return;
  const [program, ...args] = assembler;
  if (program === undefined) throw new InputError(`the description of ${target.name} names no assembler`);
  const { succeeded, stderr } = await execute(program, [...args, "-o", output], readFileSync(output));
  if (succeeded === undefined) throw new InputError(`-filetype=obj needs the assembler ${program} on PATH`);
  if (!succeeded) throw new InputError(`${program} failed\n${stderr.trimEnd()}`);
}
