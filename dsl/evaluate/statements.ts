/**
 * Runs statements. The body of a loop or a multiclass is read once, with its variables unknown, into entries;
 * those are expanded when the variables are known. An error ends one statement, and the next one is still run.
 */
import { Failure } from "../diagnostics/failure.js";
import type { Span } from "../diagnostics/index.js";
import type * as ast from "../syntax/ast.js";
import { asTruth } from "../values/convert.js";
import { INT } from "../values/types.js";
import { listValue, type Value, variable } from "../values/value.js";
import { BodyReader } from "./bodies.js";
import { carryOut, type Collector, meet } from "./define.js";
import { Definitions } from "./definitions.js";
import type { Entry, Loop, Multiclass } from "./entries.js";
import type { Evaluation } from "./evaluation.js";
import { expandLoop } from "./expand.js";
import { Expressions } from "./expressions.js";
import { typeOf } from "./literals.js";
import { loseNames } from "./lost-names.js";
import { bitNumbers, loopList } from "./ranges.js";
import { Scope } from "./scope.js";

export class Statements {
  readonly expressions: Expressions;
  readonly bodies: BodyReader;
  multiclass: Multiclass | undefined;
  /** The innermost `foreach` or `if` being read. */
  loop: Loop | undefined;
  private readonly definitions: Definitions;
  private readonly collectors: Collector[] = [];

  constructor(readonly evaluation: Evaluation) {
    this.expressions = new Expressions(evaluation);
    this.bodies = new BodyReader(this.expressions);
    this.definitions = new Definitions(this);
  }

  run(statement: ast.Statement): void {
    const { expressions, evaluation, multiclass, loop } = this;
    const { scope } = expressions;
    const overrides = this.bodies.overrides.length;
    const collectors = this.collectors.length;
    if (!multiclass && !loop) evaluation.steps = 0;
    try {
      this.dispatch(statement);
    } catch (error) {
      const failure =
        error instanceof RangeError ? new Failure("limit", "the evaluation nests deeper than the stack allows") : error;
      if (!(failure instanceof Failure)) throw error;
      failure.span ??= statement;
      if (!multiclass || statement.kind === "defvar") loseNames(statement, evaluation);
      this.bodies.overrides.length = overrides;
      this.collectors.length = collectors;
      evaluation.reporter.error(failure);
    } finally {
      this.multiclass = multiclass;
      this.loop = loop;
      expressions.scope = scope;
      evaluation.inRecord = false;
      expressions.currentDef = undefined;
    }
  }

  /** After the last statement. */
  finish(): void {
    for (const reference of this.bodies.forwardReferences) {
      try {
        meet(reference, this.evaluation);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        this.evaluation.reporter.error(error.within("in this value", reference.span));
      }
    }
  }

  /** Keeps the entry for the enclosing loop or multiclass, or else carries it out. */
  readonly emit = (entry: Entry): void => {
    if (this.loop) this.loop.entries.push(entry);
    else if (entry.kind === "loop") {
      const { multiclass } = this;
      const emit = multiclass ? (each: Entry): unknown => multiclass.entries.push(each) : this.emit;
      expandLoop(entry, this.evaluation.unbound, {
        complete: !multiclass,
        instantiation: undefined,
        emit,
      });
    } else if (this.multiclass) this.multiclass.entries.push(entry);
    else carryOut(entry, this.evaluation, this.collectors);
  };

  /** Opens a scope that lasts until the present statement ends. */
  enter(scope: Scope, span: Span): Scope {
    this.evaluation.index?.enter(scope, span);
    return (this.expressions.scope = scope);
  }

