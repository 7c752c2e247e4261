/** What a description states about settings, and the statement that decides about one. */
import { compileCondition, type Expr } from "../engine/index.js";
import type { RuleSource, Subtarget } from "../mir/index.js";

export type SettingKind =
  | "triple part"
  | "code model"
  | "relocation model"
  | "ABI"
  | "calling convention"
  | "function attribute"
  | "module flag"
  | "feature"
  | "processor"
  | "llc flag";

/** One thing in the input or the options that may change the right code. */
export interface Setting {
  readonly kind: SettingKind;
  readonly name: string;
  readonly value?: string;
}

export interface SettingRow {
  readonly verdict: "implements" | "ignores" | "refuses" | "leaves";
  readonly kind: SettingKind;
  /** `NAME` for any value, or `NAME=VALUE`; a final `*` stands for any text. */
  readonly entries: readonly string[];
  readonly reason: string;
  readonly turnsOn: readonly string[];
  readonly when: Expr;
  readonly source: RuleSource;
}

/** `word` is `-name` or `-name=value`, with one dash or two. */
export function flagSetting(word: string): Setting {
  const [name, ...value] = word.replace(/^--?/, "").split("=");
  return { kind: "llc flag", name, value: value.length > 0 ? value.join("=") : undefined };
}

export function spellSetting({ name, value }: Setting): string {
  return value ? `${name}=${value}` : name;
}

/** The last one that covers the setting. */
export function statementAbout(setting: Setting, subtarget: Subtarget): SettingRow | undefined {
  const whole = spellSetting(setting);
  const covers = (entry: string): boolean =>
    entry.endsWith("*") ? whole.startsWith(entry.slice(0, -1)) : entry === whole || entry === setting.name;
  return subtarget.target.tables.machine.settings.findLast(
    ({ kind, entries, when }) =>
      kind === setting.kind && entries.some(covers) && compileCondition(when, subtarget) === true,
  );
}

export function isRefusal(statement: SettingRow | undefined): boolean {
  return statement?.verdict === "refuses" || statement?.verdict === "leaves";
}

/**
 * What a subtarget is, as far as a statement refuses it. A feature counts however it came to be on or off: by the
 * processor, by name or by implication.
 */
export function refusedSettingsOf(subtarget: Subtarget): Setting[] {
  const named = subtarget.target.tables.machine.settings.flatMap((row) =>
    row.kind === "feature" && isRefusal(row) ? row.entries : [],
  );
  const holds = (name: string): boolean => (name.startsWith("-") ? !subtarget.has(name.slice(1)) : subtarget.has(name));
  const settings: Setting[] = [
    { kind: "processor", name: subtarget.cpu },
    { kind: "code model", name: subtarget.codeModel },
    { kind: "relocation model", name: subtarget.positionIndependent ? "pic" : "static" },
    ...named.filter(holds).map((name): Setting => ({ kind: "feature", name })),
  ];
  return settings.filter((setting) => isRefusal(statementAbout(setting, subtarget)));
}
