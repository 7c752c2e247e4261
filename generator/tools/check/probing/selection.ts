/**
 * Takes a legal sample through bank selection under each of its mappings in turn, and then through selection. Nothing
 * is known of its operands, so only a pattern that cannot fail on them matches.
 */
import { selectBanks } from "../../../../runtime/passes/banks/bank-select.js";
import { Mappings, type Mapping, type Placement } from "../../../../runtime/passes/banks/mappings.js";
import { isLegal, legalityOf } from "../../../../runtime/passes/legalize/legality.js";
import {
  scalar,
  type Instr,
  type LLT,
  type MachineFunction,
  type RegisterBank,
  type RuleSource,
  type Subtarget,
} from "../../../../runtime/mir/index.js";
import { selectInstructions } from "../../../../runtime/passes/select/instruction-select.js";
import { forgetUniformity } from "../../../../runtime/passes/uniformity/uniformity.js";
import type { HookStandIns } from "./hook-stand-ins.js";
import {
  buildProbe,
  failureOf,
  inputBanks,
  opaqueUse,
  opaqueValue,
  plainPorts,
  printProbe,
  type Ports,
  type Probe,
} from "./probe.js";
import type { Sample } from "./sample.js";
import type { Setting } from "./settings.js";

export interface Hole {
  readonly sample: Sample;
  /** The rule that calls the sample legal. */
  readonly legality: RuleSource | undefined;
  /** Null if there is none, or if the target has no banks. */
  readonly mapping: Mapping | null;
  readonly pass: "regbankselect" | "instruction-select";
  readonly reason: string;
  /** For each operand that the mapping takes from any bank: an instruction that can leave it in the one that fails. */
  readonly producers: readonly Sample[];
  /** With these, it is not known whether it is a hole. */
  readonly hooks: readonly string[];
  /** The function on which `pass` fails, as MIR. */
  readonly text: string;
}

type Gap = Omit<Hole, "sample" | "hooks">;

/** Without bank selection it is up to a target's own pass to give banks. With one bank, it has no choice. */
function giveOneBank(fn: MachineFunction): void {
  for (const instr of fn.blocks.flatMap((block) => block.instructions()))
    for (let i = 0; i < instr.numDefs; i++) instr.reg(i).bank = fn.target.registers.banks.at(0) ?? null;
}

function partOf(type: LLT, { parts }: Placement): LLT {
  return type.isVector ? type.withLanes(type.lanes / parts) : scalar(type.bits / parts);
}

/** Inputs are where the mapping wants them. Those that it takes from anywhere are in `loose(type)`. */
function mappedPorts(mapping: Mapping, loose: (type: LLT) => RegisterBank): Ports {
  return {
    input(builder, type, position) {
      const placement = mapping.at(position);
      if (!placement || placement.parts === 1) return opaqueValue(builder, type, placement?.bank ?? loose(type));
      const parts = Array.from({ length: placement.parts }, () =>
        opaqueValue(builder, partOf(type, placement), placement.bank),
      );
      return builder.merge(type, parts);
    },
    output(builder, value, position) {
      const placement = mapping.at(position);
      opaqueUse(
        builder,
        placement && placement.parts > 1 ? builder.unmerge(partOf(value.type, placement), value) : [value],
      );
    },
  };
}

export class SelectorTrials {
  private readonly subtarget: Subtarget;
  private readonly mappings: Mappings;
  private readonly hasBanks: boolean;
  /** The banks in which some instruction leaves a value of each type. */
  private readonly homes = new Map<LLT, Map<RegisterBank, Sample>>();
  private forced: { instr: Instr; mapping: Mapping } | null = null;

  /** `legal` are the legal samples beyond those of `base`. */
  constructor(
    private readonly setting: Setting,
    private readonly standIns: HookStandIns,
    legal: Iterable<Sample>,
    base?: SelectorTrials,
  ) {
    for (const [type, homes] of base?.homes ?? []) this.homes.set(type, new Map(homes));
    const subtarget = (this.subtarget = setting.subtarget);
    this.hasBanks = !subtarget.target.tables.pipeline.omitted.includes("regbankselect");
    const mappings = (this.mappings = subtarget.instance(Mappings));
    // This subtarget serves only `check`, so its mappings can be made to leave the pass one choice.
    const [first, all] = [mappings.first.bind(mappings), mappings.all.bind(mappings)];
    mappings.first = (instr, fn): Mapping | null =>
      instr === this.forced?.instr ? this.forced.mapping : first(instr, fn);
    mappings.all = (instr, fn): readonly Mapping[] =>
      instr === this.forced?.instr && !this.forced.mapping.split ? [this.forced.mapping] : all(instr, fn);
    for (const sample of this.hasBanks ? legal : []) this.noteHomes(sample);
  }

