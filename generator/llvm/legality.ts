/** Legality for a description that states none: what its patterns select is legal, and the rest is brought to that. */
import { allOf, conjunctsOf, op, typeExpr, type Expr } from "../../runtime/engine/index.js";
import { groupBy, type RuleSource } from "../../runtime/mir/index.js";
import type { LegalityRow, RuleSetRow } from "../../runtime/passes/legalize/tables.js";
import { derivedSource } from "./derived-source.js";
import type { Matched } from "./matched.js";

/** These need no pattern, only a class for their type. */
const NEED_NO_PATTERN = ["G_PHI", "G_IMPLICIT_DEF", "G_FREEZE", "G_CONSTANT"];

export function deriveLegality(
  matched: readonly Matched[],
  classTypes: readonly string[],
  origin: RuleSource,
): RuleSetRow[] {
  const builtIn = NEED_NO_PATTERN.filter((opcode) => !matched.some((other) => other.opcode === opcode)).map(
    (opcode): Matched => ({ opcode, isRoot: true, types: [classTypes], banks: [], features: [], predicates: [] }),
  );
  const generic = [...matched, ...builtIn].filter(({ opcode }) => opcode.startsWith("G_"));
  return [...groupBy(generic, ({ opcode }) => opcode)].map(([opcode, uses]) => {
    const row = (text: string, rule: Omit<LegalityRow, "source">): LegalityRow => ({
      source: derivedSource(origin, text),
      ...rule,
    });
    const legal = (list: readonly Matched[]): LegalityRow[] =>
      [...groupBy(list, ({ predicates }) => predicates.join(" and "))].map(([names, own]) => {
        const when = anyOfUses(own);
        return row(`${opcode} is legal${names && ` with ${names}`}`, { action: "legal", when });
      });
    const indices = Array.from({ length: Math.max(...uses.map(({ types }) => types.length)) }, (_, index) => index);
    const rules = [
      ...legal(uses.filter(({ isRoot }) => isRoot)),
      ...indices
        .flatMap((index) => resizings(uses, index))
        .map((rule) => row(`${rule.action} type ${rule.typeIndex}`, rule)),
      // What is matched only inside a larger pattern may have no pattern of its own.
      row(`lower ${opcode}`, {
        action: "lower",
        when: op("isScalarType", indices.length > 0 ? op("typeAt", 0) : typeExpr("s1")),
      }),
      ...legal(uses.filter(({ isRoot }) => !isRoot)),
    ];
    return { opcodes: [opcode], rules };
  });
}

function isType(index: number, shapes: readonly string[]): Expr {
  return op("isType", op("typeAt", index), ...shapes.map((shape) => typeExpr(shape)));
}

/** Without repeats, and plainly true if one of them is. */
function anyOf(conditions: readonly Expr[]): Expr {
  if (conditions.some((condition) => conjunctsOf(condition).length === 0)) return allOf([]);
  const distinct = [...new Map(conditions.map((condition) => [JSON.stringify(condition), condition])).values()];
  return distinct.length === 1 ? distinct[0] : op("any_of", ...distinct);
}

/** Uses that differ only in their first type share one test. */
function anyOfUses(uses: readonly Matched[]): Expr {
  const groups = groupBy(uses, ({ types, features }) => JSON.stringify([!types[0], types.slice(1), features]));
  return anyOf(
    [...groups.values()].map((own) => {
      const [{ types, features }] = own;
      const first = types[0] && [...new Set(own.flatMap((use) => use.types[0] ?? []))];
      return allOf([
        ...features,
        ...[first, ...types.slice(1)].flatMap((shapes, i) => (shapes ? isType(i, shapes) : [])),
      ]);
    }),
  );
}

/** To the next wider scalar that one of the subtarget's patterns takes, or else into parts of the widest. */
function resizings(all: readonly Matched[], typeIndex: number): Omit<LegalityRow, "source">[] {
  // A type that is left open inside a larger pattern does not make the opcode legal for every type.
  const uses = all.filter(({ isRoot, types }) => isRoot || types[typeIndex]);
  if (uses.some(({ types }) => !types[typeIndex])) return [];
  const type: Expr = op("typeAt", typeIndex);
  const scalars = uses.flatMap(({ types }) => (types[typeIndex] ?? []).filter((shape) => /^s\d+$/.test(shape)));
  const widths = [...new Set(scalars.map((shape) => Number(shape.slice(1))))].sort((a, b) => a - b);
  // A width may exist only in some modes.
  const exists = widths.map((width): Expr => {
    const takers = uses.filter(({ types }) => types[typeIndex]?.includes(`s${width}`));
    return anyOf(takers.map(({ features }) => allOf(features)));
  });
  const bits: Expr = op("bitsOf", type);
  const step = (action: "widen" | "narrow", i: number, tests: readonly Expr[]): Omit<LegalityRow, "source"> => ({
    action,
    typeIndex,
    type: typeExpr(`s${widths[i]}`),
    when: allOf([exists[i], op("isScalarType", type), ...tests]),
  });
  const outgrows = (width: number, i: number): Expr => op("any_of", op("not", exists[i]), op("isGt", bits, width));
  return [
    ...widths.map((width, i) => step("widen", i, [op("isLt", bits, width), ...widths.slice(0, i).map(outgrows)])),
    ...widths.map((width, i) =>
      step("narrow", i, [op("isGt", bits, width), ...exists.slice(i + 1).map((wider) => op("not", wider))]),
    ),
  ];
}
