/** The structure of a file, read from its syntax alone. */
import { plainSpan } from "../diagnostics/failure.js";
import type { Span } from "../diagnostics/index.js";
import type { BodyItem, Declaration, Statement } from "../syntax/ast.js";
import type { SymbolKind } from "../evaluate/symbol-index.js";

export interface OutlineItem {
  readonly kind: SymbolKind | "defm";
  readonly name: string;
  /** The parents, or the type. */
  readonly detail: string;
  readonly span: Span;
  readonly nameSpan: Span;
  readonly children: readonly OutlineItem[];
}

export function textOf({ file, start, end }: Span): string {
  return file.text.slice(start, end);
}

function item(
  kind: OutlineItem["kind"],
  node: Span,
  name: Span,
  detail = "",
  children: OutlineItem[] = [],
): OutlineItem {
  // A statement that ends in another file has no end in its own.
  const span = { ...plainSpan(node), end: Math.max(node.end, name.end) };
  return { kind, name: textOf(name).replace(/\s+/g, " "), detail, span, nameSpan: plainSpan(name), children };
}

const parameter = (node: Declaration): OutlineItem => item("parameter", node, node.name, textOf(node.type));

/** What stands in a `let`, a `foreach` or an `if` is listed as if it stood outside. */
export function outlineOf(node: Statement | BodyItem): OutlineItem[] {
  const all = (nodes: readonly (Statement | BodyItem)[] = []): OutlineItem[] => nodes.flatMap(outlineOf);
  const parents = "parents" in node ? node.parents.map(({ target }) => target.name).join(", ") : "";
  switch (node.kind) {
    case "class":
    case "multiclass":
      return [item(node.kind, node, node.name, parents, [...node.parameters.map(parameter), ...all(node.body)])];
    case "def":
    case "defm": {
      const keyword = { ...plainSpan(node), end: node.start + node.kind.length };
      return [item(node.kind, node, node.name ?? keyword, parents, all(node.body))];
    }
    case "declaration":
      return [item("field", node, node.name, textOf(node.type))];
    case "defvar":
      return [item("variable", node, node.name)];
    case "deftype":
      return [item("type", node, node.name, textOf(node.type))];
    case "defset":
      return [item("variable", node, node.name, textOf(node.type), all(node.body.statements))];
    case "let":
    case "foreach":
      return all(node.body.statements);
    case "if":
      return [...all(node.then.statements), ...all(node.otherwise?.statements)];
    default:
      return [];
  }
}
