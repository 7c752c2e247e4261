/** What the calls of a subtarget's methods mean, in features: as the description states, or else as its records imply. */
import { printValue, type DagValue, type TdRecord, type Value } from "../../dsl/index.js";
import { allOf, op, type Expr } from "../../runtime/engine/index.js";
import { groupBy } from "../../runtime/mir/index.js";
import type { Description } from "../model/index.js";
import { importExpr } from "../rules/expr/import-expr.js";
import { bool, type CppNames } from "./cpp-expression.js";

const SUBTARGET = /\b(?:Subtarget|STI|ST|HST)\s*(?:->|\.)\s*/g;
/** A feature that is an alternative in no more predicates than this is a real one. */
const MOST_ALTERNATIVES = 8;
const RELATIONS: Record<string, string> = {
  "==": "is",
  "!=": "isNot",
  ">=": "atLeast",
  "<=": "atMost",
  ">": "above",
  "<": "below",
};

const FOR_SIZE = op("any_of", op("hasAttribute", "optsize"), op("hasAttribute", "minsize"));
/** What LLVM itself provides to every back end. */
const COMMON_CALLS: readonly (readonly [RegExp, Expr])[] = [
  [/^TM\.isPositionIndependent\(\)$/, op("isPositionIndependent")],
  [/^(Subtarget->|MF->getDataLayout\(\)\.)isLittleEndian\(\)$/, op("not", op("isBigEndian"))],
  [/^(Subtarget->|MF->getDataLayout\(\)\.)isBigEndian\(\)$/, op("isBigEndian")],
  [/^(shouldOptForSize\(\)|MF->getFunction\(\)\.hasOptSize\(\))$/, FOR_SIZE],
  [/^MF->getFunction\(\)\.hasMinSize\(\)$/, op("hasAttribute", "minsize")],
];

/** Spells each call `Subtarget->name()`. One that is compared with an enumerator counts as a call of its own. */
export function withPlainCalls(code: string): string {
  return code
    .replaceAll(SUBTARGET, "Subtarget->")
    .replaceAll(/\b(shouldOptForSize|hasOneUse)\((?:MF|N)\)/g, "$1()")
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

/** A feature that most predicates accept in place of their own only switches the assembler's checks off. */
function wildcardsIn(conditions: readonly DagValue[]): Set<Value> {
  const alternatives = conditions.flatMap(({ operator, args }) => (printValue(operator) === "any_of" ? args : []));
  const groups = [...groupBy(alternatives, (value) => printValue(value)).values()];
  return new Set(groups.filter(({ length }) => length > Math.max(MOST_ALTERNATIVES, conditions.length / 2)).flat());
}

function testOf(value: Value, wildcards: ReadonlySet<Value>): Expr | undefined {
  if (value.kind === "def")
    return value.record.isA("SubtargetFeature") ? op("hasFeature", value.record.string("Name")) : undefined;
  if (value.kind !== "dag") return undefined;
  const args = value.args.filter((arg) => !wildcards.has(arg));
  const parts = args.flatMap((arg) => testOf(arg, wildcards) ?? []);
  const name = printValue(value.operator);
  if (parts.length === 0 || parts.length < args.length) return undefined;
  if (name === "not") return op("not", parts[0]);
  return name === "all_of" || parts.length === 1 ? allOf(parts) : op("any_of", ...parts);
}

/**
 * A predicate that is one call, and also an `AssemblerPredicate`, says what that call means. The assembler may allow
 * more than code may use, so a call that asks for anything but a possession is not taken to mean "any of" some features.
 */
function byAssembler(predicates: readonly TdRecord[]): [string, Expr][] {
  const stated = predicates.filter((it) => it.isSet("AssemblerCondDag"));
  const wildcards = wildcardsIn(stated.map((it) => it.dag("AssemblerCondDag")));
  return agreed(
    stated.flatMap((predicate): [string, Expr][] => {
      const call = callIn(predicate.string("CondString"));
      const test = call && testOf(predicate.dag("AssemblerCondDag"), wildcards);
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
    const call = callIn(path);
    const own = call && description.state(meaningsOfCalls).get(call.name.toLowerCase());
    const test = own ?? COMMON_CALLS.find(([calls]) => calls.test(path))?.[1];
    return test && bool(test);
  };
}
