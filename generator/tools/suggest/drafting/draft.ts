/** The description with candidates after it. It is compiled once for many, and then run with any choice of them. */
import { loadRecords, type Diagnostic, type TdRecord } from "../../../../dsl/index.js";
import type { Target } from "../../../../runtime/mir/index.js";
import { defineTarget } from "../../../../runtime/pipeline/define-target.js";
import { analyzeDescription, type CompiledDescription } from "../../../compile.js";
import { buildRuleTable } from "../../../rules/rule-table.js";
import { findHiddenRules } from "../../check/hidden-rules.js";
import { readIfPresent } from "../../files/read.js";
import { includePathsFor, type DescriptionOptions } from "../../load/description.js";
import { loadPrelude } from "../../load/prelude.js";
import { Examination, type Bench } from "../../prove/examination.js";
import type { Oracle } from "../../prove/solve/oracle.js";
import { ruleSubjects } from "../../prove/subjects/rules.js";
import type { ProofSubject } from "../../prove/subjects/subject.js";
import { benchFor } from "../../prove/verify.js";

export interface DraftSource extends DescriptionOptions {
  readonly path: string;
  readonly text: string;
  /** Gives text that is not saved yet. */
  readonly readFile?: (path: string) => string | undefined;
}

export function compileWith(source: DraftSource, more: string): CompiledDescription {
  const { path, defines, readFile = readIfPresent } = source;
  const includeDirs = includePathsFor(source);
  const read = (name: string): string | undefined => (name === path ? `${source.text}\n${more}` : readFile(name));
  const records = loadRecords(path, { includeDirs, besideFirst: true, defines, readFile: read });
  return analyzeDescription(records, { ...source, includeDirs, loadPrelude, isOnlyForSelecting: true });
}

export class Draft {
  private readonly compiled: CompiledDescription;
  private readonly texts = new Map<TdRecord, string>();
  private proving: { bench: Bench; subjects: ProofSubject[] } | undefined;

  /** Each of `candidates` is the text of one pattern. */
  constructor(
    source: DraftSource,
    private readonly hooks: object,
    candidates: readonly string[],
  ) {
    this.compiled = compileWith(source, candidates.map((text) => `${text}\n`).join(""));
    const records = this.compiled.description.records.derivedFrom("Pattern");
    records.slice(records.length - candidates.length).forEach((record, i) => this.texts.set(record, candidates[i]));
  }

  /** With the description's own patterns, and these. */
  targetWith(chosen: readonly string[]): Target {
    const { rules, tables } = this.compiled;
    const kept = (rules.get("select") ?? []).filter(({ record }) => {
      const text = this.texts.get(record);
      return text === undefined || chosen.includes(text);
    });
    return defineTarget({ ...tables, rules: { ...tables.rules, select: buildRuleTable(kept) } }, this.hooks);
  }

  async isProved(text: string, oracle: Oracle): Promise<boolean> {
    const { compiled } = this;
    if (!this.proving) {
      const bench = { ...benchFor(compiled, defineTarget(compiled.tables, this.hooks), { cache: false }), oracle };
      this.proving = { bench, subjects: ruleSubjects(compiled, bench.catalogue) };
    }
    const rule = compiled.rules.get("select")?.find(({ record }) => this.texts.get(record) === text);
    const subject = this.proving.subjects.find(({ source }) => source === rule?.source);
    return subject !== undefined && (await new Examination(subject, this.proving.bench).run()).verdict === "proved";
  }

  /** The candidates that `check` would blame: they never fire, tie with another pattern, or hide one. */
  atFault(): string[] {
    const at = ({ span }: Pick<Diagnostic, "span">): string[] =>
      [...this.texts].flatMap(([{ span: own }, text]) =>
        own && span?.file === own.file && own.file.locate(own.start).line === own.file.locate(span.start).line
          ? text
          : [],
      );
    return findHiddenRules(this.compiled).flatMap((finding) =>
      at(finding).length > 0 ? at(finding) : (finding.notes ?? []).flatMap(at),
    );
  }
}
