/** Turns the outline of a module into text: ts-morph builds it and prettier formats it. */
import * as babel from "prettier/plugins/babel";
import * as estree from "prettier/plugins/estree";
import { format } from "prettier/standalone";
import { Project, type StatementStructures, StructureKind, VariableDeclarationKind } from "ts-morph";
import type { Formatter, Statement } from "./outline.js";

function structureOf(statement: Statement): StatementStructures | string {
  if (typeof statement === "string") return statement;
  if (statement.kind !== "VariableStatement")
    return { ...statement, kind: StructureKind[statement.kind] } as StatementStructures;
  return {
    ...statement,
    kind: StructureKind.VariableStatement,
    leadingTrivia: (writer) => void writer.blankLineIfLastNot(),
    declarationKind: VariableDeclarationKind.Const,
  };
}

export const formatModule: Formatter = ({ header, statements }) => {
  const project = new Project({ useInMemoryFileSystem: true, skipLoadingLibFiles: true });
  const code = project.createSourceFile("module.ts", { statements: statements.map(structureOf) }).getFullText();
  return format(`${header}\n\n${code}`, {
    filepath: "module.ts",
    parser: "babel-ts",
    plugins: [babel, estree],
    printWidth: 120,
  });
};
