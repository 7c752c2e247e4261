/** `!name(operands)`: finds the operator and hands it its operands. */
import { Failure } from "../diagnostics/failure.js";
import type { Span } from "../diagnostics/index.js";
import { BANG_OPERATORS } from "./operators/index.js";
import type { BangOperator, Call, Operator } from "./operators/operator.js";
import type { BangSyntax } from "../syntax/ast.js";
import { describeValue } from "../values/print.js";
import { isConvertible, type Type } from "../values/types.js";
import { type Value, variable, type VariableValue } from "../values/value.js";
import type { Expressions } from "./expressions.js";
import { typeOf } from "./literals.js";
import { Scope } from "./scope.js";

export function callOperator(node: BangSyntax, expected: Type | undefined, expressions: Expressions): Value {
  const operator = BANG_OPERATORS.get(node.name);
  if (operator === undefined) {
    const failure = new Failure("unknown-operator", `there is no operator '!${node.name}'`, nameSpan(node));
    throw failure.suggest(node.name, BANG_OPERATORS.keys(), "!");
  }
  checkForm(node, operator);
  const { scope, iterators } = expressions;
  try {
    return operator.elaborate(new OperatorCall(node, operator, expected, expressions));
  } finally {
    expressions.scope = scope;
    expressions.iterators = iterators;
  }
}

function nameSpan({ file, start, name }: BangSyntax): Span {
  return { file, start, end: start + name.length + 1 };
}

function checkForm(node: BangSyntax, { arity, typeArgument }: BangOperator): void {
  if (node.type ? !typeArgument : typeArgument === "required") {
    const message = node.type ? "takes no type" : `needs a type, as in '!${node.name}<Type>(...)'`;
    throw new Failure("syntax", `'!${node.name}' ${message}`, node.type ?? nameSpan(node));
  }
  const count = node.operands.length;
  if (count >= arity[0] && count <= arity[1]) return;
  const [least, most] = arity;
  const range = least === most ? `${least}` : most === Infinity ? `at least ${least}` : `${least} to ${most}`;
  throw new Failure(
    "operand-count",
    `'!${node.name}' takes ${range} operand${most === 1 ? "" : "s"}, not ${count}`,
    node,
  );
}

class OperatorCall implements Call {
  readonly count: number;
  readonly typeArgument: Type | undefined;

  constructor(
    private readonly node: BangSyntax,
    private readonly operator: BangOperator,
    readonly expected: Type | undefined,
    private readonly context: Expressions,
  ) {
    this.count = node.operands.length;
    this.typeArgument = node.type && typeOf(node.type, context.evaluation);
  }

  tentatively<T>(work: () => T): T {
    return this.context.evaluation.tentatively(work);
  }

  span(index: number): Span {
    return this.node.operands[index] ?? this.node.type ?? this.node;
  }

  operand(index: number, hint?: Type): Value {
    return this.context.value(this.node.operands[index], hint);
  }

  checked(index: number, wanted: string, accepts: (type: Type) => boolean, hint?: Type): Value {
    const value = this.operand(index, hint);
    if (!accepts(value.type)) throw this.mismatch(index, wanted, value);
    return value;
  }

  of(index: number, type: Type, hint?: Type): Value {
    const value = this.operand(index, hint);
    if (value.kind !== "unset" && !isConvertible(value.type, type))
      throw this.mismatch(index, `a value of type ${type.toString()}`, value);
    return value;
  }

  bind(index: number, type: Type): VariableValue {
    const node = this.node.operands[index];
    if (node.kind !== "name")
      throw new Failure("syntax", `'!${this.node.name}' needs the name of a variable here`, node);
    const { context } = this;
    if ((context.scope?.enclosingBody?.shape.slotOf(node.name) ?? -1) >= 0) {
      throw new Failure("redefinition", `the variable '${node.name}' has the name of a field`, node);
    }
    if (context.iterators.includes(node.name)) {
      throw new Failure("redefinition", `an enclosing operator has a variable '${node.name}' already`, node);
    }
    context.iterators = [...context.iterators, node.name];
    const value = variable(context.evaluation.variableName(node.name), type);
    context.scope = new Scope(context.scope);
    context.scope.add(node.name, { value, span: node });
    context.evaluation.index?.refer(node, "variable", node, type);
    context.evaluation.index?.enter(context.scope, this.node);
    return value;
  }

  mismatch(index: number, wanted: string, found: Value): Failure {
    return new Failure(
      "type-mismatch",
      `'!${this.node.name}' needs ${wanted}, not ${describeValue(found)}`,
      this.span(index),
    );
  }

  apply(type: Type, args: readonly Value[], detail?: unknown, other?: Operator): Value {
    return this.context.apply(other ?? this.operator, type, this.node, args, detail);
  }
}
