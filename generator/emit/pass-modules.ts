/** The modules of legality rules and bank mappings. They are given to prettier without any layout. */
import { isDeepStrictEqual } from "node:util";
import { allOf, conjunctsOf, intExpr, type Expr } from "../../runtime/engine/index.js";
import type { RuleSource } from "../../runtime/mir/index.js";
import type { BankTables, MappingRow } from "../../runtime/passes/banks/tables.js";
import type { LegalityRow, LegalizerTables, RuleSetRow } from "../../runtime/passes/legalize/tables.js";
import * as words from "../../runtime/rules/legality.js";
import { isDerived } from "../llvm/derived-source.js";
import { arrayCode, callCode, flat, objectCode, type Code } from "./code.js";
import { sourceLines, stringLiteral } from "./literal.js";
import { NAMES } from "./names.js";
import { withPrelude } from "./prelude.js";
import type { TopicWriter } from "./topic-writer.js";

type Argument = number | Expr | Expr[];
type Shorthand = readonly [name: keyof typeof words, ...args: Argument[]];

/** Puts a value into the packed module, and gives the expression that reads it as JSON. */
type Packer = (value: unknown) => string;

/** Nobody reads more derived rules than this, and prettier takes seconds for those of a large back end. */
const MOST_DERIVED = 300;

/** The items, with a spread of what `pack` gives in place of the derived ones if they are many. Those stand together. */
function withDerivedPacked<Item extends object>(
  items: readonly (Item | string)[],
  sourcesOf: (item: Item) => readonly RuleSource[],
  pack: (derived: Item[]) => string,
): readonly (Item | string)[] {
  const derived = items.filter((item): item is Item => typeof item !== "string" && sourcesOf(item).some(isDerived));
  if (derived.flatMap(sourcesOf).length <= MOST_DERIVED) return items;
  return items.toSpliced(items.indexOf(derived[0]), derived.length, `...${pack(derived)}`);
}

function under(source: RuleSource, code: Code): string {
  return `\n// ${sourceLines(source).join("\n// ")}\n${flat(code)}`;
}

/** The calls that might give a rule, the shortest first. */
function shorthandsFor({ action, when, typeIndex, type }: LegalityRow): Shorthand[] {
  if (typeIndex === undefined) {
    const lists = conjunctsOf(when).flatMap((test) => (test.kind === "isType" ? [test.args.slice(1)] : []));
    const name = (["legalFor", "lowerFor", "libcallFor"] as const).find((known) => known === `${action}For`);
    return name && lists.length > 0
      ? [
          [name, ...lists.slice(-2)],
          [name, ...lists.slice(-1)],
        ]
      : [];
  }
  const width = type && "args" in type ? type.args.at(-1) : undefined;
  if (!width) return [];
  const clamps: Shorthand[] =
    width.kind === "bitsOf"
      ? [
          ["minScalar", typeIndex, width.args[0]],
          ["maxScalar", typeIndex, width.args[0]],
        ]
      : [];
  return [["scalarize", typeIndex], ...clamps, ["widenTo", typeIndex, width], ["narrowTo", typeIndex, width]];
}

/** A call for the rule, and the conditions that it leaves for `when` to say. */
function callFor(writer: TopicWriter, row: LegalityRow): [call: Code, conditions: Expr[]] {
  const conditions = conjunctsOf(row.when);
  const argument = (arg: Argument): Code =>
    typeof arg === "number" ? String(arg) : Array.isArray(arg) ? arrayCode(arg.map(argument)) : writer.expr(arg);
  for (const [name, ...args] of shorthandsFor(row)) {
    const short = (words[name] as (...args: Argument[]) => words.LegalityRule)(...args);
    const left = conditions.slice(0, -conjunctsOf(short.when).length);
    if (isDeepStrictEqual({ source: row.source, ...words.when(allOf(left), short) }, row))
      return [writer.call(name, ...args.map(argument)), left];
  }
  if (row.hook !== undefined) return [writer.call("custom", stringLiteral(row.hook)), conditions];
  const change = row.type ? [String(row.typeIndex), writer.expr(row.type)] : [];
  return [writer.call("step", stringLiteral(row.action), ...change), conditions];
}

function ruleSetCode(writer: TopicWriter, { opcodes, rules }: RuleSetRow): string {
  const items = rules.map((row) => {
    const [call, conditions] = callFor(writer, row);
    return under(row.source, conditions.length > 0 ? writer.call("when", writer.expr(allOf(conditions)), call) : call);
  });
  return `\n\n${writer.use("legalize", NAMES)}(${flat(arrayCode(writer.opcodes(opcodes)))}, () => ${flat(arrayCode(items))})`;
}

export function writeLegalizer(
  writer: TopicWriter,
  legalizer: LegalizerTables,
  pack: Packer,
  prelude?: LegalizerTables,
): void {
  const ruleSets = withDerivedPacked(
    withPrelude(writer, "legalizer.ruleSets", legalizer.ruleSets, prelude?.ruleSets ?? []),
    ({ rules }) => rules.map(({ source }) => source),
    (sets) => flat(writer.call("derivedRuleSets", pack(sets))),
  ).map((item) => (typeof item === "string" ? item : ruleSetCode(writer, item)));
  const lists = Object.entries<readonly object[]>({ ...legalizer }).map(([name, rows]): [string, Code] => {
    if (name === "ruleSets") return [name, arrayCode(ruleSets)];
    const items = withPrelude(writer, `legalizer.${name}`, rows, prelude?.[name as keyof LegalizerTables] ?? []);
    return [name, arrayCode(items.map((item) => (typeof item === "string" ? item : writer.data(item))))];
  });
  writer.constant("legalizer", writer.useType("LegalizerDefinition"), flat(objectCode(lists)));
}

function mappingCode(writer: TopicWriter, { source, opcodes, types, placements, when, cost }: MappingRow): string {
  const lists = [
    writer.opcodes(opcodes),
    types.map((text) => writer.type(text)),
    placements.map((place) => writer.data(place?.[1] === 1 ? place[0] : place)),
  ];
  const options = objectCode([
    ["when", conjunctsOf(when).length > 0 ? writer.expr(when) : undefined],
    ["cost", isDeepStrictEqual(cost, intExpr(1)) ? undefined : writer.expr(cost)],
  ]);
  return under(
    source,
    callCode(writer.use("mapping", NAMES), [...lists.map(arrayCode), ...(options === "{}" ? [] : [options])]),
  );
}

export function writeBanks(writer: TopicWriter, banks: BankTables, pack: Packer): void {
  const items = withDerivedPacked(
    banks.mappings,
    ({ source }) => [source],
    (rows) => flat(writer.call("derivedMappings", pack(rows))),
  );
  const mappings = arrayCode(items.map((item) => (typeof item === "string" ? item : mappingCode(writer, item))));
  writer.constant(
    "banks",
    writer.useType("BanksDefinition"),
    flat(writer.fields(banks, new Map([["mappings", mappings]]))),
  );
}
