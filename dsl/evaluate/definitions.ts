/** The statements that define things: `class`, `def`, `multiclass` and `defm`. */
import { Failure, plainSpan } from "../diagnostics/failure.js";
import type { Span } from "../diagnostics/index.js";
import { checkLimit, LIMITS } from "../diagnostics/limits.js";
import { STRCONCAT } from "./operators/strings.js";
import { TdClass } from "../values/class.js";
import type * as ast from "../syntax/ast.js";
import { describeValue } from "../values/print.js";
import { STRING } from "../values/types.js";
import { mentions, type Value, variable } from "../values/value.js";
import { declareParameters, templateArguments, warnOfUnusedParameters } from "./arguments.js";
import type { BodyReader } from "./bodies.js";
import { adopt, type Arguments, bindArguments, inherit } from "./body.js";
import { type Entry, forEachDraft, type Multiclass } from "./entries.js";
import type { Evaluation } from "./evaluation.js";
import { expand } from "./expand.js";
import type { Expressions } from "./expressions.js";
import { classNamed } from "./literals.js";
import { Scope } from "./scope.js";
import type { Statements } from "./statements.js";

export class Definitions {
  private readonly evaluation: Evaluation;
  private readonly expressions: Expressions;
  private readonly bodies: BodyReader;

  constructor(private readonly statements: Statements) {
    this.evaluation = statements.evaluation;
    this.expressions = statements.expressions;
    this.bodies = statements.bodies;
  }

  class(node: ast.ClassSyntax): void {
    const { evaluation, expressions } = this;
    const defined = this.declareClass(node);
    const { body } = defined;
    evaluation.index?.refer(node.name, "class", node.name);
    this.statements.enter(new Scope(expressions.scope, body, defined), node);
    evaluation.inRecord = true;
    try {
      declareParameters(defined, node.parameters, ":", expressions);
      const name = variable(defined.variables[0], STRING);
      for (const parent of node.parents) adopt(defined, this.bodies.inherit(body, parent, name), parent);
    } catch (error) {
      // Without all its parameters and fields, each use of the class would be another error.
      evaluation.classes.delete(defined.name);
      throw error;
    }
    this.bodies.override(body, node.name);
    this.bodies.read(body, node.body);
    if (!body.faulty) warnOfUnusedParameters(defined, expressions);
  }

  /** A class with nothing in it is a forward declaration, and may be defined again. */
  private declareClass(node: ast.ClassSyntax): TdClass {
    const { evaluation } = this;
    const { name } = node.name;
    const earlier = evaluation.classes.get(name);
    if (earlier && earlier.parameters.length + earlier.body.shape.size + earlier.body.lineage.parents.length === 0) {
      [earlier.span, earlier.extent] = [node.name, node];
      return earlier;
    }
    const rival = earlier ?? evaluation.typeAliases.get(name);
    if (rival) throw Failure.redefinition(`the ${earlier ? "class" : "type"} '${name}'`, node.name, rival.span);
    const ownName = evaluation.variableName(`${name}:NAME`);
    const defined = new TdClass(name, node.name, plainSpan(node), evaluation.emptyBody(), ownName);
    evaluation.classes.set(name, defined);
    return defined;
  }

  def(node: ast.DefSyntax): void {
    const { evaluation, expressions, statements } = this;
    const given = this.nameOf(node.name);
    const name = given ?? evaluation.anonymousName();
    const extent = plainSpan(node);
    const span = node.name ?? { file: node.file, start: node.start, end: node.start + "def".length };
    const body = evaluation.emptyBody();
    if (node.name?.kind === "name" && name.kind === "string") evaluation.index?.refer(node.name, "def", span);
    statements.enter(new Scope(expressions.scope, body), node);
    evaluation.inRecord = true;
    if (!statements.multiclass) expressions.currentDef = { name, body, span };
    for (const parent of node.parents) this.bodies.inherit(body, parent, name);
    this.bodies.override(body, span);
    this.bodies.read(body, node.body);
    statements.emit({ kind: "draft", name, anonymous: !given, span, extent, instantiations: [], body });
  }

  private nameOf(node: ast.Expression | undefined): Value | undefined {
    if (node === undefined) return undefined;
    const name = this.expressions.name(node);
    if (name.kind === "unset") return undefined;
    if (name.type !== STRING)
      throw new Failure("type-mismatch", `a name must be a string, not ${describeValue(name)}`, node);
    return this.prefixed(name, node);
  }

  /** In a multiclass, a name that does not mention `NAME` starts with it. */
  private prefixed(name: Value, span: Span): Value {
    const own = this.statements.multiclass?.variables[0];
    if (own === undefined || mentions(name, own)) return name;
    return this.expressions.apply(STRCONCAT, STRING, span, [variable(own, STRING), name], undefined);
  }

