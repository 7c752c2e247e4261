/** Turns expressions into typed values. All that can be computed already is; the rest becomes terms. */
import { Failure, plainSpan } from "../diagnostics/failure.js";
import type { Span } from "../diagnostics/index.js";
import { checkLimit, LIMITS } from "../diagnostics/limits.js";
import { CAST, castTo } from "./operators/cast.js";
import { LISTCONCAT } from "./operators/lists.js";
import type { Operator } from "./operators/operator.js";
import { FIELD, INSTANCE } from "./operators/records.js";
import { STRCONCAT } from "./operators/strings.js";
import type { Body } from "../values/class.js";
import type { Shape } from "../values/shape.js";
import type * as ast from "../syntax/ast.js";
import { intactText, unclosedCode } from "../syntax/syntax-errors.js";
import { bitOf } from "../values/convert.js";
import { describeValue } from "../values/print.js";
import { BIT, commonType, isConvertible, STRING, type Type, UNTYPED } from "../values/types.js";
import { bitsValue, dagValue, listValue, stringValue, UNSET, type Value, variable } from "../values/value.js";
import { templateArguments } from "./arguments.js";
import { callOperator } from "./call.js";
import type { Evaluation } from "./evaluation.js";
import { binaryLiteral, classNamed, integerLiteral, typeOf } from "./literals.js";
import { bitRange, refuseIndexedLiteral, slice } from "./ranges.js";
import { apply } from "./resolve.js";
import type { Scope } from "./scope.js";

const DAG_HEADS = new Set(["name", "instance", "unset", "list"]);
const DAG_OPERATORS = new Set(["cast", "getdagop"]);

export class Expressions {
  /** `undefined` at file scope. */
  scope: Scope | undefined = undefined;
  /** The variables of the enclosing `!foreach`, `!filter` and `!foldl`. */
  iterators: readonly string[] = [];
  /** The `def` being read, whose name may be used before it is defined. */
  currentDef: { readonly name: Value; readonly body: Body; readonly span: Span } | undefined = undefined;

  constructor(readonly evaluation: Evaluation) {}

  /** `expected` guides empty lists and mixed arms; it is for the caller to check the result. */
  value(node: ast.Expression, expected?: Type): Value {
    switch (node.kind) {
      case "name":
        return this.local(node) ?? this.global(node);
      case "list":
        return this.list(node, expected?.element);
      case "integer":
        return integerLiteral(node.text, node);
      case "string":
        return stringValue(intactText(node));
      case "instance":
        return this.instance(node);
      case "bang":
        return callOperator(node, expected, this);
      case "dag":
        return this.dag(node);
      case "binary":
        return binaryLiteral(node.text, node);
      case "code":
        if (!node.text.endsWith("}]")) throw unclosedCode(node);
        return stringValue(intactText(node).slice(2, -2).replaceAll("\r\n", "\n"), true);
      case "unset":
        return UNSET;
      case "bits":
        return this.bits(node.items, node);
      default:
        return this.suffixed(node, this.value(node.base, expected), expected);
    }
  }

  /** In a record's name and after `#`, a name that is not local stands for itself. */
  name(node: ast.Expression): Value {
    if (node.kind === "name") return this.local(node) ?? stringValue(node.name);
    return "base" in node ? this.suffixed(node, this.name(node.base), undefined) : this.value(node);
  }

  apply<Detail>(operator: Operator<Detail>, type: Type, span: Span, args: readonly Value[], detail: Detail): Value {
    return apply({ operator, type, span, detail }, args, this.evaluation.unbound);
  }

  private suffixed(node: ast.Suffixed, base: Value, expected: Type | undefined): Value {
    switch (node.kind) {
      case "field":
        return this.field(base, node.field, node);
      case "paste":
        return this.paste(base, node, expected);
      case "slice":
        refuseIndexedLiteral(node.base, expected);
        return slice(base, node, this);
      case "bit-range":
        return bitRange(base, node.ranges, node, this);
    }
  }

  private local(node: ast.Identifier): Value | undefined {
    const { name } = node;
    const { index } = this.evaluation;
    for (let scope = this.scope; scope !== undefined; scope = scope.outer) {
      const found = scope.variables?.get(name);
      if (found !== undefined) {
        index?.refer(node, "variable", found.span, found.value.type);
        return found.value;
      }
      const { body, template } = scope;
      const slot = body === undefined ? -1 : body.shape.slotOf(name);
      if (body !== undefined && slot >= 0) {
        const field = body.shape.field(slot);
        index?.refer(node, "field", field.span, field.type);
        return field.variable;
      }
      if (template === undefined) continue;
      if (name === "NAME") return variable(template.variables[0], STRING);
      const parameter = template.parameters.find((each) => each.name === name);
      if (parameter !== undefined) {
        parameter.used = true;
        index?.refer(node, "parameter", parameter.span, parameter.variable.type);
        return parameter.variable;
      }
    }
    return undefined;
  }

