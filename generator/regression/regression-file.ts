/** One regression file: read it, perhaps update it, and run it. */
import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { SourceFile } from "../../dsl/diagnostics/index.js";
import { attempt, InputError } from "../io/errors.js";
import { readText } from "../io/read.js";
import type { DependOn } from "../io/watch.js";
import { fault } from "./fault.js";
import { refuseStrayDirectives } from "./filecheck/directives.js";
import { runPipeline, type Tool } from "./pipeline.js";
import { checkRequests, readRunLines, type RunLine } from "./run-lines.js";
import { updateChecks } from "./update.js";

const SKIPPED_FOLDERS = /^(\.|node_modules$|Inputs$)/;

function filesIn(folder: string, dependOn?: DependOn): string[] {
  dependOn?.(folder);
  const entries = attempt(`read '${folder}'`, () => readdirSync(folder, { withFileTypes: true }));
  return entries.flatMap((entry) => {
    if (entry.isDirectory()) return SKIPPED_FOLDERS.test(entry.name) ? [] : filesIn(join(folder, entry.name), dependOn);
    return entry.name.endsWith(".mir") ? join(folder, entry.name) : [];
  });
}

/** Each path is a file, or a folder that must hold some `.mir` file. */
export function findRegressionFiles(paths: readonly string[], dependOn?: DependOn): string[] {
  const files = paths.flatMap((path) => {
    dependOn?.(path);
    if (!attempt(`read '${path}'`, () => statSync(path)).isDirectory()) return path;
    const found = filesIn(path, dependOn).sort();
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
    throw fault("checks-nothing", message, lines.at(0)?.span ?? { file, start: 0, end: 0 });
  }
  refuseStrayDirectives(file, [...new Set(requests.flatMap((request) => request.prefixes))]);
  return { file, lines };
}

/** Throws a DiagnosticError if the file fails. Says whether `update` changed it. */
export async function runRegressionFile(path: string, tool: Tool, update = false): Promise<boolean> {
  let scratch: string | undefined;
  const scratchPath = (): string => join((scratch ??= mkdtempSync(join(tmpdir(), "tdsel-"))), `${basename(path)}.tmp`);
  try {
    const { file, lines } = readRegressionFile(path, scratchPath);
    const changed = update && (await updateChecks(file, lines, tool));
    for (const line of changed ? readRegressionFile(path, scratchPath).lines : lines) await runPipeline(line, tool);
    return changed;
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
}
