import type { Expression, Statement } from "../syntax/ast.js";
import type { Evaluation } from "./evaluation.js";

/** Notes what a failed statement would have defined, so that uses of it are not reported as errors of their own. */
export function loseNames(statement: Statement, evaluation: Evaluation): void {
  const { lostNames, lostPrefixes } = evaluation;
  const loseAll = (statements: readonly Statement[] = []): void =>
    statements.forEach((each) => loseNames(each, evaluation));
  switch (statement.kind) {
    case "skipped":
      for (const name of statement.names) lostNames.add(name);
      for (const prefix of statement.prefixes) lostPrefixes.add(prefix);
      return;
    case "def":
    case "defm":
      if (statement.name === undefined) return;
      (statement.kind === "def" && !("base" in statement.name) ? lostNames : lostPrefixes).add(
        firstWord(statement.name),
      );
      return;
    case "if":
      loseAll(statement.then.statements);
      return loseAll(statement.otherwise?.statements);
    case "defset":
      lostNames.add(statement.name.name);
      return loseAll(statement.body.statements);
    case "foreach":
    case "let":
      return loseAll(statement.body.statements);
    case "assert":
    case "dump":
      return;
    default:
      lostNames.add(statement.name.name);
  }
}

function firstWord(name: Expression): string {
  if ("base" in name) return firstWord(name.base);
  return name.kind === "name" ? name.name : name.kind === "string" ? name.text : "";
}
