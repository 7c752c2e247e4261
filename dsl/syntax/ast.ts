/** The syntax tree. Every node is also the span of its own text, so a place costs no extra object. */
import type { Span } from "../diagnostics/index.js";

interface Node<Kind extends string> extends Span {
  readonly kind: Kind;
}

export interface Identifier extends Node<"name"> {
  readonly name: string;
}

export type TypeSyntax =
  | Identifier
  | (Node<"simple"> & { readonly name: string })
  | (Node<"bits"> & { readonly width: string })
  | (Node<"list"> & { readonly element: TypeSyntax });

/** `from`, `from...to`, `from - to`, or `from-to`, whose end is lexed as a negative number. */
export interface Range {
  readonly from: Expression;
  readonly to: Expression | undefined;
}

/** `Name<arguments>`, as a parent or as a value. */
export interface Reference extends Node<"instance"> {
  readonly target: Identifier;
  readonly args: readonly Expression[];
  /** Present only if some argument is named. */
  readonly names: readonly (Expression | undefined)[] | undefined;
}

export interface ListSyntax extends Node<"list"> {
  readonly items: readonly Expression[];
  readonly element: TypeSyntax | undefined;
}

export interface DagSyntax extends Node<"dag"> {
  readonly operator: Expression;
  readonly name: string | undefined;
  readonly args: readonly Expression[];
  readonly names: readonly (string | undefined)[];
}

/** For `!cond`, tests and arms alternate in `operands`. */
export interface BangSyntax extends Node<"bang"> {
  readonly name: string;
  readonly type: TypeSyntax | undefined;
  readonly operands: readonly Expression[];
}

export interface SliceSyntax extends Node<"slice"> {
  readonly base: Expression;
  readonly ranges: readonly Range[];
  readonly trailingComma: boolean;
}

export interface PasteSyntax extends Node<"paste"> {
  readonly base: Expression;
  readonly right: Expression | undefined;
}

export type Expression =
  | Identifier
  | Reference
  | ListSyntax
  | DagSyntax
  | BangSyntax
  | Suffixed
  | (Node<"integer" | "binary" | "string" | "code" | "unset"> & { readonly text: string })
  | (Node<"bits"> & { readonly items: readonly Expression[] });

export type Suffixed =
  | SliceSyntax
  | PasteSyntax
  | (Node<"field"> & { readonly base: Expression; readonly field: Identifier })
  | (Node<"bit-range"> & { readonly base: Expression; readonly ranges: readonly Range[] });

/** A field or a template parameter. */
export interface Declaration extends Node<"declaration"> {
  readonly hasFieldKeyword: boolean;
  readonly type: TypeSyntax;
  readonly name: Identifier;
  readonly value: Expression | undefined;
}

export interface Assignment extends Node<"assignment"> {
  readonly name: Identifier;
  readonly ranges: readonly Range[] | undefined;
  readonly value: Expression;
}

export interface Defvar extends Node<"defvar"> {
  readonly name: Identifier;
  readonly value: Expression;
}

export interface CheckSyntax extends Node<"assert" | "dump"> {
  readonly condition: Expression | undefined;
  readonly message: Expression;
}

export type BodyItem = Declaration | Assignment | Defvar | CheckSyntax;

interface Template<Kind extends string, Item> extends Node<Kind> {
  readonly name: Identifier;
  readonly parameters: readonly Declaration[];
  readonly parents: readonly Reference[];
  readonly body: readonly Item[];
}
export type ClassSyntax = Template<"class", BodyItem>;
export type MulticlassSyntax = Template<"multiclass", Statement>;

export interface DefSyntax extends Node<"def" | "defm"> {
  readonly name: Expression | undefined;
  readonly parents: readonly Reference[];
  readonly body: readonly BodyItem[];
}

export interface ForeachSyntax extends Node<"foreach"> {
  readonly name: Identifier;
  readonly ranges: readonly Range[];
  /** Without braces there is one range, and its start may be a list. */
  readonly braced: boolean;
  readonly body: Block;
}

export interface IfSyntax extends Node<"if"> {
  readonly condition: Expression;
  readonly then: Block;
  readonly otherwise: Block | undefined;
}

export interface LetSyntax extends Node<"let"> {
  readonly assignments: readonly Assignment[];
  readonly body: Block;
}

export interface DefsetSyntax extends Node<"defset"> {
  readonly type: TypeSyntax;
  readonly name: Identifier;
  readonly body: Block;
}

export interface DeftypeSyntax extends Node<"deftype"> {
  readonly name: Identifier;
  readonly type: TypeSyntax;
}

export interface Block {
  readonly braced: boolean;
  readonly statements: readonly Statement[];
}

/** Text skipped after a syntax error, with the names that it seems to define. */
export interface Skipped extends Node<"skipped"> {
  readonly names: readonly string[];
  /** The known starts of names that are made by pasting or by `defm`. */
  readonly prefixes: readonly string[];
}

export type Statement =
  | ClassSyntax
  | MulticlassSyntax
  | DefSyntax
  | ForeachSyntax
  | IfSyntax
  | LetSyntax
  | DefsetSyntax
  | DeftypeSyntax
  | Defvar
  | CheckSyntax
  | Skipped;
