/** Writes a module of tables: plain data as it is, and expressions as calls. */
import type { Expr, InstrRef, OperandRef } from "../../runtime/engine/index.js";
import { arrayCode, callCode, flat, objectCode, stringCode, type Code } from "./code.js";
import { stringLiteral } from "./literal.js";
import { ModuleWriter } from "./module-writer.js";
import { NAMES, type TargetNames } from "./names.js";

/** What the matched operands and instructions are called. */
type RefNamer = (ref: OperandRef | InstrRef) => string;

export function integerCode(value: number | string): string {
  return Number.isSafeInteger(Number(value)) ? String(value) : `${value}n`;
}

/** Whether a list is long enough to be written with `rows`, and not too long for V8 to take as arguments. */
export function needsRows({ length }: readonly unknown[]): boolean {
  return length > 100 && length < 30_000;
}

function isExpr(value: object): value is Expr {
  return "kind" in value && ("args" in value || "value" in value || "slot" in value);
}

export class TopicWriter extends ModuleWriter {
  constructor(
    summary: string,
    readonly names: TargetNames,
  ) {
    super(summary);
  }

  /** A call of a function of `tdsel/rules`. */
  call(name: string, ...args: Code[]): Code {
    return callCode(this.use(name), args);
  }

  type(text: string): string {
    return this.use(this.names.type(text), NAMES);
  }

  opcodes(names: readonly string[]): string[] {
    return names.map((name) => this.names.opcode(name));
  }

  /** As an argument, where an integer or a text stands for itself. */
  expr(expr: Expr, nameOf?: RefNamer): Code {
    switch (expr.kind) {
      case "int":
        return integerCode(expr.value);
      case "text":
        return stringLiteral(expr.value);
      case "type":
        return this.type(expr.value);
      case "operand":
        return nameOf?.(expr) ?? this.call("operandRef", String(expr.slot), String(expr.index));
      case "instr":
        return nameOf?.(expr) ?? this.use("thisInstr");
      case "hook":
        return this.call("hook", stringLiteral(expr.name), ...expr.args.map((arg) => this.expr(arg, nameOf)));
      default:
        return callCode(
          this.useOperator(expr.kind),
          expr.args.map((arg) => this.expr(arg, nameOf)),
        );
    }
  }

  data(value: unknown): Code {
    if (typeof value === "string") return stringCode(value);
    if (typeof value !== "object" || value === null) return String(value ?? null);
    if (Array.isArray(value)) {
      const items = value.map((item) => this.data(item));
      return needsRows(items) && typeof value[0] === "object" ? callCode(this.use("rows"), items) : arrayCode(items);
    }
    if (!isExpr(value)) return this.fields(value);
    return value.kind === "int" || value.kind === "text"
      ? this.call(value.kind, flat(this.expr(value)))
      : this.expr(value);
  }

  /** An object, some of whose fields have been `written` in another way. */
  fields(value: object, written: ReadonlyMap<string, Code> = new Map()): Code {
    return objectCode(
      Object.entries(value).map(([name, field]) => [
        name,
        field === undefined ? undefined : (written.get(name) ?? this.data(field)),
      ]),
    );
  }
}
