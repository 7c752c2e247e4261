/** What the calls of a subtarget's methods mean, in features: as the description states, or else as its records imply. */
import type { TdRecord, Value } from "../../dsl/index.js";
import { allOf, op, type Expr } from "../../runtime/engine/index.js";
import { groupBy } from "../../runtime/mir/index.js";
import type { Description } from "../model/index.js";
import { importExpr } from "../rules/expr/import-expr.js";
import { bool, type CppNames } from "./cpp-expression.js";

const SUBTARGET = /\b(?:Subtarget|STI|ST|HST)\s*(?:->|\.)\s*/g;
const RELATIONS: Record<string, string> = {
  "==": "is",
  "!=": "isNot",
  ">=": "atLeast",
  "<=": "atMost",
  ">": "above",
  "<": "below",
};

/** Spells each call `Subtarget->name()`. One that is compared with an enumerator counts as a call of its own. */
export function withPlainCalls(code: string): string {
  return code
    .replaceAll(SUBTARGET, "Subtarget->")
    .replaceAll(
      /(Subtarget->\w+)\(\)\s*([=!<>]=|[<>])\s*(?:\w+::)+(\w+)/g,
      (_, call: string, relation: string, name: string) => `${call}_${RELATIONS[relation]}_${name}()`,
    );
}

function callIn(code: string): { name: string; isNegated: boolean } | undefined {
  const [, negation, name] = /^(!?)\s*Subtarget->(\w+)\(\)$/.exec(withPlainCalls(code.trim())) ?? [];
  return name ? { name, isNegated: negation !== "" } : undefined;
}

/** Those that all their sources agree on. */
function agreed(entries: readonly (readonly [string, Expr])[]): [string, Expr][] {
  return [...groupBy(entries, ([name]) => name.toLowerCase())].flatMap(([name, own]) =>
    new Set(own.map(([, test]) => JSON.stringify(test))).size === 1 ? [[name, own[0][1]] as [string, Expr]] : [],
  );
}

/** LLVM generates a getter for each field that a feature sets to true. */
function byFields(features: readonly TdRecord[]): [string, Expr][] {
  const switches = features.filter((feature) => feature.string("Value") === "true");
  return agreed(switches.map((feature) => [feature.string("FieldName"), op("hasFeature", feature.string("Name"))]));
}

/** A field with several levels is asked `hasLEVEL()`, and a feature implies those of the levels below. */
function byLevels(features: readonly TdRecord[]): [string, Expr][] {
  const levels = features.filter((feature) => /^(?!true$|false$)[a-z]\w*$/i.test(feature.string("Value")));
  return agreed(levels.map((feature) => [`has${feature.string("Value")}`, op("hasFeature", feature.string("Name"))]));
}

function testOf(value: Value): Expr | undefined {
  if (value.kind === "def")
    return value.record.isA("SubtargetFeature") ? op("hasFeature", value.record.string("Name")) : undefined;
  if (value.kind !== "dag" || value.operator.kind !== "def") return undefined;
  const parts = value.args.flatMap((arg) => testOf(arg) ?? []);
  const { name } = value.operator.record;
  if (parts.length === 0 || parts.length < value.args.length) return undefined;
  if (name === "not") return op("not", parts[0]);
  return name === "all_of" || parts.length === 1 ? allOf(parts) : op("any_of", ...parts);
}

/**
 * A predicate that is one call, and also an `AssemblerPredicate`, says what that call means. The assembler may allow
 * more than code may use, so a call that asks for anything but a possession is not taken to mean "any of" some features.
 */
function byAssembler(predicates: readonly TdRecord[]): [string, Expr][] {
  return agreed(
    predicates.flatMap((predicate): [string, Expr][] => {
      const call = callIn(predicate.string("CondString"));
      const test = call && predicate.isSet("AssemblerCondDag") ? testOf(predicate.dag("AssemblerCondDag")) : undefined;
      if (!call || !test || call.isNegated) return [];
      return /^has|_/.test(call.name) || !JSON.stringify(test).includes('"any_of"') ? [[call.name, test]] : [];
    }),
  );
}

function meaningsOfCalls(description: Description): Map<string, Expr> {
  const { records } = description;
  const features = records.derivedFrom("SubtargetFeature");
  const stated = description.importEach("SubtargetCall", (record): [string, Expr] => [
    (callIn(`Subtarget->${record.string("Call")}`)?.name ?? record.string("Call")).toLowerCase(),
    importExpr(description, record.dag("Test"), "bool"),
  ]);
  return new Map([
    ...byLevels(features),
    ...byAssembler(records.derivedFrom("Predicate")),
    ...byFields(features),
    ...stated,
  ]);
}

export function subtargetNames(description: Description): CppNames {
  return (path) => {
    if (path === "TM.isPositionIndependent()") return bool(op("isPositionIndependent"));
    const call = callIn(path);
    const test = call && description.state(meaningsOfCalls).get(call.name.toLowerCase());
    return test && bool(test);
  };
}
