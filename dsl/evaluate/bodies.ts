/** Reads the parents and the body of a class or a record, and the statements that may also stand outside one. */
import { Failure } from "../diagnostics/failure.js";
import type { Span } from "../diagnostics/index.js";
import { REPR } from "./operators/strings.js";
import type { Body, Check, TdClass } from "../values/class.js";
import type * as ast from "../syntax/ast.js";
import { bitsType, STRING } from "../values/types.js";
import { LATE, type Value, variable, VARIABLES } from "../values/value.js";
import { refuseReservedName, templateArguments } from "./arguments.js";
import { assign, bindArguments, declareField, inherit, type Override } from "./body.js";
import type { Requirement } from "./entries.js";
import type { Evaluation } from "./evaluation.js";
import type { Expressions } from "./expressions.js";
import { classNamed, typeOf } from "./literals.js";
import { bitNumbers } from "./ranges.js";
import { certainError } from "./unresolved.js";

export class BodyReader {
  private readonly evaluation: Evaluation;
  /** The enclosing `let`s, outermost first. */
  readonly overrides: Override[] = [];
  /** Variables at file scope that name a record which may yet be defined. */
  readonly forwardReferences: Requirement[] = [];

  constructor(private readonly expressions: Expressions) {
    this.evaluation = expressions.evaluation;
  }

  /** `name` is what `NAME` stands for in the parent. */
  inherit(body: Body, node: ast.Reference, name: Value): TdClass {
    const parent = classNamed(node.target, this.evaluation);
    if (parent.body === body) throw new Failure("self-reference", `'${parent.name}' cannot inherit from itself`, node);
    const args = templateArguments(node, parent, this.expressions);
    inherit(body, parent, bindArguments(this.evaluation, parent, args, name), node);
    return parent;
  }

  /** Applies the enclosing `let`s to the class or record at `span`. */
  override(body: Body, span: Span): void {
    for (const override of this.overrides) {
      try {
        assign(body, this.slotOf(body, override.name, override.nameSpan), override);
      } catch (error) {
        this.fail(body, error instanceof Failure ? error.note("the 'let' applies to this definition", span) : error);
      }
    }
  }

  /** An error in one item does not keep the others from being checked. */
  read(body: Body, items: readonly ast.BodyItem[]): void {
    for (const item of items) {
      try {
        if (item.kind === "assignment") this.assignment(body, item);
        else if (item.kind === "declaration") this.declaration(body, item);
        else if (item.kind === "defvar") this.defvar(item);
        else body.checks.push(this.check(item));
      } catch (error) {
        if (error instanceof Failure) error.span ??= item;
        if (item.kind === "defvar" || item.kind === "declaration") this.evaluation.lostNames.add(item.name.name);
        this.fail(body, error);
      }
    }
  }

  private fail(body: Body, error: unknown): void {
    if (!(error instanceof Failure)) throw error;
    body.faulty = true;
    this.evaluation.reporter.error(error);
  }

  private slotOf(body: Body, name: string, span: Span): number {
    const slot = body.shape.slotOf(name);
    if (slot < 0) throw this.evaluation.unknown("unknown-field", "there is no field", name, span, body.shape.names);
    this.evaluation.index?.refer(span, "field", body.shape.field(slot).span, body.shape.field(slot).type);
    return slot;
  }

  private assignment(body: Body, { name, ranges, value: node }: ast.Assignment): void {
    const slot = this.slotOf(body, name.name, name);
    const bits = ranges && bitNumbers(ranges, this.expressions);
    const value = this.expressions.value(node, bits ? bitsType(bits.length) : body.shape.field(slot).type);
    assign(body, slot, { name: name.name, nameSpan: name, bits, value, span: node });
  }

  private declaration(body: Body, node: ast.Declaration): void {
    refuseReservedName(node);
    const { name } = node.name;
    if (this.expressions.scope?.variables?.has(name)) {
      throw new Failure("redefinition", `the field '${name}' has the name of a variable`, node.name);
    }
    const type = typeOf(node.type, this.evaluation);
    const own = variable(this.evaluation.variableName(name), type);
    const slot = declareField(body, {
      name,
      type,
      hasFieldKeyword: node.hasFieldKeyword,
      span: node.name,
      variable: own,
    });
    this.evaluation.index?.refer(node.name, "field", body.shape.field(slot).span, type);
    if (node.value === undefined) return;
    const value = this.expressions.value(node.value, type);
    assign(body, slot, { name, nameSpan: node.name, bits: undefined, value, span: node.value });
  }

  defvar({ name: node, value: valueNode }: ast.Defvar): void {
    const { scope } = this.expressions;
    const { name } = node;
    if (scope === undefined) this.requireFreeGlobal(node);
    else if (scope.variables?.has(name))
      throw new Failure("redefinition", `the variable '${name}' is defined already`, node);
    else if ((scope.body?.shape.slotOf(name) ?? -1) >= 0) {
      throw new Failure("redefinition", `the variable '${name}' has the name of a field`, node);
    }
    const value = this.expressions.value(valueNode);
    if (value.open !== 0 && (value.open & VARIABLES) === 0 && this.evaluation.doubts === 0) {
      const failure = certainError(value);
      if (failure) throw failure;
      if (!scope && value.open & LATE) this.forwardReferences.push({ kind: "requirement", span: valueNode, value });
    }
    if (scope) scope.add(name, { value, span: node });
    else this.evaluation.globals.set(name, { value, span: node });
    this.evaluation.index?.refer(node, "variable", node, value.type);
  }

  requireFreeGlobal(node: ast.Identifier): void {
    const earlier = this.evaluation.globals.get(node.name) ?? this.evaluation.defs.get(node.name);
    if (earlier) throw Failure.redefinition(`'${node.name}'`, node, earlier.span);
  }

  check(node: ast.CheckSyntax): Check {
    const condition = node.condition && this.expressions.value(node.condition);
    let message = this.evaluation.tentatively(() => this.expressions.value(node.message));
    if (!condition && message.type.kind === "record")
      message = this.expressions.apply(REPR, STRING, node, [message], undefined);
    return { kind: "check", span: node.condition ?? node, condition, message };
  }
}
