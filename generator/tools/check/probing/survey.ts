/** Tries every sample on every subtarget, with the passes that `tdsel run` uses. */
import type { LLT } from "../../../../runtime/mir/types.js";
import { defineTarget } from "../../../../runtime/pipeline/define-target.js";
import type { CompiledDescription } from "../../../compile.js";
import type { Firings } from "../hidden-legality.js";
import { HookStandIns } from "./hook-stand-ins.js";
import { LegalizerTrials, SharedTrials, type Legalization } from "./legalization.js";
import type { Sample } from "./sample.js";
import { boundaryValuesOf, SampleMaker } from "./samples.js";
import { SelectorTrials, type Hole } from "./selection.js";
import { settingsOf, typesIn, typeTextsOf, type Setting } from "./settings.js";

export interface Trial {
  readonly sample: Sample;
  readonly principal: LLT | null;
  /** One for each kind of input and each way in which hooks can answer. */
  readonly outcomes: readonly Legalization[];
}

export interface SettingSurvey {
  readonly setting: Setting;
  readonly types: readonly LLT[];
  readonly trials: readonly Trial[];
  readonly holes: readonly Hole[];
}

export interface Survey {
  readonly settings: readonly SettingSurvey[];
  readonly firings: Firings;
}

export function survey({ tables, description }: CompiledDescription): Survey {
  const standIns = new HookStandIns(tables.hooks);
  const [typeTexts, constants] = [typeTextsOf(tables), boundaryValuesOf(tables)];
  const shared = new SharedTrials();
  const samplesByPointer = new Map<LLT, [Sample, LLT | null][]>();
  const settings = settingsOf(defineTarget(tables, standIns.hooks)).map((setting): SettingSurvey => {
    const { subtarget } = setting;
    const types = typesIn(subtarget, typeTexts);
    const samples = samplesByPointer.get(subtarget.pointerType()) ?? [
      ...new SampleMaker(description, subtarget, types, constants).all(),
    ];
    samplesByPointer.set(subtarget.pointerType(), samples);
    const legalizer = new LegalizerTrials(subtarget, standIns, shared);
    const trials = samples.map(([sample, principal]) => ({ sample, principal, outcomes: legalizer.run(sample) }));
    const legal = legalizer.legalSamples();
    const selector = new SelectorTrials(subtarget, standIns, legal);
    return { setting, types, trials, holes: legal.flatMap((sample) => selector.holesOf(sample)) };
  });
  return { settings, firings: shared.firings };
}
