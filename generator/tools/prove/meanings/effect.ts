/**
 * The typed form of a Meaning. Its conditions, immediates and types are the expressions that rules have, imported by the
 * same code; their operands are further effects. Each dag is imported once.
 */
import { errorAt } from "../../../../dsl/diagnostics/diagnostic.js";
import type { DagValue, Span, TdRecord } from "../../../../dsl/index.js";
import { intExpr, operandRef, type Expr, type Sort } from "../../../../runtime/engine/index.js";
import { remembered } from "../../../../runtime/mir/index.js";
import type { Description } from "../../../model/index.js";
import {
  ExprImporter,
  isExprOperator,
  itemsOf,
  operatorOf,
  ROOT_SCOPE,
  type Item,
} from "../../../rules/expr/import-expr.js";

// prettier-ignore
const SPECIAL_FORMS = [
  "results", "node", "COPY", "sequence", "resultAt", "ofType", "copyTo", "bitsAt", "packBits", "caseOf", "ifElse",
  "thisLane", "laneMask", "inFirstLane", "setcc",
] as const;
export type SpecialForm = (typeof SPECIAL_FORMS)[number];

export type Effect = { readonly args: readonly Effect[]; readonly span?: Span } & (
  | { readonly kind: "name" | "opcode"; readonly name: string }
  | { readonly kind: "special"; readonly form: SpecialForm }
  | { readonly kind: "register" | "condition" | "type" | "cast" | "intrinsic"; readonly record: TdRecord }
  | { readonly kind: "fragment"; readonly parameters: readonly string[]; readonly body: EffectBody }
  /** Operand `i` of `expr` is `args[i]`. An operator such as `add` is `opcode` instead, if an argument is a value. */
  | { readonly kind: "expression"; readonly expr: Expr; readonly sort: Sort; readonly opcode?: string }
);

export interface EffectBody {
  readonly root: Effect;
  /** What `(OP:$name ...)` names, anywhere in it. */
  readonly labels: ReadonlyMap<string, Effect>;
}

export const effectsOf = remembered((description: Description) =>
  remembered((dag: DagValue): EffectBody => {
    const importer = new EffectImporter(description);
    return { root: importer.item({ value: dag }), labels: importer.labels };
  }),
);

class EffectImporter {
  readonly labels = new Map<string, Effect>();

  constructor(private readonly description: Description) {}

  item({ value, name }: Item): Effect {
    if (value?.kind === "dag") {
      const effect = {
        ...this.call(
          operatorOf(value),
          itemsOf(value).map((arg) => this.item(arg)),
          value,
        ),
        span: value.span,
      };
      for (const label of [value.name, name]) if (label !== undefined) this.labels.set(label, effect);
      return effect;
    }
    const record = value?.kind === "def" ? value.record : undefined;
    if (name !== undefined && (record || value?.kind === "unset")) {
      const named: Effect = { kind: "name", name, args: [] };
      return record?.isA("ValueType") ? { kind: "cast", record, args: [named] } : named;
    }
    if (record) return this.leaf(record);
    return { kind: "expression", ...new ExprImporter(this.description).typed({ value }, ROOT_SCOPE), args: [] };
  }

  private leaf(record: TdRecord): Effect {
    if (record.isA("Register")) return { kind: "register", record, args: [] };
    if (record.isA("CondCode")) return { kind: "condition", record, args: [] };
    if (record.isA("ValueType")) return { kind: "type", record, args: [] };
    if (record.isA("Where")) return this.item({ value: record.dag("Test") });
    if (record.name === "variable_ops") return { kind: "name", name: record.name, args: [] };
    if (record.name === "zero_reg") return { kind: "expression", expr: intExpr(0), sort: "int", args: [] };
    return this.call(record, []);
  }

  private call(record: TdRecord, args: readonly Effect[], dag?: DagValue): Effect {
    const form = SPECIAL_FORMS.find((name) => name === record.name);
    if (form) return { kind: "special", form, args };
    if (record.isA("ValueType")) return { kind: "cast", record, args };
    if (record.isA("Intrinsic")) return { kind: "intrinsic", record, args };
    const opcode = record.isA("GINodeEquiv")
      ? record.def("I").name
      : record.name.startsWith("G_")
        ? record.name
        : undefined;
    if (isExprOperator(record)) return { ...this.expression(record, args, dag), opcode };
    if (opcode) return { kind: "opcode", name: opcode, args };
    if (record.isA("PatFrags")) return this.fragment(record, args, dag);
    if (args.length === 0) return this.expression(record, args, dag);
    throw errorAt("bad-meaning", `'${record.name}' cannot stand in a Meaning`, dag?.span);
  }

  private fragment(record: TdRecord, args: readonly Effect[], dag?: DagValue): Effect {
    const parameters = record.dag("Operands").names.map((name) => name ?? "");
    const miscount = `'${record.name}' takes ${parameters.length} operands, not ${args.length}`;
    if (args.length !== parameters.length) throw errorAt("bad-meaning", miscount, dag?.span);
    const body = effectsOf(this.description)(record.list("Fragments")[0] as DagValue);
    return { kind: "fragment", parameters, body, args };
  }

  private expression(record: TdRecord, args: readonly Effect[], dag?: DagValue): Effect & { kind: "expression" } {
    const importer = new ExprImporter(this.description);
    const lookup = (name: string): { sort: Sort; expr: Expr } => ({
      sort: "operand",
      expr: operandRef(0, Number(name)),
    });
    const operands = args.map((_, i) => ({ name: String(i) }));
    const { expr, sort } =
      args.length === 0 && !isExprOperator(record)
        ? importer.typed({ value: record.reference }, ROOT_SCOPE)
        : importer.call(record, operands, { ...ROOT_SCOPE, lookup }, dag);
    return { kind: "expression", expr, sort, args };
  }
}