  multiclass(node: ast.MulticlassSyntax): void {
    const { evaluation, expressions, statements } = this;
    const { name } = node.name;
    const earlier = evaluation.multiclasses.get(name);
    if (earlier) throw Failure.redefinition(`the multiclass '${name}'`, node.name, earlier.span);
    if (node.parents.length + node.body.length === 0)
      throw new Failure("syntax", `the multiclass '${name}' is empty`, node.name);
    const variables = [evaluation.variableName(`${name}::NAME`)];
    const defined: Multiclass = { name, span: node.name, parameters: [], variables, entries: [], faulty: false };
    const { failures } = evaluation.reporter;
    evaluation.index?.refer(node.name, "multiclass", node.name);
    statements.multiclass = defined;
    statements.enter(new Scope(expressions.scope, undefined, defined), node);
    evaluation.inRecord = true;
    declareParameters(defined, node.parameters, "::", expressions);
    for (const parent of node.parents) this.inheritMulticlass(defined, parent);
    evaluation.inRecord = false;
    evaluation.multiclasses.set(name, defined);
    for (const statement of node.body) statements.run(statement);
    defined.faulty = evaluation.reporter.failures > failures;
    if (!defined.faulty) warnOfUnusedParameters(defined, expressions);
  }

  /** llvm-tblgen passes these arguments on as they are. So do we, but a number must also fit its parameter. */
  private inheritMulticlass(child: Multiclass, node: ast.Reference): void {
    const parent = this.multiclassNamed(node.target);
    const uncast: Value[] = [];
    const { values, slots } = templateArguments(node, parent, this.expressions, uncast);
    values.forEach((value, index) => {
      if (value.open !== 0 && value !== uncast[index]) child.entries.push({ kind: "requirement", span: node, value });
    });
    this.instantiate(parent, node, { values: uncast, slots }, variable(child.variables[0], STRING), child.entries);
  }

  defm(node: ast.DefSyntax): void {
    const { evaluation, expressions } = this;
    const name = this.nameOf(node.name) ?? this.prefixed(evaluation.anonymousName(), node);
    const entries: Entry[] = [];
    const firstClass = node.parents.findIndex(({ target }, index) => index > 0 && evaluation.classes.has(target.name));
    node.parents.forEach((reference, index) => {
      if (firstClass < 0 || index < firstClass) {
        const multiclass = this.multiclassNamed(reference.target);
        this.instantiate(multiclass, reference, templateArguments(reference, multiclass, expressions), name, entries);
        return;
      }
      const parent = classNamed(reference.target, evaluation);
      const args = templateArguments(reference, parent, expressions);
      forEachDraft(entries, (draft) =>
        inherit(draft.body, parent, bindArguments(evaluation, parent, args, draft.name), reference),
      );
    });
    if (this.bodies.overrides.length > 0)
      forEachDraft(entries, (draft) => this.bodies.override(draft.body, node.name ?? node));
    for (const entry of entries) {
      try {
        this.statements.emit(entry);
      } catch (error) {
        throw error instanceof Failure ? error.within("in this use of a multiclass", node) : error;
      }
    }
  }

  private instantiate(multiclass: Multiclass, node: ast.Reference, args: Arguments, name: Value, into: Entry[]): void {
    if (multiclass.faulty) throw Failure.followOn();
    checkLimit(
      multiclass.entries.length + (this.statements.multiclass?.entries.length ?? 0),
      LIMITS.multiclassRecords,
      node,
    );
    const complete = !this.statements.multiclass && !this.statements.loop;
    const instantiation = plainSpan(node);
    // A multiclass may use itself, and then has the entries that it has so far.
    const entries = multiclass === this.statements.multiclass ? [...multiclass.entries] : multiclass.entries;
    try {
      const bindings = bindArguments(this.evaluation, multiclass, args, name);
      expand(entries, bindings, { complete, instantiation, emit: (entry) => into.push(entry) });
    } catch (error) {
      throw error instanceof Failure ? error.within(`in this use of the multiclass '${multiclass.name}'`, node) : error;
    }
  }

  private multiclassNamed(node: ast.Identifier): Multiclass {
    const { evaluation } = this;
    const { name } = node;
    const found = evaluation.multiclasses.get(name);
    if (found === undefined) {
      const code = "unknown-multiclass";
      if (evaluation.classes.has(name) && !evaluation.lostNames.has(name))
        throw new Failure(code, `'${name}' is a class, not a multiclass; instantiate it with 'def'`, node);
      throw evaluation.unknown(code, "there is no multiclass", name, node, evaluation.multiclasses.keys());
    }
    evaluation.index?.refer(node, "multiclass", found.span);
    return found;
  }
}
