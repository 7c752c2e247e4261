/** On a legality rule, an offer for each instruction that it calls legal and no pattern selects. */
import { resolve } from "node:path";
import * as lsp from "vscode-languageserver/node";
import type { SourceFile, TdRecord } from "../../../dsl/index.js";
import { remembered } from "../../../runtime/mir/index.js";
import { holesIn, suggest, type HoleName } from "../suggest/suggest.js";
import { locationOf } from "./convert.js";
import type { Project } from "./workspace.js";

export const FILL_HOLE = "tdsel.fillHole";
const MOST_OFFERS = 12;
const SECONDS = 30;

/** Editors ask at each move of the cursor. */
const holesOf = remembered(({ rules: { compiled } }: Project) =>
  remembered((rule: TdRecord): HoleName[] => {
    const opcodes = rule.defs("Opcodes").map(({ name }) => name);
    return compiled ? holesIn(compiled, opcodes) : [];
  }),
);

export function quickFixesAt(project: Project, file: SourceFile, offset: number): lsp.CodeAction[] {
  const rules = project.analysis.recordsAt(file, offset).filter((record) => record.isA("Legalize"));
  return rules
    .flatMap(holesOf(project))
    .slice(0, MOST_OFFERS)
    .map((hole) => {
      const title = `Find a pattern for '${hole.instruction}'`;
      const command = lsp.Command.create(title, FILL_HOLE, resolve(file.path), hole);
      return lsp.CodeAction.create(title, command, lsp.CodeActionKind.QuickFix);
    });
}

/** The patterns go to the end of the top file, where they were proved. Null if none was found. */
export async function editFilling(project: Project, hole: HoleName): Promise<lsp.WorkspaceEdit | null> {
  const { path, settings, readFile, analysis } = project;
  const { rules } = await suggest(path, { ...settings, readFile, stages: ["holes"], hole, timeLimit: SECONDS });
  if (rules.length === 0) return null;
  const [file] = analysis.records.sources;
  const { uri, range } = locationOf({ file, start: file.text.length, end: file.text.length });
  const text = rules.map((rule) => `${rule.text}\n`).join("");
  return { changes: { [uri]: [lsp.TextEdit.insert(range.end, file.text.endsWith("\n") ? text : `\n${text}`)] } };
}
