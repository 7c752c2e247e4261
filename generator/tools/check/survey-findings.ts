/** What a survey has seen, as diagnostics: one for each fault, with the smallest function that shows it. */
import type { Diagnostic, Note } from "../../../dsl/diagnostics/index.js";
import { groupBy, type RuleSource } from "../../../runtime/mir/index.js";
import { orList } from "../explain/conditions.js";
import type { CompiledDescription } from "../../compile.js";
import { isDerived } from "../../llvm/derived-source.js";
import { isShared, placeOf, spanOf } from "./places.js";
import { isCycle } from "./probing/legalization.js";
import type { PassFailure } from "./probing/probe.js";
import { describeSample, nameOf, type Sample } from "./probing/sample.js";
import type { Hole } from "./probing/selection.js";
import type { Setting } from "./probing/settings.js";
import type { SettingSurvey, Survey } from "./probing/survey.js";

/** A function on which `tdsel run` fails. */
interface Witness {
  /** The opcode or the intrinsic. */
  readonly name: string;
  /** The options of `tdsel run` that choose the subtarget and the pass. */
  readonly options: string;
  readonly mir: string;
}

export interface Finding extends Diagnostic {
  readonly witness?: Witness;
}

const MOST_SHOWN = 6;

export function listed(items: readonly string[], most = MOST_SHOWN): string {
  const all = [...new Set(items)];
  return all.length > most ? `${all.slice(0, most).join("; ")}; and ${all.length - most} more` : all.join("; ");
}

/** A hole is the description's fault if its own rule calls the instruction legal. */
export function isClaimed({ legality }: Hole): boolean {
  return legality !== undefined && !isShared(legality) && !isDerived(legality);
}

interface Sighting {
  readonly sample: Sample;
  readonly setting: Setting;
}

function ownPlacesOf(steps: PassFailure["notes"]): string {
  return [...new Set(steps.flatMap(({ source }) => (source && !isShared(source) ? placeOf(source) : [])))]
    .sort()
    .join();
}

class Findings {
  private readonly surveys: readonly SettingSurvey[];

  constructor(
    private readonly compiled: CompiledDescription,
    private readonly survey: Survey,
  ) {
    this.surveys = [...survey.settings, ...survey.variations];
  }

  combinerCycles(): Finding[] {
    const cycles = this.surveys.flatMap(({ setting, combinerCycles }) =>
      combinerCycles.map((cycle) => ({ ...cycle, setting })),
    );
    return [...groupBy(cycles, ({ steps }) => ownPlacesOf(steps)).values()].map((group) => {
      const [{ sample, source, steps, pass, text }] = group;
      const sources = steps.flatMap((step) => step.source ?? []);
      const notes = sources.map((rule) => this.note(`this rule takes part: ${rule.text}`, rule));
      const message = `combining '${describeSample(sample)}' does not end: rules undo each other`;
      const at = sources.find((rule) => !isShared(rule)) ?? source;
      return this.finding("combiner-cycle", message, at, notes, group, pass, text);
    });
  }

  unmatchedCombines(): Finding[] {
    const message = "nothing was found that this combine matches, so no cycle through it was looked for";
    return [...groupBy(this.survey.unmatchedCombines, placeOf).values()].map(([source]) => ({
      severity: "note",
      code: "not-tried",
      ...this.note(message, source),
    }));
  }

  legalizerCycles(): Finding[] {
    const cycles = this.surveys.flatMap(({ setting, trials }) =>
      trials.flatMap(({ sample, outcomes }) =>
        outcomes.flatMap(({ failure, hooks, text }) =>
          isCycle(failure) && hooks.length === 0 ? { sample, setting, steps: failure.notes, text } : [],
        ),
      ),
    );
    const groups = groupBy(cycles, ({ steps }) => ownPlacesOf(steps));
    return [...groups.values()].map((group) => {
      // Whatever leads into a cycle has it too, but shows it less well.
      const first =
        group.find(({ sample, steps }) => steps.some(({ message }) => message.startsWith(`${nameOf(sample)} `))) ??
        group[0];
      const sources = first.steps.flatMap(({ source }) => source ?? []);
      const notes = first.steps.slice(-MOST_SHOWN).map(({ message, source }) => this.note(`then ${message}`, source));
      const message = `legalizing '${describeSample(first.sample)}' does not end`;
      const at = sources.find((source) => !isShared(source)) ?? sources[0];
      return this.finding("legalizer-cycle", message, at, notes, [first, ...group], "legalizer", first.text());
    });
  }

