/** The subtargets on which rules are tried. */
import type { Subtarget, SubtargetOptions } from "../../../runtime/target/subtarget.js";
import type { Target } from "../../../runtime/target/target.js";

export interface Setting {
  readonly subtarget: Subtarget;
  /** The options of `tdsel run` that give it. */
  readonly options: SubtargetOptions;
  /** No processor has these features, so it is tried only for a rule that needs them. */
  readonly isSpare: boolean;
  /** One of the few on which the legalizer is run: a processor as it is, or every feature at once. */
  readonly isBasic?: boolean;
}

/** By architecture: each processor as it is, with and without position independence and each option; then the spares. */
export function settingsOf(target: Target): Setting[][] {
  const { architectures, processors, features, options } = target.tables.machine;
  const fixed = new Set(architectures.flatMap((architecture) => architecture.features));
  const free = features.map(({ name }) => name).filter((name) => !fixed.has(name));
  const switches = options.filter(({ initial }) => initial === "true" || initial === "false");
  const modes: SubtargetOptions[] = [
    {},
    { positionIndependent: true },
    ...switches.map(({ name, initial }) => ({ targetOptions: { [name]: String(initial !== "true") } })),
  ];
  const all = free.map((name) => `+${name}`).join(",");
  const toggles = [...free.map((name) => `+${name}`), all, ...free.map((name) => `${all},-${name}`)];
  return architectures.map(({ name, processor }) => {
    const triple = name || undefined;
    const cpus = new Set([processor, ...processors.map((row) => row.name)]);
    const plain = modes.flatMap((mode) => [...cpus].map((cpu) => ({ triple, cpu, ...mode })));
    const spare = modes.flatMap((mode) => toggles.map((toggle) => ({ triple, features: toggle, ...mode })));
    return [...plain, ...spare].map((own, i) => ({
      subtarget: target.subtarget(own),
      options: own,
      isSpare: i >= plain.length,
      isBasic: i < cpus.size || i === plain.length + free.length,
    }));
  });
}

/** What has been asked of a subtarget. Another that gives the same answers would give the same instances. */
export class Questions {
  private readonly asked = new Map<string, readonly [ask: (subtarget: Subtarget) => unknown, answer: unknown]>();

  constructor(readonly setting: Setting) {}

  ask<Answer>(key: string, question: (subtarget: Subtarget) => Answer): Answer {
    const answer = question(this.setting.subtarget);
    this.asked.set(key, [question, answer]);
    return answer;
  }

  areAnsweredAlikeBy({ subtarget }: Setting): boolean {
    return [...this.asked.values()].every(([question, answer]) => question(subtarget) === answer);
  }
}
