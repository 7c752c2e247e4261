/** A module as plain data, which can be put together without loading ts-morph and be sent to another thread. */
import type {
  ExportDeclarationStructure,
  FunctionDeclarationStructure,
  ImportDeclarationStructure,
  InterfaceDeclarationStructure,
  VariableStatementStructure,
} from "ts-morph";

/** One of ts-morph's structures, with its kind by name. */
type Named<Kind, Structure> = Omit<Structure, "kind"> & { readonly kind: Kind };

export type Statement =
  | string
  | Named<"ImportDeclaration", ImportDeclarationStructure>
  | Named<"ExportDeclaration", ExportDeclarationStructure>
  | Named<"Interface", InterfaceDeclarationStructure>
  | Named<"Function", FunctionDeclarationStructure>
  | Named<"VariableStatement", VariableStatementStructure>;

export interface Outline {
  /** Comment lines. */
  readonly header: string;
  readonly statements: readonly Statement[];
}

export type Formatter = (outline: Outline) => Promise<string>;

export const formatHere: Formatter = async (outline) => (await import("./format-module.js")).formatModule(outline);
