/**
 * Writes one generated module: ts-morph builds it and prettier formats it. Both take seconds for a megabyte, so they
 * see only a placeholder for each table, whose rows are put in afterwards under `// prettier-ignore`.
 */
import { GENERATED_MARK } from "../tools/files/generated-files.js";
import { commentText, fieldsOf, literal, propertyName, rowLines } from "./literal.js";
import { type Formatter, formatHere, type Statement } from "./outline.js";

/** tsc compares the elements of an array literal in pairs, but not a call's arguments; of those, V8 allows 65,535. */
function isCall(table: readonly unknown[]): boolean {
  return table.length > 100 && table.length < 30_000;
}

const ROWS_FUNCTION: Statement = {
  kind: "Function",
  docs: ["An array that is quick to type-check."],
  name: "rows",
  typeParameters: ["Row"],
  parameters: [{ name: "all", type: "NoInfer<Row>[]", isRestParameter: true }],
  returnType: "Row[]",
  statements: ["return all;"],
};

export class ModuleWriter {
  private readonly statements: Statement[] = [];
  private readonly tables: (readonly unknown[])[] = [];

  constructor(private readonly summary: string) {}

  add(statement: Statement): this {
    this.statements.push(statement);
    return this;
  }

  /** A name may start with `type`. */
  import(names: readonly string[], moduleSpecifier: string): this {
    const isTypeOnly = names.every((name) => name.startsWith("type "));
    const namedImports = names.map((name) => ({
      name: name.replace(/^type /, ""),
      isTypeOnly: !isTypeOnly && name.startsWith("type "),
    }));
    return this.add({ kind: "ImportDeclaration", isTypeOnly, namedImports, moduleSpecifier });
  }

  constant(name: string, type: string, initializer: string): this {
    return this.add({
      kind: "VariableStatement",
      isExported: true,
      declarations: [{ name, type, initializer }],
    });
  }

  /** An expression for `value`. The keys of `references` are given by those expressions instead. */
  data(value: object, references: Readonly<Record<string, string>> = {}): string {
    const fields = fieldsOf(value).map(([key, field]) => {
      const name = propertyName(key);
      if (Object.hasOwn(references, key)) return references[key] === name ? name : `${name}: ${references[key]}`;
      if (typeof field !== "object" || field === null) return `${name}: ${literal(field, "")}`;
      if (!Array.isArray(field)) return `${name}: ${this.data(field)}`;
      if (typeof field[0] !== "object") return `${name}: ${literal(field, "")}`;
      return `// prettier-ignore\n${name}: $table${this.tables.push(field) - 1}`;
    });
    return `{\n${fields.join(",\n")}\n}`;
  }

  async print(format: Formatter = formatHere): Promise<string> {
    const statements = [...this.statements, ...(this.tables.some(isCall) ? [ROWS_FUNCTION] : [])];
    const formatted = await format({ header: `${GENERATED_MARK}\n// ${commentText(this.summary)}`, statements });
    return formatted.replace(/^( +)(.+: )\$table(\d+),$/gm, (_, indent: string, key: string, index: string) => {
      const table = this.tables[Number(index)];
      const lines = rowLines(table, indent);
      return `${indent}${key}${isCall(table) ? `rows(${lines})` : `[${lines}]`},`;
    });
  }
}
