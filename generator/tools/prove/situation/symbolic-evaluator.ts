/** The one walk over expressions whose integers and truths are terms, for rules and for Meanings alike. */
import type { Expr, HookCall, InstrRef, OperandRef, Operator } from "../../../../runtime/engine/index.js";
import type { LLT } from "../../../../runtime/mir/index.js";
import { remembered } from "../../../../runtime/mir/maps.js";
import { OPERATORS, type OperatorName } from "../../../../runtime/passes/operators.js";
import { literalOf } from "../../check/implication.js";
import { applyOperator, either, integer, isTerm, truth } from "../semantics/unbounded.js";
import { and, not, or } from "../terms/build.js";
import { FALSE, signedValue, TRUE, type Term } from "../terms/term.js";
import type { Situation } from "./situation.js";

/** For `(isOneOf subject, 1, 2, ...)`, which may list thousands. */
export const listedValuesOf = remembered((test: Expr) => {
  const values = test.kind === "isOneOf" ? test.args.slice(1).map(literalOf) : [undefined];
  return "args" in test && !values.includes(undefined)
    ? { subject: test.args[0], values: new Set(values as bigint[]) }
    : null;
});

const JUMP_TABLE_KINDS = ["block-address", "label-difference32", "custom32"];

export abstract class SymbolicEvaluator {
  constructor(protected readonly situation: Situation) {}

  term(expr: Expr): Term {
    return this.evaluate(expr) as Term;
  }

  type(expr: Expr): LLT {
    return this.evaluate(expr) as LLT;
  }

  evaluate(expr: Expr): unknown {
    switch (expr.kind) {
      case "int":
        return integer(BigInt(expr.value));
      case "text":
        return expr.value;
      case "type":
        return this.situation.surroundings.questions.ask(`type ${expr.value}`, (own) => own.type(expr.value));
      case "operand":
      case "instr":
      case "hook":
        return this.leaf(expr);
      case "all_of":
        return expr.args.reduce((all, arg) => (all === FALSE ? all : and(all, this.under(all, arg) as Term)), TRUE);
      case "any_of":
        return expr.args.reduce((any, arg) => (any === TRUE ? any : or(any, this.under(not(any), arg) as Term)), FALSE);
      case "ifElse":
        return this.branch(this.term(expr.args[0]), expr.args[1], expr.args[2]);
      default: {
        const listed = expr.kind === "isOneOf" ? listedValuesOf(expr) : null;
        const subject = listed && this.term(listed.subject);
        if (listed && subject?.op === "const") return truth(listed.values.has(signedValue(subject)));
        return this.apply(
          expr.kind,
          expr.args.map((arg) => this.evaluate(arg)),
        );
      }
    }
  }

  protected abstract leaf(expr: OperandRef | InstrRef | HookCall): unknown;

  /** An operator that looks at operands or instructions. */
  protected abstract inspect(name: OperatorName, values: readonly unknown[]): unknown;

  protected apply(name: OperatorName, values: readonly unknown[]): unknown {
    const { context } = OPERATORS.get(name) as Operator;
    if (name === "jumpTableKind")
      return this.situation.answer(name, () => this.situation.choices.each(JUMP_TABLE_KINDS));
    if (context === "state") return this.inspect(name, values);
    if (context === "subtarget") {
      const plain = (value: unknown): unknown => (isTerm(value) ? signedValue(value) : value);
      const question = [name, ...values.map(plain)].join(" ");
      this.situation.surroundings.questions.ask(question, (subtarget) => plain(this.run(name, values, subtarget)));
    }
    return this.run(name, values, this.situation.subtarget);
  }

  protected run(name: OperatorName, values: readonly unknown[], context: unknown): unknown {
    return applyOperator(
      name,
      OPERATORS.get(name) as Operator,
      values,
      (when) => this.situation.inexactIf(when),
      context,
    );
  }

  private under(condition: Term, expr: Expr): unknown {
    const { situation } = this;
    const { guard } = situation;
    situation.guard = and(guard, condition);
    const value = this.evaluate(expr);
    situation.guard = guard;
    return value;
  }

  private branch(condition: Term, ifTrue: Expr, ifFalse: Expr): unknown {
    if (condition.op === "const") return this.evaluate(condition === TRUE ? ifTrue : ifFalse);
    const [a, b] = [this.under(condition, ifTrue), this.under(not(condition), ifFalse)];
    if (isTerm(a) && isTerm(b)) return either(condition, a, b);
    const isTaken = this.situation.choices.each([true, false]);
    this.situation.assume(isTaken ? condition : not(condition));
    return isTaken ? a : b;
  }
}
