/** Expressions with their sorts, and the conversions between sorts. */
import { ALWAYS, NEVER, op, type Expr, type Sort } from "../../../runtime/engine/index.js";

export interface Typed {
  readonly sort: Sort;
  readonly expr: Expr;
  /** For an operand: the matched instruction that defines it. */
  readonly instr?: Expr;
  /** For an operand: its type, if that is known without looking at it. */
  readonly type?: Expr;
}

/** Undefined if there is no such conversion. */
export function convert({ sort, expr, instr, type }: Typed, to: Sort): Expr | undefined {
  if (sort === to) return expr;
  switch (`${sort} ${to}`) {
    case "operand int":
      return op("valueOf", expr);
    case "operand bool":
      return op("isNe", op("valueOf", expr), 0);
    case "operand type":
      return type ?? op("typeOf", expr);
    case "operand instr":
      return instr ?? op("defOf", expr);
    case "operand text":
      return op("keyOf", expr);
    case "instr operand":
      return op("operandOf", expr, 0);
    case "instr type":
      return op("typeOf", op("operandOf", expr, 0));
    case "int bool":
      return expr.kind === "int" ? (expr.value === 0 ? NEVER : ALWAYS) : op("isNe", expr, 0);
    case "bool int":
      return op("ifElse", expr, 1, 0);
    case "text bool":
      return op("isText", expr, "true");
    default:
      return undefined;
  }
}
