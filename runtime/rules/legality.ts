/** Legality rules. `step` and `when` can say any; the others are short for what the classes of their names come to. */
import { allOf, ALWAYS } from "../engine/index.js";
import type { RuleSource } from "../mir/index.js";
import type { ActionName, LegalityRow, LegalizerTables, RuleSetRow } from "../passes/legalize/tables.js";
import { operators, type Given, type Sorted } from "./expressions.js";

export type LegalityRule = Omit<LegalityRow, "source">;

export interface RuleSetDefinition {
  readonly opcodes: readonly string[];
  readonly rules: () => readonly LegalityRule[];
}

export type LegalizerDefinition = Omit<LegalizerTables, "ruleSets"> & {
  readonly ruleSets: readonly RuleSetDefinition[];
};

const { addressSpaceOf, all_of, bitsOf, elementOf, isGt, isLt, isScalarType, isType, isVectorType } = operators;
const { scalarOf, typeAt, withBits } = operators;

export function ruleSet<Opcode extends string>(opcodes: Opcode[], rules: () => LegalityRule[]): RuleSetDefinition {
  return { opcodes, rules };
}

/** The many sets that were derived from a large description's patterns, as JSON. */
export function derivedRuleSets(sets: string): RuleSetDefinition[] {
  return (JSON.parse(sets) as RuleSetRow[]).map(({ opcodes, rules }) => ({ opcodes, rules: () => rules }));
}

/** `sources` is JSON, with a list for each set. An opcode's rules are built when it is first met. */
export function legalizerTables(definition: LegalizerDefinition, sources: string): LegalizerTables {
  const placed = JSON.parse(sources) as RuleSource[][];
  const ruleSets = definition.ruleSets.map(({ opcodes, rules }, set) => {
    let rows: LegalityRow[] | undefined;
    return {
      opcodes,
      get rules(): LegalityRow[] {
        return (rows ??= rules().map((rule, index) => ({ source: placed[set][index], ...rule })));
      },
    };
  });
  return { ...definition, ruleSets };
}

export function step(action: ActionName, typeIndex?: number, type?: Sorted<"type">): LegalityRule {
  return type ? { when: ALWAYS, action, typeIndex, type } : { when: ALWAYS, action };
}

export function custom(hook: string): LegalityRule {
  return { ...step("custom"), hook };
}

export function when(condition: Sorted<"bool">, rule: LegalityRule): LegalityRule {
  return { ...rule, when: allOf([condition, rule.when]) };
}

/** The lists are of what type 0, and then type 1, may be. */
function forTypes(action: ActionName): (...lists: Sorted<"type">[][]) => LegalityRule {
  return (...lists) => when(all_of(...lists.map((types, index) => isType(typeAt(index), ...types))), step(action));
}

export const legalFor = forTypes("legal");
export const lowerFor = forTypes("lower");
export const libcallFor = forTypes("libcall");

export function widenTo(index: number, width: Given<"int">): LegalityRule {
  const type = typeAt(index);
  return when(
    all_of(isLt(addressSpaceOf(type), 0), isLt(bitsOf(type), width)),
    step("widen", index, withBits(type, width)),
  );
}

export function narrowTo(index: number, width: Given<"int">): LegalityRule {
  const type = typeAt(index);
  return when(all_of(isScalarType(type), isGt(bitsOf(type), width)), step("narrow", index, scalarOf(width)));
}

export function minScalar(index: number, type: Sorted<"type">): LegalityRule {
  return when(isScalarType(typeAt(index)), widenTo(index, bitsOf(type)));
}

export function maxScalar(index: number, type: Sorted<"type">): LegalityRule {
  return narrowTo(index, bitsOf(type));
}

export function scalarize(index: number): LegalityRule {
  return when(isVectorType(typeAt(index)), step("fewer", index, elementOf(typeAt(index))));
}
