/** The subtargets and the types for which a description is tried. */
import { flagBits, MachineModule, MirError } from "../../../../runtime/mir/index.js";
import type { LLT, Subtarget, SubtargetOptions, Target, TargetTables } from "../../../../runtime/mir/index.js";
import { subtargetChooser } from "../../../../runtime/pipeline/function-settings.js";
import { expressionsIn, featuresIn, literalOf } from "../implication.js";
import { withChanges, type Change } from "./variations.js";

// prettier-ignore
const STATED_TYPES = [
  "s1", "s7", "s8", "s16", "s24", "s32", "s48", "s64", "s96", "s128",
  "<4 x s1>", "<2 x s8>", "<2 x s16>", "<3 x s16>", "<2 x s32>", "<3 x s32>", "<4 x s32>", "<2 x s64>",
];

/** All that a probe is compiled under. */
export interface Setting {
  readonly subtarget: Subtarget;
  readonly module: MachineModule;
  /** Of the instruction that is tried. */
  readonly flags: number;
  readonly options: SubtargetOptions;
  /** The options of `tdsel run` that give it. */
  readonly commandLine: string;
  /** Those, and what only the function shows. */
  readonly title: string;
  /** The command lines of the other processors that no rule tells from it. */
  readonly alike: string[];
}

export function spell(options: SubtargetOptions): string {
  const named = {
    mtriple: options.triple,
    mcpu: options.cpu,
    mattr: options.features,
    "relocation-model": options.positionIndependent && "pic",
    "code-model": options.codeModel,
    "target-abi": options.abi,
    ...options.targetOptions,
  };
  const words = Object.entries(named).flatMap(([name, value]) => (value ? `-${name}=${value}` : []));
  return [...words, ...(options.optLevel === 0 ? ["-O0"] : [])].join(" ");
}

/** Undefined if the description refuses it. */
function settingFor(target: Target, plain: SubtargetOptions, changes: readonly Change[] = []): Setting | undefined {
  const options = withChanges(plain, changes);
  const [flags, attributes, linkages] = (["flag", "attribute", "linkage"] as const).map((kind) =>
    changes.flatMap((change) => change[kind] ?? []),
  );
  const spelt = attributes.map((name) => (/^[a-z_]+$/.test(name) ? name : JSON.stringify(name)));
  const ir = [
    ...linkages.map((linkage) => `@g = ${linkage} global i8`),
    `define void @f() ${spelt.join(" ")} {`,
    "  unreachable",
    "}",
  ];
  const module = new MachineModule(attributes.length + linkages.length > 0 ? `  ${ir.join("\n  ")}\n` : "");
  const remarks = [
    ...flags.map((flag) => `the flag ${flag}`),
    ...attributes.map((attribute) => `the attribute ${attribute}`),
    ...linkages.map((linkage) => `an ${linkage} global`),
  ];
  const commandLine = spell(options);
  const title = [commandLine, ...remarks].filter(Boolean).join(", ");
  try {
    const subtarget = subtargetChooser(module, target, options)("f");
    return { subtarget, module, flags: flagBits(...flags), options, commandLine, title, alike: [] };
  } catch (error) {
    if (error instanceof MirError) return undefined;
    throw error;
  }
}

export function varied({ subtarget, options }: Setting, changes: readonly Change[]): Setting | undefined {
  return settingFor(subtarget.target, options, changes);
}

/** Each processor of each architecture; and the default one with each feature that none has, and without each that all have. */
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
    const setting = settingFor(target, options);
    if (!setting) return;
    const { subtarget, commandLine } = setting;
    const key = [subtarget.pointerType().bits, ...tested.filter((name) => subtarget.has(name))].join();
    if (!settings.get(key)?.alike.push(commandLine)) settings.set(key, setting);
  };
  for (const { name: triple, processor } of architectures) {
    for (const cpu of new Set([processor, ...processors.map(({ name }) => name)]))
      if (cpu || processors.length === 0) add({ triple, cpu });
  }
  const subtargets = [...settings.values()].map(({ subtarget }) => subtarget);
  for (const name of tested) {
    const [{ name: triple, features: fixed }] = architectures;
    if (!subtargets.some((subtarget) => subtarget.has(name))) add({ triple, features: `+${name}` });
    if (subtargets.every((subtarget) => subtarget.has(name)) && !fixed.includes(name))
      add({ triple, features: `-${name}` });
  }
  return [...settings.values()];
}

/** The literals with which the rules compare any of these operators' results, or by default anything. */
export function literalsBeside(tree: unknown, operators?: readonly string[]): bigint[] {
  const comparisons = ["isEq", "isNe", "isLt", "isLe", "isGt", "isGe", "isOneOf", "inRange"] as const;
  const found = comparisons
    .flatMap((name) => expressionsIn(tree, name))
    .filter(({ args }) => args.some(({ kind }) => operators?.includes(kind) ?? true))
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
