/** Turns dags into expressions, checking their sorts against the runtime's operator table. */
import { errorAt } from "../../../dsl/diagnostics/diagnostic.js";
import { asBigint, type DagValue, type TdRecord, type Value } from "../../../dsl/index.js";
import { spellValue } from "../../../dsl/values/print.js";
import { allOf, instrRef, intExpr, op, textExpr, typeExpr } from "../../../runtime/engine/index.js";
import type { Expr, Operator, Sort } from "../../../runtime/engine/index.js";
import { OPERATORS, type OperatorName } from "../../../runtime/passes/operators.js";
import { bankName, Expansions, suggestion, type Description } from "../../model/index.js";
import { convert, type Typed } from "./sorts.js";

/** An argument of a dag: a value, a `$name`, or both. */
export interface Item {
  readonly value?: Value;
  readonly name?: string;
}

export interface ExprScope {
  lookup(name: string): Typed | undefined;
  names(): Iterable<string>;
  /** What `thisInstr` is. */
  readonly self: Typed;
}

/** For conditions that have no names, and see only the root. */
export const ROOT_SCOPE: ExprScope = {
  lookup: () => undefined,
  names: () => [],
  self: { sort: "instr", expr: instrRef(0) },
};

/** The function attributes that the expressions imported so far ask about. */
export function testedAttributes(): Set<string> {
  return new Set();
}

export function itemsOf(dag: DagValue): Item[] {
  return dag.args.map((value, index) => ({ value, name: dag.names[index] }));
}

export function operatorOf(dag: DagValue): TdRecord {
  if (dag.operator.kind === "def") return dag.operator.record;
  throw errorAt("bad-dag", `the operator of ${spellValue(dag)} must be a record`, dag.span);
}

export function extendScope(scope: ExprScope, names: ReadonlyMap<string, Typed>, self = scope.self): ExprScope {
  return {
    lookup: (name) => names.get(name) ?? scope.lookup(name),
    names: () => [...names.keys(), ...scope.names()],
    self,
  };
}

export function importExpr(description: Description, value: Value, sort: Sort, scope = ROOT_SCOPE): Expr {
  return new ExprImporter(description).as(sort, { value }, scope);
}

/** The conjunction of `Predicate` records. */
export function importConditions(description: Description, predicates: readonly TdRecord[], scope = ROOT_SCOPE): Expr {
  return allOf(predicates.map((predicate) => importExpr(description, predicate.reference, "bool", scope)));
}

/** How a comparison's operand spells a `CondCode`. */
export function predicateOf(code: TdRecord, isFloat: boolean): string | undefined {
  return (
    code
      .string(isFloat ? "FCmpPredicate" : "ICmpPredicate")
      .slice("ICMP_".length)
      .toLowerCase() || undefined
  );
}

export function isExprOperator(record: TdRecord): boolean {
  return (
    OPERATORS.has(record.name) ||
    ["all_of", "any_of", "ifElse"].includes(record.name) ||
    ["Formula", "HookTest", "HookValue", "Where"].some((name) => record.isA(name))
  );
}

export class ExprImporter {
  private readonly expansions = new Expansions();

  constructor(private readonly description: Description) {}

  as(sort: Sort, item: Item, scope: ExprScope): Expr {
    const typed = this.typed(item, scope);
    const converted = convert(typed, sort);
    if (converted !== undefined) return converted;
    const shown = item.name && item.value?.kind !== "dag" ? `$${item.name}` : item.value && spellValue(item.value);
    throw errorAt(
      "expression-sort",
      `${shown} is ${A_SORT[typed.sort]}, but ${A_SORT[sort]} is needed`,
      item.value?.kind === "dag" ? item.value.span : undefined,
    );
  }

  typed({ value, name }: Item, scope: ExprScope): Typed {
    if (value?.kind === "dag") return this.call(operatorOf(value), itemsOf(value), scope, value);
    if (name !== undefined) {
      const found = scope.lookup(name);
      if (!found)
        throw errorAt("unbound-name", `nothing is named $${name} here${suggestion(name, scope.names(), "$")}`);
      return found;
    }
    if (value?.kind === "def") return this.leaf(value.record, scope);
    if (value?.kind === "string") return { sort: "text", expr: textExpr(value.value) };
    const integer = value && asBigint(value);
    if (integer === undefined)
      throw errorAt("bad-expression", `${value ? spellValue(value) : "?"} cannot stand in an expression`);
    return { sort: "int", expr: intExpr(integer) };
  }

