/** Runs the stages of a RUN line, each fed by the one before. As under `pipefail`, every stage must succeed. */
import { errorAt } from "../../../dsl/diagnostics/diagnostic.js";
import { DiagnosticError, SourceFile } from "../../../dsl/diagnostics/index.js";
import type { ExitStatus } from "../cli/command.js";
import { InputError } from "../files/errors.js";
import { readText } from "../files/read.js";
import type { Streams } from "../files/streams.js";
import { writeFile } from "../files/write.js";
import { type CheckRequest, fileCheck } from "./filecheck/index.js";
import { checksOwnFile, type RunLine, type Stage } from "./run-lines.js";
import { refuseMalformedDirectives } from "./stray-lines.js";

/** Runs `tdsel WORDS...`. */
export type Tool = (words: readonly string[], streams: Streams) => Promise<ExitStatus>;

async function runTool(stage: Stage & { tool: "tdsel" }, input: string, tool: Tool): Promise<string> {
  const written = new Map<string, string>();
  const append = (place: string, text: string): void => void written.set(place, (written.get(place) ?? "") + text);
  for (const place of [stage.stdout, stage.stderr]) if (place) append(place, "");
  let errors = "";
  const status = await tool(stage.words, {
    stdin: () => [input],
    stdout: (text) => append(stage.stdout ?? "&1", text),
    stderr: (text) => {
      errors += text;
      if (stage.stderr) append(stage.stderr, text);
    },
  });
  const name = `tdsel ${stage.words[0]}`;
  if (status === 0 && stage.mustFail) throw new InputError(`'not' wants ${name} to fail, but it succeeded`);
  if (status !== 0 && !stage.mustFail) throw new InputError(`${name} failed:\n${errors.trimEnd()}`);
  for (const [place, text] of written) if (place !== "&1" && place !== "/dev/null") writeFile(place, text);
  return written.get("&1") ?? "";
}

function runFileCheck(file: SourceFile, request: CheckRequest, input: string, mustFail: boolean): void {
  const checks = checksOwnFile(request, file) ? file : new SourceFile(request.checkFile, readText(request.checkFile));
  if (checks !== file) refuseMalformedDirectives(checks, request.prefixes);
  try {
    fileCheck(checks, request.inputFile ? readText(request.inputFile) : input, request);
  } catch (error) {
    if (mustFail && error instanceof DiagnosticError && error.diagnostics[0].code === "check-failed") return;
    throw error;
  }
  if (mustFail) throw new InputError("'not' wants FileCheck to fail, but it succeeded");
}

/** Gives what the last stage prints. Throws a DiagnosticError if a stage fails. */
export async function runPipeline({ span, stages }: RunLine, tool: Tool): Promise<string> {
  let piped = "";
  try {
    for (const stage of stages) {
      const input = stage.stdin ? readText(stage.stdin) : piped;
      if (stage.tool === "FileCheck") runFileCheck(span.file, stage.request, input, stage.mustFail);
      piped = stage.tool === "tdsel" ? await runTool(stage, input, tool) : "";
    }
  } catch (error) {
    if (error instanceof InputError) {
      const [summary, ...details] = error.message.split(":\n");
      throw errorAt(
        "run-failed",
        summary,
        span,
        details.length ? [{ message: `it said:\n${details.join(":\n")}` }] : [],
      );
    }
    throw error;
  }
  return piped;
}