  private global(node: ast.Identifier): Value {
    const { name } = node;
    const { defs, globals, index, classes } = this.evaluation;
    const reference = defs.get(name)?.reference;
    if (reference !== undefined) {
      index?.refer(node, "def", reference.record.span);
      return reference;
    }
    const found = globals.get(name);
    if (found !== undefined) {
      index?.refer(node, "variable", found.span, found.value.type);
      return found.value;
    }
    const own = this.currentDef;
    if (own?.name.kind === "string" && own.name.value === name) {
      index?.refer(node, "def", own.span);
      return this.apply(CAST, own.body.lineage.type, node, [own.name], undefined);
    }
    if (classes.has(name)) {
      throw new Failure("unknown-name", `'${name}' is a class, not a value; '${name}<...>' makes a record of it`, node);
    }
    const known = [...(this.scope?.names() ?? []), ...globals.keys(), ...defs.keys()];
    throw this.evaluation.unknown("unknown-name", "there is no record, field or variable", name, node, known);
  }

  private list(node: ast.ListSyntax, hint: Type | undefined): Value {
    const declared = node.element && typeOf(node.element, this.evaluation);
    let common: Type = UNTYPED;
    const items = node.items.map((itemNode) => {
      const item = this.value(itemNode, hint);
      const joint: Type | undefined = commonType(common, item.type);
      if (joint === undefined || (declared && item.kind !== "unset" && !isConvertible(item.type, declared))) {
        const type = (declared ?? common).toString();
        throw new Failure("type-mismatch", `a list of ${type} cannot hold ${describeValue(item)}`, itemNode);
      }
      common = joint;
      return item;
    });
    const element = declared ?? (common === UNTYPED ? hint : common);
    if (element === undefined) {
      throw new Failure("untyped-list", "the type of this list cannot be told; write it, as in '[]<int>'", node);
    }
    return listValue(element.listOf(), items, node.items);
  }

  private bits(items: readonly ast.Expression[], span: Span): Value {
    const bits: Value[] = [];
    for (const node of items) {
      const item = this.value(node);
      if (item.type.kind === "bits" && (item.kind === "bits" || item.kind === "variable")) {
        for (let index = item.type.width - 1; index >= 0; index--) bits.push(bitOf(item, index));
      } else {
        const bit = castTo(item, BIT, node);
        if (bit === undefined) {
          const hint = item.type.kind === "bits" ? `; take its bits with '{${item.type.width - 1}...0}'` : "";
          throw new Failure("type-mismatch", `expected a bit, not ${describeValue(item)}${hint}`, node);
        }
        bits.push(bit);
      }
      checkLimit(bits.length, LIMITS.bitsWidth, span);
    }
    return bitsValue(bits.reverse());
  }

  private dag(node: ast.DagSyntax): Value {
    let head = node.operator;
    while ("base" in head) head = head.base;
    const isOperator = head.kind === "bang" ? DAG_OPERATORS.has(head.name) : DAG_HEADS.has(head.kind);
    if (!isOperator)
      throw new Failure("syntax", "a dag must start with a name, a list, '?', '!cast' or '!getdagop'", head);
    const operator = this.value(node.operator);
    const args = node.args.map((arg) => this.value(arg));
    return dagValue(operator, node.name, args, node.names, plainSpan(node));
  }

  private instance(node: ast.Reference): Value {
    const template = classNamed(node.target, this.evaluation);
    const { values, slots, positional } = templateArguments(node, template, this);
    return this.apply(INSTANCE, template.type, node, values, { template, slots, positional });
  }

  private field(base: Value, node: ast.Identifier, span: Span): Value {
    const shapes: Shape[] =
      base.kind === "def" ? [base.record.shape] : base.type.classes.map((each) => each.body.shape);
    for (const shape of shapes) {
      const slot = shape.slotOf(node.name);
      if (slot < 0) continue;
      const field = shape.field(slot);
      this.evaluation.index?.refer(node, "field", field.span, field.type);
      return this.apply(FIELD, field.type, span, [base], field.name);
    }
    const failure = new Failure("unknown-field", `${describeValue(base)} has no field '${node.name}'`, node);
    throw failure.suggest(
      node.name,
      shapes.flatMap((shape) => shape.names),
    );
  }

  private paste(left: Value, node: ast.PasteSyntax, expected: Type | undefined): Value {
    if (left.type.kind !== "list") {
      const start = this.text(left, node.base);
      const end = node.right ? this.text(this.name(node.right), node.right) : stringValue("");
      return this.apply(STRCONCAT, STRING, node, [start, end], undefined);
    }
    if (node.right === undefined) return left;
    const right = this.value(node.right, expected);
    if (right.type.kind !== "list") {
      throw new Failure(
        "type-mismatch",
        `only a list can be pasted to a list, not ${describeValue(right)}`,
        node.right,
      );
    }
    return this.apply(LISTCONCAT, left.type, node, [left, right], undefined);
  }

  private text(value: Value, span: Span): Value {
    if (value.kind === "unset") throw new Failure("type-mismatch", "'?' cannot be pasted", span);
    return value.type === STRING ? value : this.apply(CAST, STRING, span, [value], undefined);
  }
}
