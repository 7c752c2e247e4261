/** What a rule's text says about the instances that may tell it from a right one. */
import { subexpressions, type Expr, type RuleRow, type RuleTable } from "../../../../runtime/engine/index.js";
import { remembered } from "../../../../runtime/mir/index.js";
import { literalOf } from "../../check/implication.js";
import { literalsBeside } from "../../check/probing/settings.js";
import { expressionsOf } from "../instances/conditions.js";
import type { Interests } from "../situation/situation.js";

const WIDEST = 256n;
const MOST_WIDTHS = 12;

/** A number may be a width, or a mask or a bound that just fits one. */
function widthsSuggestedBy(literal: bigint): bigint[] {
  const magnitude = literal < 0n ? -literal : literal;
  return magnitude > 3n ? [magnitude, BigInt(magnitude.toString(2).length)].filter((bits) => bits <= WIDEST) : [];
}

export const interestsIn = remembered((table: RuleTable) =>
  remembered((rule: RuleRow): Interests => {
    const [expressions, checks] = [expressionsOf(table, rule), rule.checks.map((index) => table.checks[index])];
    const parts = expressions.flatMap((expr) => subexpressions(expr));
    const asks = (...kinds: Expr["kind"][]): boolean => parts.some(({ kind }) => kinds.includes(kind));
    const types = parts.flatMap((part) => (part.kind === "type" ? part.value : []));
    const literals = [
      ...parts.flatMap((part) => literalOf(part) ?? []),
      ...checks.flatMap((check) => (check.kind === "value" ? check.keys.map(BigInt) : [])),
    ];
    const named = types.flatMap((type) => /s(\d+)/.exec(type)?.[1] ?? []).map(BigInt);
    const widths = new Set([
      ...literalsBeside(expressions, ["bitsOf", "sizeOf"]),
      ...literals.flatMap(widthsSuggestedBy),
      ...named,
    ]);
    const counts = (operators: string[], most: bigint): number[] =>
      literalsBeside(expressions, operators).flatMap((count) => (count >= 0n && count <= most ? Number(count) : []));
    return {
      pointers: asks("isPointerType", "addressSpaceOf") || types.some((type) => /p\d/.test(type)),
      banks: asks("bankOf"),
      opcodes: asks("opcodeOf"),
      ordering: asks("orderingOf"),
      makesAddress: !checks.some(({ kind }) => kind === "complex"),
      widths: [...widths].flatMap((bits) => (bits > 0n && bits <= WIDEST ? Number(bits) : [])).slice(0, MOST_WIDTHS),
      lanes: counts(["lanesOf"], 64n),
      spaces: counts(["addressSpaceOf", "memorySpaceOf"], 0xffffffn),
    };
  }),
);
