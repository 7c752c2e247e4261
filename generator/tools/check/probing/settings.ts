/** The subtargets and the types for which a description is tried. */
import type { Subtarget, SubtargetOptions } from "../../../../runtime/mir/target/subtarget.js";
import type { TargetTables } from "../../../../runtime/mir/target/tables.js";
import type { Target } from "../../../../runtime/mir/target/target.js";
import type { LLT } from "../../../../runtime/mir/types.js";
import { expressionsIn, featuresIn, literalOf } from "../implication.js";

// prettier-ignore
const STATED_TYPES = [
  "s1", "s7", "s8", "s16", "s24", "s32", "s48", "s64", "s96", "s128",
  "<4 x s1>", "<2 x s8>", "<2 x s16>", "<3 x s16>", "<2 x s32>", "<3 x s32>", "<4 x s32>", "<2 x s64>",
];

export interface Setting {
  readonly subtarget: Subtarget;
  /** The options of `tdsel run` that give it. */
  readonly options: string;
  /** Those of the other processors that no rule tells from it. */
  readonly alike: string[];
}

function spell({ triple, cpu, features }: SubtargetOptions): string {
  const named = { mtriple: triple, mcpu: cpu, mattr: features };
  return Object.entries(named)
    .flatMap(([name, value]) => (value ? [`-${name}=${value}`] : []))
    .join(" ");
}

/** Each processor of each architecture; and for a feature that none of them has, the default processor with it. */
export function settingsOf(target: Target): Setting[] {
  const { rules, legalizer, banks, machine, operandLimits, uniformity } = target.tables;
  const conditions = [
    Object.values(rules).map(({ checks }) => checks),
    legalizer,
    banks,
    machine.banks,
    operandLimits,
    uniformity,
  ];
  const tested = [...new Set(featuresIn(conditions))];
  const { architectures, processors } = machine;
  const settings = new Map<string, Setting>();
  const add = (options: SubtargetOptions): void => {
    const subtarget = target.subtarget(options);
    const key = [subtarget.pointerType().bits, ...tested.filter((name) => subtarget.has(name))].join();
    if (!settings.get(key)?.alike.push(spell(options)))
      settings.set(key, { subtarget, options: spell(options), alike: [] });
  };
  for (const { name: triple, processor } of architectures) {
    for (const cpu of new Set([processor, ...processors.map(({ name }) => name)]))
      if (cpu || processors.length === 0) add({ triple, cpu });
  }
  const spare = tested.filter((name) => ![...settings.values()].some(({ subtarget }) => subtarget.has(name)));
  for (const name of spare) add({ triple: architectures[0].name, features: `+${name}` });
  return [...settings.values()];
}

/** The literals with which the rules compare any of these operators' results. */
export function literalsBeside(tree: unknown, operators: readonly string[]): bigint[] {
  const comparisons = ["isEq", "isNe", "isLt", "isLe", "isGt", "isGe", "isOneOf", "inRange"] as const;
  const found = comparisons
    .flatMap((name) => expressionsIn(tree, name))
    .filter(({ args }) => args.some(({ kind }) => operators.includes(kind)))
    .flatMap(({ args }) => args.flatMap((arg) => literalOf(arg) ?? []));
  return [...new Set(found)];
}

/** The stated set, what the description's legality rules and mappings name, and a pointer into each space that they do. */
export function typeTextsOf({ legalizer, banks, rules }: TargetTables): string[] {
  const named = expressionsIn([legalizer.ruleSets, banks.mappings], "type").map(({ value }) => value);
  const spaces = literalsBeside(
    [legalizer.ruleSets, banks.mappings, Object.values(rules).map(({ checks }) => checks)],
    ["addressSpaceOf", "memorySpaceOf"],
  );
  const pointers = [0n, ...spaces].filter((space) => space >= 0n).map((space) => `p${space}`);
  return [...new Set([...STATED_TYPES, ...named, ...banks.mappings.flatMap(({ types }) => types), ...pointers])];
}

/** Scalars, then pointers, then vectors, each by size. */
export function typesIn(subtarget: Subtarget, texts: readonly string[]): LLT[] {
  const rank = (type: LLT): number => (type.isVector ? 2 : type.isPointer ? 1 : 0);
  return texts
    .flatMap((text) => subtarget.findType(text) ?? [])
    .filter(({ size }) => size > 0)
    .sort((a, b) => rank(a) - rank(b) || a.addressSpace - b.addressSpace || a.bits - b.bits || a.lanes - b.lanes);
}