  private dispatch(statement: ast.Statement): void {
    switch (statement.kind) {
      case "def":
        return this.definitions.def(statement);
      case "defm":
        return this.definitions.defm(statement);
      case "class":
        this.refuseNesting(statement, true);
        return this.definitions.class(statement);
      case "multiclass":
        this.refuseNesting(statement, true);
        return this.definitions.multiclass(statement);
      case "let":
        return this.let(statement);
      case "foreach":
        return this.foreach(statement);
      case "if":
        return this.if(statement);
      case "defvar":
        return this.bodies.defvar(statement);
      case "defset":
        this.refuseNesting(statement, false);
        return this.defset(statement);
      case "deftype":
        this.refuseNesting(statement, false);
        return this.deftype(statement);
      case "assert":
      case "dump":
        return this.emit(this.bodies.check(statement));
      case "skipped":
        loseNames(statement, this.evaluation);
        throw Failure.followOn();
    }
  }

  private refuseNesting(statement: ast.Statement, alsoInLoops: boolean): void {
    if (!this.multiclass && !(alsoInLoops && this.loop)) return;
    const place = this.multiclass ? "a multiclass" : "'foreach' or 'if'";
    throw new Failure("misplaced", `a ${statement.kind} cannot be defined inside ${place}`, statement);
  }

  private runAll({ statements }: ast.Block): void {
    for (const statement of statements) this.run(statement);
  }

  private let(node: ast.LetSyntax): void {
    const { expressions } = this;
    const { overrides } = this.bodies;
    for (const { name, ranges, value } of node.assignments) {
      const bits = ranges && bitNumbers(ranges, expressions);
      overrides.push({ name: name.name, nameSpan: name, bits, value: expressions.value(value), span: value });
    }
    if (node.body.braced) this.enter(new Scope(expressions.scope), node);
    this.runAll(node.body);
    overrides.length -= node.assignments.length;
  }

  private foreach(node: ast.ForeachSyntax): void {
    const source = loopList(node, this.expressions);
    const iterator = variable(this.evaluation.variableName(node.name.name), source.type.element ?? INT);
    const scope = this.enter(new Scope(this.expressions.scope), node);
    scope.add(node.name.name, { value: iterator, span: node.name });
    this.evaluation.index?.refer(node.name, "variable", node.name, iterator.type);
    this.enter(new Scope(scope), node);
    this.emit(this.readLoop(node.body, source, iterator.name, node.ranges[0].from));
  }

  private if(node: ast.IfSyntax): void {
    const { scope } = this.expressions;
    const condition = this.expressions.value(node.condition);
    const truth = asTruth(condition);
    for (const [taken, block] of [
      [true, node.then],
      [false, node.otherwise],
    ] as const) {
      if (block === undefined) continue;
      this.enter(new Scope(scope), node);
      const read = (): Loop => this.readLoop(block, condition, taken, node.condition);
      this.emit(truth === taken ? read() : this.evaluation.tentatively(read));
    }
  }

  private readLoop(block: ast.Block, source: Value, control: Loop["control"], span: Span): Loop {
    const outer = this.loop;
    const loop: Loop = (this.loop = { kind: "loop", span, source, control, entries: [] });
    this.runAll(block);
    this.loop = outer;
    return loop;
  }

  private defset(node: ast.DefsetSyntax): void {
    const type = typeOf(node.type, this.evaluation);
    if (!type.element) throw new Failure("type-mismatch", `a defset must be a list, not ${type.toString()}`, node.type);
    this.bodies.requireFreeGlobal(node.name);
    const { name } = node.name;
    const items: Value[] = [];
    this.collectors.push({ name, element: type.element, items });
    this.runAll(node.body);
    this.collectors.pop();
    this.evaluation.globals.set(name, { value: listValue(type, items), span: node.name });
    this.evaluation.index?.refer(node.name, "variable", node.name, type);
  }

  private deftype({ name, type: node }: ast.DeftypeSyntax): void {
    const { typeAliases, classes, index } = this.evaluation;
    const earlier = typeAliases.get(name.name) ?? classes.get(name.name);
    if (earlier) throw Failure.redefinition(`the type '${name.name}'`, name, earlier.span);
    const type = typeOf(node, this.evaluation);
    if (type.kind === "record") throw new Failure("type-mismatch", "'deftype' cannot name a class", node);
    typeAliases.set(name.name, { type, span: name });
    index?.refer(name, "type", name, type);
  }
}