  holes(): Finding[] {
    const sure = this.allHoles().filter((hole) => isClaimed(hole) && hole.hooks.length === 0);
    const keyOf = ({ pass, legality, mapping }: Hole): string => JSON.stringify([pass, legality, mapping?.row?.source]);
    return [...groupBy(sure, keyOf).values()].map((group) => {
      const [{ sample, pass, legality, mapping, reason, producers, text }] = group;
      const banks = mapping?.row
        ? ` in [${mapping.placements.map((placement) => placement ?? "any bank").join(", ")}]`
        : "";
      const notes = mapping?.row ? [this.note("this mapping puts it there", mapping.row.source)] : [];
      for (const producer of new Set(producers))
        notes.push({ message: `an operand can be in its bank as a result of '${describeSample(producer)}'` });
      const problem = pass === "regbankselect" ? "be given banks" : "be selected";
      const message = `'${describeSample(sample)}' is legal, but cannot ${problem}${banks}: ${reason.replace(/^cannot \w+ [\w.]+( to banks)?: /, "")}`;
      return this.finding(
        pass === "regbankselect" ? "no-mapping" : "no-pattern",
        message,
        legality,
        notes,
        group,
        pass,
        text,
      );
    });
  }

  unknowns(): Finding[] {
    const ending = this.surveys.flatMap(({ trials }) =>
      trials.flatMap(({ sample, outcomes }) =>
        outcomes.flatMap(({ hooks, failure }) =>
          hooks.filter((hook) => isCycle(failure) || !this.isTest(hook)).map((hook) => ({ hook, sample })),
        ),
      ),
    );
    const selected = this.allHoles().flatMap(({ hooks, sample }) => hooks.map((hook) => ({ hook, sample })));
    const notes = (sightings: typeof ending, what: (names: string) => string): Finding[] =>
      [...groupBy(sightings, ({ hook }) => hook)].map(([hook, group]) => ({
        severity: "note",
        code: "unknown",
        message: `whether ${what(
          orList(
            group.map(({ sample }) => nameOf(sample)),
            MOST_SHOWN,
          ),
        )} hangs on the hook '${hook}'`,
        span: this.note("", this.compiled.tables.hooks.find(({ name }) => name === hook)?.source).span,
      }));
    return [
      ...notes(ending, (names) => `legalizing ${names} ends`),
      ...notes(selected, (names) => `${names} can always be selected`),
    ];
  }

  unclaimed(): Finding[] {
    const holes = this.allHoles().filter((hole) => !isClaimed(hole) && hole.hooks.length === 0);
    if (holes.length === 0) return [];
    const plain = new Set(this.survey.settings.map(({ setting }) => setting));
    const notes = [...groupBy(holes, ({ sample }) => nameOf(sample)).values()].map((group) => {
      const samples = group.map(({ sample }) => describeSample(sample));
      const isRare = !group.some(({ setting }) => plain.has(setting));
      return { message: `${listed(samples, 2)}${isRare ? ` (${group[0].setting.title})` : ""}` };
    });
    const message =
      "no rule of this description mentions these, so they are legal by default, but they cannot be selected";
    const span = this.compiled.description.records.derivedFrom("Target")[0]?.span;
    return [{ severity: "note", code: "not-covered", message, span, notes }];
  }

  private allHoles(): (Hole & Sighting)[] {
    return this.surveys.flatMap(({ setting, holes }) => holes.map((hole) => ({ ...hole, setting })));
  }

  private isTest(hook: string): boolean {
    return this.compiled.tables.hooks.some(({ name, type }) => name === hook && type === "TestHook");
  }

  private note(message: string, source: RuleSource | undefined): Note {
    return { message, span: source && spanOf(this.compiled.files, source) };
  }

  private finding(
    code: string,
    message: string,
    at: RuleSource | undefined,
    notes: readonly Note[],
    group: readonly Sighting[],
    pass: string,
    mir: string,
  ): Finding {
    const [{ sample, setting }] = group;
    const { title, commandLine } = setting;
    const oneOfEach = [...groupBy(group, (other) => nameOf(other.sample)).values()].map(([first]) => first);
    const others = [...oneOfEach, ...group]
      .map((other) => describeSample(other.sample))
      .filter((text) => text !== describeSample(sample));
    const elsewhere = group.map((other) => other.setting.title).filter((other) => other !== title);
    const witness = { name: nameOf(sample), options: `${commandLine} -run-pass=${pass}`.trim(), mir };
    const all = [
      ...notes,
      ...(others.length > 0 ? [{ message: `likewise ${listed(others)}` }] : []),
      ...(elsewhere.length > 0 ? [{ message: `likewise with ${listed(elsewhere)}` }] : []),
      { message: `'tdsel run ${witness.options}' fails on this function:\n${mir.trimEnd()}` },
    ];
    return { severity: "error", code, ...this.note(message + (title && ` (${title})`), at), notes: all, witness };
  }
}

export function surveyFindings(compiled: CompiledDescription, survey: Survey): Finding[] {
  const findings = new Findings(compiled, survey);
  return [
    ...findings.combinerCycles(),
    ...findings.legalizerCycles(),
    ...findings.holes(),
    ...findings.unknowns(),
    ...findings.unmatchedCombines(),
    ...findings.unclaimed(),
  ];
}
