/** `tdsel explain`: the rules that each instruction met, as text. */
import type { RuleSource } from "../../../runtime/index.js";
import { InputError } from "../files/errors.js";
import { noSuchFunction } from "./draw.js";
import { displayPath } from "../files/paths.js";
import type { Session } from "../run/session.js";
import { Tracer, type InstrTrace, type TraceFilter, type TraceStep } from "./trace.js";

const MOST_MISSES = 8;
/** A pass that takes more steps than this for one instruction is summarised. */
const MOST_STEPS = 16;
const FIRST_STEPS = 4;
const MOST_RULES = 12;

export interface ExplainOptions extends TraceFilter {
  /** Shows every step and every rule that missed, not just the first and the nearest. */
  readonly all?: boolean;
}

type ShowSource = (source: RuleSource) => string;

function formatStep({ pass, instr, source, detail, misses }: TraceStep, show: ShowSource, most: number): string[] {
  const lines = [`  ${pass}: ${instr}`, `    ${source ? `fired ${show(source)}` : "failed"}`];
  if (detail) lines.push(...detail.split("; ").map((part) => `      ${part}`));
  for (const miss of misses.slice(0, most)) lines.push(`    missed ${show(miss.source)}`, `      ${miss.reason}`);
  if (misses.length > most) lines.push(`    missed ${misses.length - most} more, which --all shows`);
  return lines;
}

/** The first steps of a pass, and how often each rule fired after those. A failure is always shown. */
function summarise(steps: readonly TraceStep[], show: ShowSource): string[] {
  const rest = steps.slice(FIRST_STEPS);
  const counts = new Map<string, number>();
  for (const { source } of rest) if (source) counts.set(show(source), (counts.get(show(source)) ?? 0) + 1);
  const rules = [...counts].sort(([, a], [, b]) => b - a);
  const inFull = (some: readonly TraceStep[]): string[] => some.flatMap((step) => formatStep(step, show, MOST_MISSES));
  return [
    ...inFull(steps.slice(0, FIRST_STEPS)),
    `  ${steps[0].pass}: ${rest.length} more steps, which --all shows`,
    ...rules.slice(0, MOST_RULES).map(([rule, count]) => `    ${count} times ${rule}`),
    ...(rules.length > MOST_RULES ? [`    and ${rules.length - MOST_RULES} more rules`] : []),
    ...inFull(rest.filter(({ source }) => !source)),
  ];
}

function formatTrace(trace: InstrTrace, show: ShowSource, all = false): string {
  const steps = [...new Set(trace.steps.map(({ pass }) => pass))].flatMap((pass) => {
    const own = trace.steps.filter((step) => step.pass === pass);
    if (!all && own.length > MOST_STEPS) return summarise(own, show);
    return own.flatMap((step) => formatStep(step, show, all ? Infinity : MOST_MISSES));
  });
  const head = `line ${trace.line}, in ${trace.function}: ${trace.text}`;
  return `${[head, ...(steps.length > 0 ? steps : ["  no rule fired for it: it needs none, or became part of another"])].join("\n")}\n`;
}

/** If a pass fails, what happened up to there is written before the error is thrown on. */
export function explainSession(session: Session, options: ExplainOptions, write: (text: string) => void): void {
  const { sourcePath } = session.loaded;
  const tracer = new Tracer(options);
  const paths = new Map<string, string>();
  const show: ShowSource = ({ file, line, text }) => {
    if (!paths.has(file)) paths.set(file, displayPath(sourcePath(file)));
    return `${paths.get(file)}:${line}: ${text}`;
  };
  try {
    session.compile(() => {}, { ...tracer.options, filetype: "null" });
  } finally {
    const traces = [...tracer.traces.values()].filter(({ steps }) => steps.length > 0 || options.line !== undefined);
    write(traces.map((trace) => formatTrace(trace, show, options.all)).join("\n"));
  }
  const { functionNames, traces } = tracer;
  if (options.function !== undefined && !functionNames.includes(options.function)) {
    throw noSuchFunction(options.function, functionNames);
  }
  if (options.line !== undefined && traces.size === 0)
    throw new InputError(`there is no instruction on line ${options.line}`);
}