  holesOf(sample: Sample): Hole[] {
    if (!this.hasBanks && this.subtarget.target.registers.banks.length > 1) return [];
    const runs = this.standIns.everyWay(() => this.failuresOf(sample));
    const hooks = [...new Set(runs.flatMap((run) => run.hooks))];
    const failures = runs.flatMap(({ result }) => result);
    return failures
      .filter((failure, i) => failures.findIndex(({ mapping }) => mapping === failure.mapping) === i)
      .map((failure) => {
        const isSure = runs.every(({ result }) => result.some(({ mapping }) => mapping === failure.mapping));
        return { ...failure, sample, hooks: hooks.filter((hook) => !isSure || !this.standIns.isTest(hook)) };
      });
  }

  private noteHomes(sample: Sample): void {
    for (const [mapping] of this.standIns
      .everyWay(() => this.choicesFor(sample))
      .flatMap(({ result }) => [...result])) {
      sample.results.forEach((type, position) => {
        const placement = mapping?.at(position);
        const homes = this.homes.get(type) ?? new Map<RegisterBank, Sample>();
        if (placement?.parts === 1 && !homes.has(placement.bank))
          this.homes.set(type, homes.set(placement.bank, sample));
      });
    }
  }

  /** The mappings that apply where the sample is legal, null for none, each with a probe in which that is so. */
  private choicesFor(sample: Sample): Map<Mapping | null, Probe> {
    const choices = new Map<Mapping | null, Probe>();
    for (const bank of inputBanks(this.subtarget)) {
      const probe = buildProbe(this.setting, sample, plainPorts(bank));
      if (!isLegal(probe.instr, probe.fn)) continue;
      const found = this.hasBanks ? this.mappings.all(probe.instr, probe.fn) : [];
      for (const mapping of found.length > 0 ? found : [null]) choices.set(mapping, probe);
    }
    return choices;
  }

  private failuresOf(sample: Sample): Gap[] {
    return [...this.choicesFor(sample)].flatMap(([mapping, { instr, fn }]) => {
      const legality = legalizingRule(instr, fn);
      if (!mapping && this.hasBanks) {
        const home = ({ type }: { type: LLT }): RegisterBank => this.homesOf(type)[0];
        for (let input = fn.blocks[0].first; input && input !== instr; input = input.next)
          input.reg(0).bank ??= home(input.reg(0));
        fn.header.set("legalized", "true");
        return {
          legality,
          mapping,
          pass: "regbankselect",
          reason: "no mapping applies",
          producers: [],
          text: printProbe(fn),
        };
      }
      const loose = sample.operands
        .flatMap((op) => (op.kind === "value" ? [op.type] : []))
        .filter((_, i) => !mapping?.at(sample.results.length + i));
      const rounds = mapping ? Math.max(1, ...loose.map((type) => this.homesOf(type).length)) : 1;
      for (let round = 0; round < rounds; round++) {
        const pick = (type: LLT): RegisterBank => this.homesOf(type)[round % this.homesOf(type).length];
        const failure = this.select(sample, mapping, mapping ? mappedPorts(mapping, pick) : plainPorts(null));
        if (!failure) continue;
        const producers = loose.flatMap((type) => this.homes.get(type)?.get(pick(type)) ?? []);
        return { ...failure, legality, mapping, producers };
      }
      return [];
    });
  }

  private homesOf(type: LLT): RegisterBank[] {
    return [...(this.homes.get(type)?.keys() ?? this.subtarget.target.registers.banks.slice(0, 1))];
  }

  /** `shows` is for a second run, which prints the function before the pass that failed in the first. */
  private select(
    sample: Sample,
    mapping: Mapping | null,
    ports: Ports,
    shows?: Hole["pass"],
  ): Pick<Gap, "pass" | "reason" | "text"> | null {
    const { fn, instr } = buildProbe(this.setting, sample, ports);
    if (mapping && !(isLegal(instr, fn) && this.mappings.all(instr, fn).includes(mapping))) return null;
    let [pass, text]: [Hole["pass"], string] = ["regbankselect", ""];
    const failure = failureOf(() => {
      fn.header.set("legalized", "true");
      if (shows === pass) text = printProbe(fn);
      this.forced = mapping && { instr, mapping };
      if (mapping) selectBanks(fn, { verify: false, bankMode: "fast" });
      else giveOneBank(fn);
      fn.header.set("regBankSelected", "true");
      forgetUniformity(fn);
      pass = "instruction-select";
      if (shows === pass) text = printProbe(fn);
      selectInstructions(fn);
    });
    // Without bank selection, classes too are up to the target's own pass.
    if (!failure || (!mapping && failure.message.startsWith("cannot choose a class"))) return null;
    if (!shows) return this.select(sample, mapping, ports, pass);
    return { pass, reason: failure.message, text };
  }
}

function legalizingRule(instr: Instr, fn: MachineFunction): RuleSource | undefined {
  const legality = legalityOf(fn.subtarget);
  let decision = legality.decide(instr, fn);
  while (decision.rule && decision.action !== "legal") decision = legality.decideAfter(decision, instr, fn);
  return decision.rule?.source;
}
