/** What rules read besides features and types, and the ways in which it can differ from its default. */
import { isDeepStrictEqual } from "node:util";
import { op, type Expr, type Operation } from "../../../../runtime/engine/index.js";
import { groupBy, type SubtargetOptions, type TargetTables } from "../../../../runtime/mir/index.js";
import { expressionsIn } from "../implication.js";

/** One departure from the defaults. */
export interface Change {
  /** The changes of one subject exclude each other. */
  readonly subject: string;
  readonly options?: SubtargetOptions;
  /** Of the instruction that is tried. */
  readonly flag?: string;
  /** Of its function. */
  readonly attribute?: string;
  /** How the IR declares the global that it names. */
  readonly linkage?: string;
}

export interface Variation {
  readonly changes: readonly Change[];
  /** The opcodes and intrinsics whose rules read all that is changed. */
  readonly readers: Set<string>;
}

/** For one opcode. Those with the fewest changes come first. */
const MAX_VARIATIONS = 64;

const CODE_MODELS = ["tiny", "kernel", "medium", "large"];
const THREAD_LOCAL = ["", "(localdynamic)", "(initialexec)", "(localexec)"].map(
  (model) => `external thread_local${model}`,
);
const LINKAGES = {
  isLocalSymbol: ["external"],
  isWeakSymbol: ["extern_weak"],
  isThreadLocalSymbol: THREAD_LOCAL.slice(0, 1),
  threadLocalModelOf: THREAD_LOCAL,
};

export function changesReadBy(rules: unknown, { machine }: TargetTables): Change[] {
  const textsIn = (args: readonly Expr[]): string[] => args.flatMap((arg) => (arg.kind === "text" ? arg.value : []));
  const reads = (kind: Operation["kind"]): boolean => expressionsIn(rules, kind).length > 0;
  const namesIn = (kind: Operation["kind"]): string[] =>
    expressionsIn(rules, kind).flatMap(({ args }) => textsIn(args));
  const textsBeside = (subject: Expr): string[] =>
    expressionsIn(rules, "isText").flatMap(({ args }) => (isDeepStrictEqual(args[0], subject) ? textsIn(args) : []));
  const setting = (subject: Operation["kind"], values: SubtargetOptions[]): Change[] =>
    reads(subject) ? values.map((options) => ({ subject, options })) : [];
  const targetOptions = machine.options.filter(({ name }) => namesIn("optionValue").includes(name));
  return [
    ...setting("isOptimizing", [{ optLevel: 0 }]),
    ...setting("isPositionIndependent", [{ positionIndependent: true }]),
    ...setting(
      "codeModel",
      CODE_MODELS.map((codeModel) => ({ codeModel })),
    ),
    ...setting(
      "targetAbi",
      textsBeside(op("targetAbi")).flatMap((abi) => (abi ? { abi } : [])),
    ),
    ...targetOptions.flatMap(({ name, initial }) =>
      [...(["true", "false"].includes(initial) ? ["true", "false"] : []), ...textsBeside(op("optionValue", name))]
        .filter((value) => value !== initial)
        .map((value) => ({ subject: `-${name}`, options: { targetOptions: { [name]: value } } })),
    ),
    ...namesIn("hasFlag").map((flag) => ({ subject: flag, flag })),
    ...namesIn("hasAttribute").map((attribute) => ({ subject: `#${attribute}`, attribute })),
    ...Object.entries(LINKAGES).flatMap(([operator, linkages]) =>
      reads(operator as Operation["kind"]) ? linkages.map((linkage) => ({ subject: "@g", linkage })) : [],
    ),
  ];
}

export function withChanges(plain: SubtargetOptions, changes: readonly Change[]): SubtargetOptions {
  return changes.reduce(
    (all, { options: more }) => ({ ...all, ...more, targetOptions: { ...all.targetOptions, ...more?.targetOptions } }),
    plain,
  );
}

/** Each rule, with the opcodes that it serves; none stands for all. */
function rulesOf({ legalizer, banks, rules, machine }: TargetTables): (readonly [readonly string[], unknown])[] {
  const rowsOf = (name: string): (readonly [readonly string[], unknown])[] =>
    rules[name].rules.map((rule) => {
      const checks = rule.checks.map((index) => rules[name].checks[index]);
      const forms = checks.flatMap((check) => (check.kind === "forms" ? rules[`forms:${check.name}`].checks : []));
      const tunings = expressionsIn(checks, "tuning").length > 0 ? legalizer.tunings : [];
      const intrinsics = checks.flatMap((check) => (check.kind === "key" ? check.keys : []));
      return [
        [...rule.roots, ...intrinsics.filter((key) => key.startsWith("llvm."))],
        [checks, forms, tunings],
      ];
    });
  return [
    [[], machine.banks],
    ...[...legalizer.ruleSets, ...banks.mappings].map((row) => [row.opcodes, row] as const),
    ...legalizer.routines.map(({ opcode, when }) => [[opcode], when] as const),
    ...Object.keys(rules).flatMap((name) => (name.startsWith("forms:") ? [] : rowsOf(name))),
  ];
}

export function combinationsOf(changes: readonly Change[]): Change[][] {
  const distinct = new Map(changes.map((change) => [JSON.stringify(change), change]));
  const sorted = [...distinct.keys()].sort().flatMap((key) => distinct.get(key) ?? []);
  let combinations: Change[][] = [[]];
  for (const choices of groupBy(sorted, ({ subject }) => subject).values()) {
    const extended = combinations.flatMap((others) => choices.map((change) => [...others, change]));
    combinations = [...combinations, ...extended].sort((a, b) => a.length - b.length).slice(0, 1 + MAX_VARIATIONS);
  }
  return combinations.slice(1);
}

/** For each of `names`, which are opcodes and intrinsics, the combinations of what its rules read. */
export function variationsOf(tables: TargetTables, names: Iterable<string>): Variation[] {
  const readings = rulesOf(tables)
    .map(([opcodes, rule]) => ({ opcodes, changes: changesReadBy(rule, tables) }))
    .filter(({ changes }) => changes.length > 0);
  const variations = new Map<string, Variation>();
  for (const name of names) {
    const own = readings.filter(({ opcodes }) => opcodes.length === 0 || opcodes.includes(name));
    for (const changes of combinationsOf(own.flatMap((reading) => reading.changes))) {
      const key = JSON.stringify(changes);
      if (!variations.get(key)?.readers.add(name)) variations.set(key, { changes, readers: new Set([name]) });
    }
  }
  return [...variations.values()].sort((a, b) => a.changes.length - b.changes.length);
}
