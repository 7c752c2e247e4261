/**
 * `--update`: writes the directives of the RUN lines that print MIR. Every other byte of the file stays, and nothing
 * is written unless all those lines ran.
 */
import { isUtf8 } from "node:buffer";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { errorAt } from "../../../dsl/diagnostics/diagnostic.js";
import { DiagnosticError, SourceFile } from "../../../dsl/diagnostics/index.js";
import { InputError } from "../files/errors.js";
import { untracked } from "../files/inputs.js";
import { readBytes } from "../files/read.js";
import { writeFileIfChanged } from "../files/write.js";
import { directiveRegex } from "./filecheck/directives.js";
import { type CheckRequest, fileCheck } from "./filecheck/index.js";
import { findFunctions, functionChecks } from "./function-checks.js";
import { runPipeline, type Tool } from "./pipeline.js";
import { checkRequests, checksOwnFile, type RunLine } from "./run-lines.js";

const IDLE_NOTE = "# These prefixes need no lines of their own at present:";
const ANYTHING = "{{.*}}";
const LINE_END = /(?<=\n|\r(?!\n))/;

interface Run {
  readonly line: RunLine;
  readonly request: CheckRequest;
  readonly output: string;
  /** By function. */
  readonly checks: ReadonlyMap<string, readonly string[]>;
}

function holds(text: string, { output, request }: Pick<Run, "output" | "request">): boolean {
  try {
    fileCheck(new SourceFile("", text), output, request);
    return true;
  } catch (error) {
    if (error instanceof DiagnosticError || error instanceof InputError) return false;
    throw error;
  }
}

/** A line that `--update` may remove. Those in `#` comments, and all that forbid, are the author's own work. */
interface Written {
  readonly index: number;
  readonly isByHand: boolean;
  readonly forbids: boolean;
}

function directiveLines(lines: readonly string[], prefixes: readonly string[]): Written[] {
  const directive = directiveRegex(prefixes);
  const trailer = lines.findIndex((line) => line.trim() === IDLE_NOTE);
  return lines.flatMap((line, index) => {
    if (index === trailer) return { index, isByHand: false, forbids: false };
    const found = directive.exec(line);
    if (!found?.[2] || !/^\s*[#;]+\s*$/.test(line.slice(0, found.index))) return [];
    const isIdle = trailer >= 0 && index > trailer && found[6].trim() === ANYTHING;
    const forbids = found[3] === "NOT";
    return { index, isByHand: forbids || (/^\s*#/.test(line) && !isIdle), forbids };
  });
}

async function runForUpdate(file: SourceFile, line: RunLine, tool: Tool): Promise<Run | undefined> {
  const producers = line.stages.slice(0, -1);
  const checker = line.stages[producers.length];
  if (checker.tool !== "FileCheck" || !checksOwnFile(checker.request, file) || producers.length === 0) {
    // A later line may read what this one writes.
    if (checkRequests(line).length === 0) await runPipeline(line, tool);
    return undefined;
  }
  const output = await runPipeline({ ...line, stages: producers }, tool);
  const printsMir = (stage: (typeof producers)[0]): boolean => stage.tool === "tdsel" && stage.words[0] === "run";
  if (line.stages.some((stage) => stage.mustFail) || !producers.every(printsMir)) return undefined;
  const lines = output.split("\n");
  const checks = new Map(findFunctions(lines).map((found) => [found.name, functionChecks(lines, found)]));
  const { request } = checker;
  const hasOwnWork = directiveLines(file.text.split("\n"), request.prefixes).some(({ isByHand }) => isByHand);
  if (checks.size === 0 || (hasOwnWork && holds(file.text, { output, request }))) return undefined;
  return { line, request, output, checks };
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
      .map((prefix) => [prefix, runs.filter((run) => run.request.prefixes.includes(prefix))] as const)
      .filter(([, users]) => users.every((run) => text(run) === text(users[0])))
      .sort(([, a], [, b]) => b.length - a.length),
  );
  const chosen = choosePrefixes(runs, usable);
  if (chosen) return chosen.map((prefix) => [prefix, usable.get(prefix)?.[0].checks.get(name) ?? []]);
  const { line } = runs.find((run) => !run.request.prefixes.some((prefix) => usable.has(prefix))) ?? runs[0];
  const message = `this line and another share a prefix but print '${name}' differently; give each a prefix of its own`;
  throw errorAt("prefix-conflict", message, line.span);
}

/** `lines` keep their line ends. */
function withChecks(lines: readonly string[], runs: readonly Run[], prefixes: readonly string[]): string {
  const lineEnd = /\r\n?|\n/.exec(lines[0])?.[0] ?? "\n";
  const kept = [...lines];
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
  const trailer = [IDLE_NOTE, ...[...idle].map((prefix) => `# ${prefix}: ${ANYTHING}`)];
  return text + (/[\r\n]$/.test(text) ? "" : lineEnd) + trailer.map((line) => line + lineEnd).join("");
}

/** Replaces the directives, but for those of the author that still pass. */
function rewrite(
  file: SourceFile,
  lines: readonly string[],
  runs: readonly Run[],
  prefixes: readonly string[],
): string {
  const written = directiveLines(lines, prefixes);
  const own = written.filter(({ isByHand }) => isByHand);
  const keeping = (kept: readonly Written[]): string[] => {
    const dropped = new Set(written.filter((line) => !kept.includes(line)).map(({ index }) => index));
    return lines.filter((_, index) => !dropped.has(index));
  };
  const passes = (text: string): boolean =>
    runs.every(({ output, request }) => {
      const isChecked = directiveLines(text.split(LINE_END), request.prefixes).length > 0;
      return (
        !isChecked || holds(text, { output, request: { ...request, implicitNots: [], allowUnusedPrefixes: true } })
      );
    });
  const passesAlone = (some: readonly Written[]): boolean => passes(keeping(some).join(""));
  const kept: Written[] = [];
  for (const line of own) {
    // New directives narrow the part of the output in which a text is forbidden, and must not hide that it is there.
    if (line.forbids && own.length === written.length && !passesAlone([line])) continue;
    if (passes(withChecks(keeping([...kept, line]), runs, prefixes))) kept.push(line);
  }
  const lost = own.find((line) => !kept.includes(line));
  if (lost && passesAlone(own)) {
    const start = file.offsetOf(lost.index + 1, 1);
    const message =
      "this directive passes, but would not among those that --update writes; give it a prefix of its own";
    throw errorAt("prefix-conflict", message, { file, start, end: start + lines[lost.index].trimEnd().length });
  }
  return withChecks(keeping(kept), runs, prefixes);
}

/** Edits a file's text, in the encoding that it has. Says whether that changed it. */
function editFile(path: string, edit: (text: string) => string): boolean {
  const bytes = readBytes(path);
  const marked = getBOMEncoding(bytes);
  // Latin-1 keeps whatever bytes the lines that stay may hold.
  const encoding = marked?.startsWith("utf-16") ? "utf16le" : isUtf8(bytes) ? "utf8" : "latin1";
  const order = (buffer: Buffer): Buffer => (marked === "utf-16be" ? buffer.swap16() : buffer);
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
  const prefixes = [...new Set(runs.flatMap((run) => run.request.prefixes))].filter((prefix) => !foreign.has(prefix));
  if (prefixes.length === 0) return false;
  return untracked(() => editFile(file.path, (text) => rewrite(file, text.split(LINE_END), runs, prefixes)));
}
