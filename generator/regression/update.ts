/**
 * `--update`: writes the directives of the RUN lines that print MIR. Every other byte of the file stays, and nothing
 * is written unless all those lines ran.
 */
import { isUtf8 } from "node:buffer";
import { DiagnosticError, type SourceFile } from "../../dsl/diagnostics/index.js";
import { InputError } from "../io/errors.js";
import { untracked } from "../io/inputs.js";
import { encodingOf, readBytes } from "../io/read.js";
import { writeFileIfChanged } from "../io/write.js";
import { fault } from "./fault.js";
import { directiveRegex } from "./filecheck/directives.js";
import { type CheckRequest, fileCheck } from "./filecheck/index.js";
import { findFunctions, functionChecks } from "./function-checks.js";
import { runPipeline, type Tool } from "./pipeline.js";
import { checkRequests, type RunLine } from "./run-lines.js";

const IDLE_NOTE = "# These prefixes need no lines of their own at present:";

interface Run {
  readonly line: RunLine;
  readonly prefixes: readonly string[];
  /** By function. */
  readonly checks: ReadonlyMap<string, readonly string[]>;
}

/** Directives outside the bodies are the author's own work, which is kept for as long as it holds. */
function holdsByHand(file: SourceFile, output: string, request: CheckRequest): boolean {
  const directive = directiveRegex(request.prefixes);
  const [written] = file.text.split(IDLE_NOTE);
  if (!written.split("\n").some((line) => /^\s*#/.test(line) && directive.exec(line)?.[2])) return false;
  try {
    fileCheck(file, output, request);
    return true;
  } catch (error) {
    if (error instanceof DiagnosticError || error instanceof InputError) return false;
    throw error;
  }
}

async function runForUpdate(file: SourceFile, line: RunLine, tool: Tool): Promise<Run | undefined> {
  const producers = line.stages.slice(0, -1);
  const checker = line.stages[producers.length];
  if (checker.tool !== "FileCheck" || checker.request.checkFile !== file.path || producers.length === 0) {
    // A later line may read what this one writes.
    if (checkRequests(line).length === 0) await runPipeline(line, tool);
    return undefined;
  }
  const output = await runPipeline({ ...line, stages: producers }, tool);
  const printsMir = (stage: (typeof producers)[0]): boolean => stage.tool === "tdsel" && stage.words[0] === "run";
  if (line.stages.some((stage) => stage.mustFail) || !producers.every(printsMir)) return undefined;
  const lines = output.split("\n");
  const checks = new Map(findFunctions(lines).map((found) => [found.name, functionChecks(lines, found)]));
  if (checks.size === 0 || holdsByHand(file, output, checker.request)) return undefined;
  return { line, prefixes: checker.request.prefixes, checks };
}

/** Prefixes that give each of `waiting` its own directives exactly once, the most widely shared first. */
function choosePrefixes(waiting: readonly Run[], usable: ReadonlyMap<string, readonly Run[]>): string[] | undefined {
  if (waiting.length === 0) return [];
  for (const [prefix, runs] of usable) {
    if (!runs.includes(waiting[0]) || !runs.every((run) => waiting.includes(run))) continue;
    const others = choosePrefixes(
      waiting.filter((run) => !runs.includes(run)),
      usable,
    );
    if (others) return [prefix, ...others];
  }
  return undefined;
}

function checksByPrefix(
  name: string,
  runs: readonly Run[],
  prefixes: readonly string[],
): [string, readonly string[]][] {
  const text = (run: Run): string | undefined => run.checks.get(name)?.join("\n");
  const usable = new Map(
    prefixes
      .map((prefix) => [prefix, runs.filter((run) => run.prefixes.includes(prefix))] as const)
      .filter(([, users]) => users.every((run) => text(run) === text(users[0])))
      .sort(([, a], [, b]) => b.length - a.length),
  );
  const chosen = choosePrefixes(runs, usable);
  if (chosen) return chosen.map((prefix) => [prefix, usable.get(prefix)?.[0].checks.get(name) ?? []]);
  const { line } = runs.find((run) => !run.prefixes.some((prefix) => usable.has(prefix))) ?? runs[0];
  const message = `this line and another share a prefix but print '${name}' differently; give each a prefix of its own`;
  throw fault("prefix-conflict", message, line.span);
}

/** `lines` keep their line ends. */
function rewrite(lines: readonly string[], runs: readonly Run[], prefixes: readonly string[]): string {
  const lineEnd = /\r\n?|\n/.exec(lines[0])?.[0] ?? "\n";
  const directive = directiveRegex(prefixes);
  const isOurs = (line: string): boolean => {
    const found = directive.exec(line);
    return found?.[2] ? /^\s*[#;]+\s*$/.test(line.slice(0, found.index)) : line.trim() === IDLE_NOTE;
  };
  const kept = lines.filter((line) => !isOurs(line));
  const idle = new Set(prefixes);
  for (const { name, bodyKey, end } of findFunctions(kept)) {
    const indent = /^\s*/.exec(kept.slice(bodyKey + 1, end).find((line) => line.trim()) ?? "  ")?.[0];
    for (const [prefix, checks] of checksByPrefix(name, runs, prefixes)) {
      if (checks.length > 0) idle.delete(prefix);
      kept[bodyKey] += checks.map((check) => `${indent}; ${prefix}${check}${lineEnd}`).join("");
    }
  }
  const text = kept.join("");
  if (idle.size === 0) return text;
  const trailer = [IDLE_NOTE, ...[...idle].map((prefix) => `# ${prefix}: {{.*}}`)];
  return text + (/[\r\n]$/.test(text) ? "" : lineEnd) + trailer.map((line) => line + lineEnd).join("");
}

/** Edits a file's text, in the encoding that it has. Says whether that changed it. */
function editFile(path: string, edit: (text: string) => string): boolean {
  const bytes = readBytes(path);
  const found = encodingOf(bytes);
  const encoding = found !== "utf-8" ? "utf16le" : isUtf8(bytes) ? "utf8" : "latin1";
  const order = (buffer: Buffer): Buffer => (found === "utf-16be" ? buffer.swap16() : buffer);
  const [, mark, text] = /^(\ufeff?)(.*)$/s.exec(order(bytes).toString(encoding)) ?? [];
  return writeFileIfChanged(path, order(Buffer.from(mark + edit(text), encoding)));
}

/** Says whether the file changed. */
export async function updateChecks(file: SourceFile, lines: readonly RunLine[], tool: Tool): Promise<boolean> {
  const runs: Run[] = [];
  const foreign = new Set<string>();
  for (const line of lines) {
    const run = await runForUpdate(file, line, tool);
    if (run) runs.push(run);
    else for (const request of checkRequests(line)) for (const prefix of request.prefixes) foreign.add(prefix);
  }
  const prefixes = [...new Set(runs.flatMap((run) => run.prefixes))].filter((prefix) => !foreign.has(prefix));
  if (prefixes.length === 0) return false;
  return untracked(() => editFile(file.path, (text) => rewrite(text.split(/(?<=\n|\r(?!\n))/), runs, prefixes)));
}
