import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Diagnostic } from "../../../../dsl/diagnostics/index.js";
import { projectPath, scratchFolder } from "../../../support/files.js";

/** The path of a description whose lines, from line 1, are `rules`, on top of Small.td. */
export function smallWith(...rules: string[]): string {
  const machine = readFileSync(projectPath("test/generator/tools/check/Small.td"), "utf8");
  const files = { "Small.td": machine, "Rules.td": `include "Small.td" ${rules.join("\n")}\n` };
  return join(scratchFolder(files), "Rules.td");
}

export function lineOf({ span }: Pick<Diagnostic, "span">): number {
  return span.file.locate(span.start).line;
}
