import type { ErrorNote, MachineFunction, PassError } from "../../../runtime/mir/index.js";
import { findMisses } from "./misses.js";

const MOST_NOTES = 4;

/** The kinds of rule that would have prevented an error. */
const REMEDIES = new Map([
  ["cannot-legalize", ["legality", "lower"]],
  ["cannot-map", ["mapping"]],
  ["cannot-select", ["select"]],
]);

/** The nearest misses, as notes. It fits `RunnerOptions.explainFailure`. */
export function explainFailure({ code, instr }: PassError, fn: MachineFunction): ErrorNote[] {
  const kinds = REMEDIES.get(code);
  if (!kinds || !instr.block) return [];
  const misses = kinds.flatMap((kind) => findMisses(kind, instr, fn));
  const notes: ErrorNote[] = misses
    .slice(0, MOST_NOTES)
    .map(({ source, reason }) => ({ source, message: `missed: ${reason}` }));
  if (misses.length > MOST_NOTES)
    notes.push({ message: `'tdsel explain --all' shows ${misses.length - MOST_NOTES} more` });
  return notes;
}

export function remediesFor(code: string): readonly string[] {
  return REMEDIES.get(code) ?? [];
}
