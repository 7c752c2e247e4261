/** The execution modes that a kernel's metadata asks for. */
import { ir } from "tdsel/runtime";
import type { Source } from "../types/source.js";
import { kernelAttributes, numberTypes } from "../tables.js";
import { laneOf, type Type } from "../types/type.js";

/** The mode's name or number, then its operands. */
export type ExecutionMode = [mode: string | number, ...operands: number[]];

export function executionModes(source: Source, symbol: string): ExecutionMode[] {
  const modes = kernelAttributes.flatMap(({ Metadata, Mode }): ExecutionMode[] => {
    const inside = source.metadata.attachment(symbol, Metadata);
    if (inside === undefined) return [];
    return [[Mode, ...(Mode === "VecTypeHint" ? [typeHint(source.type(inside))] : ir.integersIn(inside))]];
  });
  for (const rest of source.metadata.about("!spirv.ExecutionMode", symbol)) {
    const [mode, ...operands] = ir.integersIn(rest);
    modes.push([mode, ...operands]);
  }
  return modes;
}

function typeHint(type: Type): number {
  const lane = numberTypes.find(({ Type }) => Type === laneOf(type).text);
  return ((type.kind === "vector" ? type.count : 0) << 16) | (lane?.Hint ?? 0);
}
