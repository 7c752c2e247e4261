/** Gathers the settings that a function is compiled under, has the description judge each, and gives its subtarget. */
import { MirError, NOT_HANDED_OVER } from "../mir/index.js";
import type { MachineModule, Subtarget, SubtargetOptions, Target } from "../mir/index.js";
import { type Attributes, conventionIn } from "../mir/ir/attributes.js";
import {
  flagSetting,
  isRefusal,
  refusedSettingsOf,
  type Setting,
  type SettingKind,
  spellSetting,
  statementAbout,
} from "./settings.js";

export interface SettingOptions extends SubtargetOptions {
  /** What the llc before and after the passes is given besides, as words such as `-name=value`. */
  readonly llcFlags?: readonly string[];
}

/** As the module flag numbers them. */
const CODE_MODELS = ["tiny", "small", "kernel", "medium", "large"];

/** These are read here, whatever the description says. */
const READ_HERE = new Set(["target-cpu", "target-features", "target-abi", "Code Model", "PIC Level"]);

/** A module that was made for position-independent code gets it, unless the options say otherwise. */
export function hasPicLevel(module: MachineModule): boolean {
  return Number(module.flag("PIC Level")) > 0;
}

/** As in llc, a function's own processor wins over the option, and the option's features are added to its own. */
export function subtargetChooser(
  module: MachineModule,
  target: Target,
  options: SettingOptions,
): (functionName: string) => Subtarget {
  const common = {
    ...options,
    triple: options.triple ?? module.triple,
    dataLayout: module.dataLayout,
    abi: options.abi ?? module.flag("target-abi"),
    codeModel: options.codeModel ?? CODE_MODELS[Number(module.flag("Code Model"))],
    positionIndependent: options.positionIndependent ?? hasPicLevel(module),
  };
  const plain = target.subtarget({ ...common, cpu: undefined });
  const refusesProcessor = (name = ""): boolean => isRefusal(statementAbout({ kind: "processor", name }, plain));
  // Reports a wrong processor even if there is no function.
  if (!refusesProcessor(options.cpu)) target.subtarget(common);

  const choose = (attributes: Attributes, convention: string | undefined): Subtarget => {
    const cpu = attributes.get("target-cpu") || options.cpu;
    if (cpu && refusesProcessor(cpu)) judge({ kind: "processor", name: cpu }, plain);
    const features = [attributes.get("target-features"), options.features].filter(Boolean).join(",");
    const base = pointingAt(`"target-cpu"="${cpu}"`, () => target.subtarget({ ...common, cpu, features }));
    if (target.tables.machine.settings.length === 0) return base;
    const turnedOn = [
      ...moduleSettings(module, base, options),
      ...settingsOfKind("calling convention", convention ? [[convention]] : []),
      ...settingsOfKind("function attribute", attributes),
      ...undeclaredFeatures(base, features),
      ...refusedSettingsOf(base),
    ].flatMap((setting) => judge(setting, base));
    const added = [...new Set(turnedOn)].sort().map((name) => `+${name}`);
    return target.subtarget({ ...common, cpu, features: [features, ...added].join(",") });
  };

  const chosen = new Map<Attributes, Map<string | undefined, Subtarget>>();
  return (name) => {
    const [attributes, convention] = [
      module.functionAttributes(name),
      conventionIn(module.declarationOf(name)?.text ?? ""),
    ];
    const byConvention = chosen.get(attributes) ?? new Map<string | undefined, Subtarget>();
    const subtarget = byConvention.get(convention) ?? choose(attributes, convention);
    chosen.set(attributes, byConvention.set(convention, subtarget));
    return subtarget;
  };
}

function pointingAt<Result>(near: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof MirError) error.near = near;
    throw error;
  }
}

function settingsOfKind(kind: SettingKind, entries: Iterable<readonly [name: string, value?: string]>): Setting[] {
  return [...entries].filter(([name]) => !READ_HERE.has(name)).map(([name, value]) => ({ kind, name, value }));
}

/** What is absent or the default is no setting. */
function moduleSettings(module: MachineModule, subtarget: Subtarget, { llcFlags }: SettingOptions): Setting[] {
  const named = (kind: SettingKind, names: readonly string[], usual: string): Setting[] =>
    names.filter((name) => name && name !== usual).map((name) => ({ kind, name }));
  return [
    ...named("triple part", subtarget.triple.split("-").slice(1), "unknown"),
    ...named("code model", [subtarget.codeModel, ...module.variableCodeModels], "small"),
    ...named("relocation model", [subtarget.positionIndependent ? "pic" : "static"], "static"),
    ...named("ABI", [subtarget.abi], ""),
    ...settingsOfKind("module flag", module.flags),
    ...(llcFlags ?? []).map(flagSetting).filter((flag) => statementAbout(flag, subtarget)),
  ];
}

function undeclaredFeatures(subtarget: Subtarget, features: string): Setting[] {
  const declared = new Set(subtarget.target.tables.machine.features.map(({ name }) => name));
  const names = features.split(",").map((entry) => entry.replace(/^[+-]/, ""));
  return names
    .filter((name) => name && !declared.has(name))
    .map((name) => {
      if (subtarget.has(name)) return { kind: "feature", name };
      // What is harmless or refused when it is on is harmless when it is off.
      const isKnown = statementAbout({ kind: "feature", name }, subtarget) !== undefined;
      return isKnown ? undefined : { kind: "feature", name: `-${name}` };
    })
    .filter((setting): setting is Setting => setting !== undefined);
}

/** Gives the features that the setting turns on, or throws. */
function judge(setting: Setting, subtarget: Subtarget): readonly string[] {
  const statement = statementAbout(setting, subtarget);
  if (statement && !isRefusal(statement)) return statement.turnsOn;
  const { kind, name } = setting;
  const what = `the ${kind} '${spellSetting(setting)}'${kind === "triple part" ? ` of '${subtarget.triple}'` : ""}`;
  const error = statement
    ? new MirError(
        statement.verdict === "leaves" ? NOT_HANDED_OVER : "refused-setting",
        `${what} is not supported: ${statement.reason}`,
        0,
        1,
        [{ message: "the description says so here", source: statement.source }],
      )
    : new MirError("unstated-setting", `${what} is unknown to the description of ${subtarget.target.name}`, 0, 1, [
        { message: "a description states what it does about a setting with Implements, Ignores or Refuses" },
      ]);
  error.near = spellingInIr(kind, name, subtarget.triple);
  throw error;
}

function spellingInIr(kind: SettingKind, name: string, triple: string): string | RegExp {
  const literal = name.replace(/^-/, "").replaceAll(/\W/g, "\\$&");
  if (kind === "triple part") return `target triple = "${triple}"`;
  if (kind === "feature") return new RegExp(`(?<=[",])${name.startsWith("-") ? "-" : "\\+"}${literal}(?=[",])`);
  if (kind === "llc flag" || kind === "relocation model") return "";
  return new RegExp(`"${literal}"|(?<=^ *(?:attributes|define) .*[ {])${literal}\\b`, "m");
}
