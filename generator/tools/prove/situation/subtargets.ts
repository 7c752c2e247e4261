/** The subtargets on which rules are tried. An instance starts with all, and each question about them narrows the set. */
import { refusedSettingsOf } from "../../../../runtime/pipeline/settings.js";
import type { Subtarget, SubtargetOptions, Target } from "../../../../runtime/mir/index.js";
import { inapplicable } from "../semantics/obstacles.js";
import type { ChoicePath } from "./choices.js";

export interface Configuration {
  readonly subtarget: Subtarget;
  /** The options of `tdsel run` that give it. */
  readonly options: SubtargetOptions;
}

export interface Configurations {
  /** Each processor of each architecture, alone and with the features that no processor has. */
  readonly basic: readonly Configuration[];
  /** Those, also with position independence and with each switch thrown. */
  readonly usual: readonly Configuration[];
  /** Features added and taken away at will, for a rule that applies on none of the usual ones. */
  readonly rare: readonly Configuration[];
}

export function configurationsOf(target: Target): Configurations {
  const { architectures, processors, features, options } = target.tables.machine;
  const names = features.flatMap(({ name, isUnused }) => (isUnused ? [] : name));
  const distinct = (all: readonly SubtargetOptions[]): Configuration[] => {
    const found = new Map<string, Configuration>();
    for (const own of all) {
      const subtarget = target.subtarget(own);
      const key = JSON.stringify([{ ...own, cpu: "", features: "" }, names.filter((name) => subtarget.has(name))]);
      if (!found.has(key) && refusedSettingsOf(subtarget).length === 0) found.set(key, { subtarget, options: own });
    }
    return [...found.values()];
  };
  // An architecture may have several names.
  const kinds = architectures.map((row) => JSON.stringify({ ...row, name: "" }));
  const different = architectures.filter((_, i) => kinds.indexOf(kinds[i]) === i);
  const everyProcessor = different.flatMap(({ name, processor }) =>
    [processor, ...processors.map((row) => row.name)].map((cpu) => ({ triple: name || undefined, cpu })),
  );
  const plain = distinct(everyProcessor).map(({ options }) => options);
  const optional = names.filter((name) => !plain.some((own) => target.subtarget(own).has(name)));
  const withFeatures = (lists: readonly string[]): SubtargetOptions[] =>
    lists.flatMap((list) => plain.map((own) => ({ ...own, features: list })));
  const switches = options.filter(({ initial }) => initial === "true" || initial === "false");
  const modes: SubtargetOptions[] = [
    {},
    { positionIndependent: true },
    ...switches.map(({ name, initial }) => ({ targetOptions: { [name]: String(initial !== "true") } })),
  ];
  const inEachMode = (settings: readonly Configuration[]): Configuration[] =>
    distinct(modes.flatMap((mode) => settings.map((setting) => ({ ...setting.options, ...mode }))));
  const free = names.filter((name) => !architectures.some((architecture) => architecture.features.includes(name)));
  const [added, all] = [optional, free].map((list) => list.map((name) => `+${name}`).join(","));
  const basic = distinct(withFeatures(["", added]));
  const rare = distinct(
    withFeatures([...free.map((name) => `+${name}`), all, ...free.map((name) => `${all},-${name}`)]),
  );
  return { basic, usual: inEachMode(basic), rare: inEachMode(rare) };
}

export class Questions {
  private readonly answers = new Map<string, unknown>();

  constructor(
    private candidates: readonly Configuration[],
    private readonly choices: ChoicePath,
  ) {}

  /** One that gives all the answers so far. */
  get setting(): Configuration {
    return this.candidates[0];
  }

  /** Each answer that some subtarget gives gets its turn. */
  ask<Answer>(key: string, question: (subtarget: Subtarget) => Answer): Answer {
    if (this.answers.has(key)) return this.answers.get(key) as Answer;
    const answers = this.candidates.map(({ subtarget }) => question(subtarget));
    const answer = this.choices.each([...new Set(answers)]);
    this.candidates = this.candidates.filter((_, i) => answers[i] === answer);
    this.answers.set(key, answer);
    return answer;
  }

  require(holds: (subtarget: Subtarget) => boolean): void {
    this.candidates = this.candidates.filter(({ subtarget }) => holds(subtarget));
    if (this.candidates.length === 0) inapplicable();
  }

  /** Code asks what it likes, so it is run on one subtarget: for each architecture and mode, the first that suits. */
  settle(): void {
    this.ask("mode", ({ triple, positionIndependent }) => `${triple} ${positionIndependent}`);
    const plain = this.candidates.filter(({ options }) => !options.targetOptions && !options.features);
    const isFew = plain.length > 1 && plain.length <= 3;
    const setting = isFew ? this.choices.each(plain) : this.choices.some(this.candidates);
    this.candidates = [setting];
  }
}
