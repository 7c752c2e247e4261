/** One regression file: read it, perhaps update it, and run it. */
import { mkdtempSync, readdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { errorAt } from "../../../dsl/diagnostics/diagnostic.js";
import { SourceFile } from "../../../dsl/diagnostics/index.js";
import { attempt, InputError } from "../files/errors.js";
import { noteInput, trackingInputs } from "../files/inputs.js";
import { readText } from "../files/read.js";
import { runPipeline, type Tool } from "./pipeline.js";
import { checkRequests, checksOwnFile, readRunLines, type RunLine } from "./run-lines.js";
import { refuseStrayLines } from "./stray-lines.js";
import { updateChecks } from "./update.js";

const SKIPPED_FOLDERS = /^(\.|node_modules$|Inputs$)/;

/** Links are followed, but into no folder that is in `seen`. A broken one may have led to tests, and is an error. */
function filesIn(folder: string, seen: Set<string>): string[] {
  noteInput(folder);
  const entries = attempt(`read '${folder}'`, () => readdirSync(folder, { withFileTypes: true }));
  const place = realpathSync.native(folder);
  if (seen.has(place)) return [];
  seen.add(place);
  // A folder goes by its own name if it is also linked to.
  entries.sort((a, b) => Number(a.isSymbolicLink()) - Number(b.isSymbolicLink()));
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    const isTest = entry.name.endsWith(".mir");
    if (SKIPPED_FOLDERS.test(entry.name) && !(isTest && entry.isFile())) return [];
    if (entry.isSymbolicLink() ? isFolder(path) : entry.isDirectory()) return filesIn(path, seen);
    return isTest ? path : [];
  });
}

function isFolder(path: string): boolean {
  noteInput(path);
  return attempt(`read '${path}'`, () => statSync(path)).isDirectory();
}

/** Each path is a file, or a folder that must hold some `.mir` file. */
export function findRegressionFiles(paths: readonly string[]): string[] {
  const files = paths.flatMap((path) => {
    if (!isFolder(path)) return path;
    const found = filesIn(path, new Set()).sort();
    if (found.length === 0) throw new InputError(`there is no .mir file in '${path}'`);
    return found;
  });
  return [...new Set(files)];
}

function readRegressionFile(path: string, scratchPath: () => string): { file: SourceFile; lines: RunLine[] } {
  const file = new SourceFile(path, readText(path));
  const lines = readRunLines(file, scratchPath);
  const requests = lines.flatMap(checkRequests);
  if (requests.length === 0) {
    const message = "this file checks nothing; it needs a line such as '# RUN: tdsel run %s -o - | FileCheck %s'";
    throw errorAt("checks-nothing", message, lines.at(0)?.span ?? { file, start: 0, end: 0 });
  }
  const own = requests.filter((request) => checksOwnFile(request, file));
  refuseStrayLines(file, [...new Set(own.flatMap((request) => request.prefixes))]);
  return { file, lines };
}

/** Throws a DiagnosticError if the file fails. Says whether `update` changed it. */
export async function runRegressionFile(path: string, tool: Tool, update = false): Promise<boolean> {
  let scratch: string | undefined;
  const scratchPath = (): string => join((scratch ??= mkdtempSync(join(tmpdir(), "tdsel-"))), `${basename(path)}.tmp`);
  const run = async (): Promise<boolean> => {
    const { file, lines } = readRegressionFile(path, scratchPath);
    const changed = update && (await updateChecks(file, lines, tool));
    for (const line of changed ? readRegressionFile(path, scratchPath).lines : lines) await runPipeline(line, tool);
    return changed;
  };
  try {
    return await trackingInputs(undefined, run);
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
}
