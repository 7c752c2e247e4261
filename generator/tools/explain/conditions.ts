/** Says why a condition of a description is false, with the values that it saw. */
import { compileExpr } from "../../../runtime/engine/index.js";
import type { Expr, ExprValue, MatchState, Operation } from "../../../runtime/engine/index.js";
import { Instr } from "../../../runtime/mir/index.js";
import { printOperand } from "../../../runtime/text/instr-printer.js";

const RELATIONS = new Map([
  ["isEq", ""],
  ["isNe", "anything but "],
  ["isLt", "less than "],
  ["isLe", "at most "],
  ["isGt", "more than "],
  ["isGe", "at least "],
  ["isMultipleOf", "a multiple of "],
  ["isOneOf", ""],
  ["isText", ""],
  ["isType", ""],
  ["isSameType", ""],
]);

const QUALITIES = new Map([
  ["isPow2", "a power of two"],
  ["isScalarType", "a scalar"],
  ["isVectorType", "a vector"],
  ["isPointerType", "a pointer"],
]);

export function orList(items: readonly string[], most = 8): string {
  const all = [...new Set(items)];
  const shown = all.length > most ? [...all.slice(0, most - 1), `${all.length - most + 1} others`] : all;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} or ${shown.at(-1)}`;
}

function evaluate(expr: Expr, state: MatchState): ExprValue {
  return compileExpr(expr, state.fn.subtarget)(state);
}

function showValue(value: ExprValue): string {
  if (typeof value !== "object") return String(value);
  if (value instanceof Instr) return value.desc.name;
  return "shape" in value ? value.text : printOperand(value);
}

/** As the description would write it, with the matched operands in place of their names. */
function showExpr(expr: Expr, state: MatchState): string {
  if (!("args" in expr)) return showValue(evaluate(expr, state));
  const args = [...(expr.kind === "hook" ? [expr.name] : []), ...expr.args.map((arg) => showExpr(arg, state))];
  return `(${[expr.kind, args.join(", ")].join(" ").trim()})`;
}

/** What is compared, unless it is just the matched constant. */
function subjectOf(expr: Expr, state: MatchState): string {
  if (expr.kind === "int" || expr.kind === "text" || expr.kind === "valueOf") return "";
  if (expr.kind === "typeAt") return `type ${showExpr(expr.args[0], state)} to be `;
  return `${showExpr(expr, state)} to be `;
}

function wantedBy(name: string, bounds: readonly ExprValue[]): string | undefined {
  const [a, b] = bounds as bigint[];
  if (name === "fitsSigned") return `${-(1n << (a - 1n))}..${(1n << (a - 1n)) - 1n}`;
  if (name === "fitsUnsigned") return `0..${(1n << a) - 1n}`;
  if (name === "inRange") return `${a}..${b}`;
  return RELATIONS.has(name) ? RELATIONS.get(name) + orList(bounds.map(showValue)) : QUALITIES.get(name);
}

/** The part of a conjunction that is false, and how many parts held before it. */
export function firstFalsePart(expr: Expr, state: MatchState): [part: Expr, held: number] {
  if (expr.kind !== "all_of") return [expr, 0];
  const parts = expr.args;
  const index = parts.findIndex((part) => !evaluate(part, state));
  const [part, held] = firstFalsePart(parts[index], state);
  return [part, index + held];
}

/** Such as "wants -2048..2047, got 4096", for a condition that is false in `state`. */
export function whyFalse(condition: Expr, state: MatchState): string {
  const [expr] = firstFalsePart(condition, state);
  if (expr.kind === "hook") return `is refused by the hook ${expr.name}`;
  const { kind: name, args } = expr as Operation;
  if (name === "hasFeature") return `wants the feature +${showExpr(args[0], state)}`;

  if (name === "ifElse") return whyFalse(args[evaluate(args[0], state) ? 1 : 2], state);
  if (name === "not") return `wants ${showExpr(args[0], state)} to be false`;
  if (name === "any_of") {
    if (args.length === 0) return "never holds";
    const reasons = [...new Set(args.map((arg) => whyFalse(arg, state)))];
    return reasons.slice(0, 3).join("; or ") + (reasons.length > 3 ? `; or one of ${reasons.length - 3} more` : "");
  }
  const [value, ...bounds] = args.map((arg) => evaluate(arg, state));
  const wanted = wantedBy(name, bounds);
  if (wanted === undefined) return `wants ${showExpr(expr, state)}`;
  return `wants ${subjectOf(args[0], state)}${wanted}, got ${showValue(value)}`;
}