  call(operator: TdRecord, args: readonly Item[], scope: ExprScope, dag?: DagValue): Typed {
    const { description } = this;
    const { name } = operator;
    const needs = (count: number): void => {
      if (args.length !== count)
        throw errorAt("operand-count", `'${name}' takes ${count} arguments, not ${args.length}`, dag?.span);
    };
    if (operator.isA("Formula")) {
      const parameters = operator.dag("Parameters").names;
      needs(parameters.length);
      const bound = new Map(args.map((arg, i) => [parameters[i] ?? "", this.typed(arg, scope)]));
      const inner = extendScope({ ...ROOT_SCOPE, self: scope.self }, bound);
      return this.expansions.of(operator, () => this.typed({ value: operator.dag("Body") }, inner));
    }
    if (operator.isA("Provided") && operator.isA("PatLeaf")) {
      needs(1);
      const operand = this.typed(args[0], scope);
      const inner = extendScope(
        ROOT_SCOPE,
        new Map([
          ["imm", operand],
          ["self", operand],
        ]),
        operand,
      );
      return this.condition(operator, "Condition", inner);
    }
    if (operator.isA("HookTest") || operator.isA("HookValue")) {
      const isTest = operator.isA("HookTest");
      const hook = description.declareHook(
        operator.string("HookName"),
        isTest ? "TestHook" : "ValueHook",
        operator.span,
      );
      return {
        sort: isTest ? "bool" : "int",
        expr: { kind: "hook", name: hook, args: args.map((arg) => this.as("operand", arg, scope)) },
      };
    }
    if (name === "all_of" || name === "any_of") {
      const tests = args.map((arg) => this.as("bool", arg, scope));
      return { sort: "bool", expr: name === "all_of" ? allOf(tests) : op(name, ...tests) };
    }
    if (name === "ifElse") {
      needs(3);
      const [first, second] = [this.typed(args[1], scope).sort, this.typed(args[2], scope).sort];
      const sort = first === "operand" ? second : first;
      return {
        sort,
        expr: op(name, this.as("bool", args[0], scope), this.as(sort, args[1], scope), this.as(sort, args[2], scope)),
      };
    }
    if (OPERATORS.has(name)) return this.builtIn(name as OperatorName, args, scope, needs);
    if (args.length === 0 && dag) return this.leaf(operator, scope);
    const known = description.records.derivedFrom("ExprOperator").map((record) => record.name);
    throw errorAt(
      "bad-expression",
      `'${spellValue(operator.reference)}' is no operator of expressions${suggestion(name, known)}`,
      dag?.span,
    );
  }

  private condition(record: TdRecord, field: string, scope: ExprScope): Typed {
    return {
      sort: "bool",
      expr: this.expansions.of(record, () => this.as("bool", { value: record.dag(field) }, scope)),
    };
  }

  private builtIn(name: OperatorName, args: readonly Item[], scope: ExprScope, needs: (count: number) => void): Typed {
    const { params, result, arity } = OPERATORS.get(name) as Operator;
    const takesSelf = params[0] === "instr" && args.length === params.length - 1;
    // A list that is spliced into a dag may be empty, or have one item.
    const least = arity ? params.length - 1 : params.length;
    if (!takesSelf && (!arity || args.length < least)) needs(params.length);
    const sorts = takesSelf ? params.slice(1) : params;
    const exprs = args.map((arg, i) => this.as(sorts[Math.min(i, sorts.length - 1)], arg, scope));
    if (name === "hasAttribute" && exprs[0].kind === "text") {
      this.description.state(testedAttributes).add(exprs[0].value);
      this.description.sideEffects++;
    }
    if (arity === "fold") return { sort: result, expr: exprs.reduce((left, right) => op(name, left, right)) };
    if (name === "typeOf") return { sort: "type", expr: this.as("type", args[0], scope) };
    return {
      sort: result,
      expr: op(name, ...(takesSelf ? [convert(scope.self, "instr") ?? ROOT_SCOPE.self.expr] : []), ...exprs),
    };
  }

  private leaf(record: TdRecord, scope: ExprScope): Typed {
    const { description } = this;
    const text = (value: string): Typed => ({ sort: "text", expr: textExpr(value) });
    if (record.name === "thisInstr") return scope.self;
    if (record.isA("ValueType")) return { sort: "type", expr: typeExpr(description.valueType(record).text) };
    if (record.isA("SubtargetFeature")) return { sort: "bool", expr: op("hasFeature", record.string("Name")) };
    if (record.isA("Where")) return this.condition(record, "Test", scope);
    if (record.isA("Predicate")) return { sort: "bool", expr: description.codeReader.predicate(record, description) };
    if (record.isA("TargetOption")) return { sort: "text", expr: op("optionValue", record.string("Name")) };
    if (record.isA("RegisterBank")) return text(bankName(record));
    if (record.isA("Instruction") || record.isA("Intrinsic")) return text(description.opcodeName(record));
    if (record.isA("CondCode")) return text(predicateOf(record, false) ?? predicateOf(record, true) ?? "");
    if (isExprOperator(record)) return this.call(record, [], scope);
    throw errorAt("bad-expression", `'${record.name}' cannot stand in an expression`);
  }
}

export const A_SORT: Record<Sort, string> = {
  int: "an integer",
  bool: "a condition",
  type: "a type",
  operand: "an operand",
  instr: "an instruction",
  text: "text",
};
