/** The subtargets on which rules are tried. An instance starts with all, and each question about them narrows the set. */
import { entryOf, groupBy } from "../../../../runtime/mir/maps.js";
import type { Expr } from "../../../../runtime/engine/expr/expr.js";
import { refusedSettingsOf } from "../../../../runtime/pipeline/settings.js";
import type { Subtarget, SubtargetOptions, Target } from "../../../../runtime/mir/index.js";
import { changesReadBy, combinationsOf, withChanges } from "../../check/probing/variations.js";
import { featuresIn } from "../../check/implication.js";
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
  /** The usual ones, and the combinations of the settings that these expressions read. */
  varying(expressions: readonly Expr[]): readonly Configuration[];
}

/** So many features are tried in every combination. Of more, each is tried alone and left out alone. */
const MOST_COMBINED = 5;

/** Lists for `-mattr`. What is added comes last, so that it brings back what it implies. */
function featureListsOf(names: readonly string[]): string[] {
  const subsets =
    names.length <= MOST_COMBINED
      ? names.reduce<string[][]>((all, name) => [...all, ...all.map((others) => [...others, name])], [[]])
      : [[], names, ...names.flatMap((name) => [[name], names.filter((other) => other !== name)])];
  return subsets.map((on) =>
    [...names.flatMap((name) => (on.includes(name) ? [] : `-${name}`)), ...on.map((name) => `+${name}`)].join(),
  );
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
  const usual = inEachMode(basic);
  // A feature that only an architecture gives, such as its mode, is varied with the architecture.
  const isChosen = (name: string): boolean =>
    free.includes(name) || processors.some((row) => row.features.includes(name));
  const firstOfEach = [...groupBy(plain, ({ triple }) => triple ?? "").values()].map(([first]) => first);
  const known = new Map<string, readonly Configuration[]>();
  const varying = (expressions: readonly Expr[]): readonly Configuration[] => {
    const read = [...new Set(featuresIn(expressions))].filter(isChosen).sort();
    const changes = changesReadBy(expressions, target.tables).filter(
      (it) => it.options && it.options.optLevel === undefined,
    );
    return entryOf(known, JSON.stringify([read, changes]), () => {
      const varied = featureListsOf(read).flatMap((list) => firstOfEach.map((own) => ({ ...own, features: list })));
      const changed = [[], ...combinationsOf(changes)].flatMap((some) => varied.map((own) => withChanges(own, some)));
      return [...usual, ...distinct(changed)];
    });
  };
  return { basic, usual, rare: inEachMode(rare), varying };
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
    if (!this.narrowTo(holds)) inapplicable();
  }

  /** Changes nothing if it holds for none. */
  narrowTo(holds: (subtarget: Subtarget) => boolean): boolean {
    const left = this.candidates.filter(({ subtarget }) => holds(subtarget));
    if (left.length > 0) this.candidates = left;
    return left.length > 0;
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
