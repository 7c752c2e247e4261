/** Flattens each `Legalize` into primitive rules, each placed at the line where the description names it. */
import { errorAt } from "../../../dsl/diagnostics/diagnostic.js";
import type { Span, TdRecord } from "../../../dsl/index.js";
import { allOf, subexpressions, typeIndexOf, type Expr } from "../../../runtime/engine/index.js";
import { remembered } from "../../../runtime/mir/index.js";
import { ACTION_NAMES, type LegalityRow, type RuleSetRow } from "../../../runtime/passes/legalize/tables.js";
import { selfReference, type Description, type Signature } from "../../model/index.js";
import { importConditions, importExpr } from "../../rules/expr/import-expr.js";

const CHANGES_TYPE = ["widen", "narrow", "fewer", "more", "bitcast"];

export function importRuleSets(description: Description): RuleSetRow[] {
  const sets = description.importEach("Legalize", (record) => {
    const isFallback = record.bit("IsFallback");
    const opcodes = description.opcodesListedBy(record);
    if (opcodes.length === 0 && !isFallback) throw errorAt("bad-legality", "these rules name no opcode");
    const rules = placedRules(record, record.span, true).flatMap(([rule, span]) => {
      const rows = description.attempt({ span }, () => {
        const flat = flatten(description, rule, span, []);
        for (const row of flat) checkTypeIndices(description, record.defs("Opcodes"), row);
        return flat;
      });
      return rows ?? [];
    });
    const isShared = description.source(record.span, "").file.startsWith("tdsel/");
    return { rank: Number(isFallback) + Number(isFallback && isShared), row: { opcodes, rules } };
  });
  return sets.sort((a, b) => a.rank - b.rank).map(({ row }) => row);
}

/** A group that is a class's doing is placed where the class is used. */
function placedRules(owner: TdRecord, outer: Span, isTop: boolean): [TdRecord, Span][] {
  const list = owner.value("Rules");
  const isWrittenOut = isTop || owner.superclasses.at(-1) === "LegalityGroup";
  const spans = isWrittenOut && list?.kind === "list" ? list.spans : undefined;
  return owner.defs("Rules").map((rule, i) => [rule, spans?.[i] ?? outer]);
}

function flatten(description: Description, rule: TdRecord, span: Span, outer: readonly Expr[]): LegalityRow[] {
  const conditions = [...outer, importExpr(description, rule.dag("Condition"), "bool")];
  if (rule.isA("LegalityGroup")) {
    if (rule.defs("Rules").includes(rule)) throw selfReference(rule);
    conditions.unshift(importConditions(description, rule.defs("Predicates")));
    return placedRules(rule, span, false).flatMap(([inner, at]) => flatten(description, inner, at, conditions));
  }
  const action = ACTION_NAMES.find((name) => name === rule.string("Action"));
  if (!action) throw errorAt("bad-legality", `the action must be one of ${ACTION_NAMES.join(", ")}`);
  const row = {
    source: description.source(span, span.file.text.slice(span.start, span.end)),
    when: allOf(conditions),
    action,
  };
  if (action === "custom")
    return [{ ...row, hook: description.declareHook(rule.string("HookName"), "CustomHook", span) }];
  if (!CHANGES_TYPE.includes(action)) return [row];
  if (rule.int("TypeIndex") < 0) throw errorAt("bad-legality", `'${action}' needs the index of a type`);
  return [{ ...row, typeIndex: rule.int("TypeIndex"), type: importExpr(description, rule.dag("NewType"), "type") }];
}

function typeIndicesIn(expr: Expr | undefined): number[] {
  return expr ? subexpressions(expr).flatMap((part) => typeIndexOf(part) ?? []) : [];
}

const typeCountOf = remembered(
  ({ defs, uses }: Signature) => Math.max(-1, ...[...defs, ...uses].map(({ typeIndex }) => typeIndex)) + 1,
);

/** A step on a type that an opcode lacks is passed over, so that one list can serve several opcodes. */
function checkTypeIndices(description: Description, opcodes: readonly TdRecord[], row: LegalityRow): void {
  const { typeIndex = -1, when, type } = row;
  const read = [...typeIndicesIn(when), ...typeIndicesIn(type)];
  for (const opcode of opcodes) {
    const count = typeCountOf(description.signature(opcode));
    const missing = read.find((index) => index < 0 || index >= count);
    if (typeIndex < count && missing !== undefined) {
      throw errorAt("bad-legality", `this rule looks at type ${missing}, which ${opcode.name} does not have`);
    }
  }
}
