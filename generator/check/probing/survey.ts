/** Tries every sample on every subtarget, with the passes that `tdsel run` uses. */
import type { LegalityRow } from "../../../runtime/legalize/tables.js";
import type { LLT } from "../../../runtime/mir/types.js";
import { defineTarget } from "../../../runtime/target/target.js";
import type { CompiledDescription } from "../../compile.js";
import type { Firings } from "../hidden-legality.js";
import { HookStandIns } from "./hook-stand-ins.js";
import { LegalizerTrials, type Legalization } from "./legalization.js";
import { inputBanks } from "./probe.js";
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
  const firings = new Map<LegalityRow, Set<string>>();
  const onFiring = (row: LegalityRow, opcode: string): void => {
    if (!firings.get(row)?.add(opcode)) firings.set(row, new Set([opcode]));
  };
  const settings = settingsOf(defineTarget(tables, standIns.hooks)).map((setting): SettingSurvey => {
    const { subtarget } = setting;
    const [types, banks] = [typesIn(subtarget, typeTexts), inputBanks(subtarget)];
    const legalizer = new LegalizerTrials(subtarget, standIns, onFiring);
    const trials = Array.from(
      new SampleMaker(description, subtarget, types, constants).all(),
      ([sample, principal]) => ({
        sample,
        principal,
        outcomes: banks.flatMap((bank) => legalizer.run(sample, bank)),
      }),
    );
    const selector = new SelectorTrials(subtarget, standIns, legalizer.legal.values());
    return {
      setting,
      types,
      trials,
      holes: [...legalizer.legal.values()].flatMap((sample) => selector.holesOf(sample)),
    };
  });
  return { settings, firings };
}
