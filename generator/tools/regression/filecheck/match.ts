/**
 * Matches directives against an input. Labels cut the input into sections; each section is checked on its own and
 * stops at its first mismatch, so one changed function does not hide another.
 */
import type { Directive } from "./directives.js";
import type { Match, Variables } from "./pattern.js";

interface Section {
  readonly directives: readonly Directive[];
  readonly start: number;
  readonly end: number;
}

export interface Mismatch {
  readonly directive: Directive;
  readonly problem: string;
  /** Where in the input the search began, or the unwanted text stands. */
  readonly offset: number;
  readonly section: Section;
  readonly variables: Variables;
}

type Miss = Pick<Mismatch, "directive" | "problem" | "offset">;

const NOT_FOUND = "found no match";

class SectionMatcher {
  private cursor: number;
  /** The NOT directives that wait for the next match, which ends their range. */
  private forbidden: Directive[];

  constructor(
    private readonly input: string,
    private readonly section: Section,
    private readonly variables: Variables,
    private readonly implicitNots: readonly Directive[],
  ) {
    this.cursor = section.start;
    this.forbidden = [...implicitNots];
  }

  run(): Miss | undefined {
    const { directives, end } = this.section;
    for (let index = 0; index < directives.length; index++) {
      const directive = directives[index];
      let failure: Miss | undefined;
      if (directive.kind === "NOT") {
        this.forbidden.push(directive);
      } else if (directive.kind === "DAG") {
        const group = [directive];
        while (directives[index + 1]?.kind === "DAG") group.push(directives[++index]);
        failure = this.inAnyOrder(group);
      } else {
        failure = this.inOrder(directive);
      }
      if (failure) return failure;
    }
    return this.advance({ start: end, end });
  }

  private find({ kind, pattern }: Directive, from: number): Match | undefined {
    if (kind !== "EMPTY") return pattern.find(this.input, from, this.section.end, this.variables);
    const lineBreak = this.input.slice(from, this.section.end).search(/\n$/m);
    return lineBreak < 0 ? undefined : { start: from + lineBreak + 1, end: from + lineBreak + 1 };
  }

  private inOrder(directive: Directive): Miss | undefined {
    let start = -1;
    let end = this.cursor;
    for (let seen = 0; seen < directive.count; seen++) {
      const match = this.find(directive, end);
      if (!match) return { directive, problem: seen ? `matched only ${seen} times` : NOT_FOUND, offset: end };
      if (seen === 0) start = match.start;
      if (match.end === end) break;
      end = match.end;
    }
    const wanted = { NEXT: 1, EMPTY: 1, SAME: 0 }[directive.kind as string];
    if (wanted !== undefined && this.input.slice(this.cursor, start).split("\n").length - 1 !== wanted) {
      return { directive, problem: `matches, but not on the ${wanted ? "next" : "same"} line`, offset: start };
    }
    const failure = this.advance({ start, end });
    this.forbidden.push(...this.implicitNots);
    return failure;
  }

  /** No two matches of a group may overlap. */
  private inAnyOrder(group: readonly Directive[]): Miss | undefined {
    const taken: Match[] = [];
    for (const directive of group) {
      for (let from = this.cursor; ;) {
        const match = this.find(directive, from);
        if (!match) return { directive, problem: NOT_FOUND, offset: this.cursor };
        const overlapped = taken.find(({ start, end }) => match.start < end && start < match.end);
        if (!overlapped) {
          taken.push(match);
          break;
        }
        from = overlapped.end;
      }
    }
    return this.advance({
      start: Math.min(...taken.map(({ start }) => start)),
      end: Math.max(...taken.map(({ end }) => end)),
    });
  }

  private advance(past: Match): Miss | undefined {
    for (const directive of this.forbidden) {
      const match = directive.pattern.find(this.input, this.cursor, past.start, this.variables);
      if (match) return { directive, problem: "found the text that it forbids", offset: match.start };
    }
    this.forbidden = [];
    this.cursor = past.end;
    return undefined;
  }
}

interface MatchSettings {
  readonly variables: Variables;
  readonly implicitNots: readonly Directive[];
  /** A label forgets the variables whose names do not start with "$". */
  readonly scoped: boolean;
}

export function findMismatches(input: string, directives: readonly Directive[], settings: MatchSettings): Mismatch[] {
  const { variables, implicitNots, scoped } = settings;
  const mismatches: Mismatch[] = [];
  for (let first = 0, start = 0; ;) {
    let last = first;
    while (last < directives.length && directives[last].kind !== "LABEL") last++;
    const label = directives.at(last);
    const end = label ? label.pattern.find(input, start, input.length, variables)?.end : input.length;
    const section = { directives: directives.slice(first, last + 1), start, end: end ?? input.length };
    const failure =
      end === undefined
        ? { directive: directives[last], problem: NOT_FOUND, offset: start }
        : new SectionMatcher(input, section, variables, implicitNots).run();
    if (failure) mismatches.push({ ...failure, section, variables: new Map(variables) });
    if (!label || end === undefined) return mismatches;
    if (scoped) for (const name of variables.keys()) if (!name.startsWith("$")) variables.delete(name);
    [first, start] = [last + 1, end];
  }
}
