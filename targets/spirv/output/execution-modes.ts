/** The execution modes that a kernel's metadata asks for. */
import { nameOf, type Source } from "../ir/source.js";
import { kernelAttributes } from "../tables.js";
import { laneOf, type Type } from "../types/type.js";

/** The mode's name or number, then its operands. */
export type ExecutionMode = [mode: string | number, ...operands: number[]];

/** In the order of their codes in `VecTypeHint`. */
const HINTED_LANES = ["i8", "i16", "i32", "i64", "half", "float", "double"];

export function executionModes(source: Source, symbol: string): ExecutionMode[] {
  const kernel = source.function(symbol);
  const modes = kernelAttributes.flatMap(({ Metadata, Mode }): ExecutionMode[] => {
    const inside = source.attachment(kernel, Metadata);
    if (inside === undefined) return [];
    return [[Mode, ...(Mode === "VecTypeHint" ? [typeHint(source.type(inside))] : numbersIn(inside))]];
  });
  for (const inside of source.children(source.node("!spirv.ExecutionMode"))) {
    const [, target, rest] = /^ptr (@(?:"[^"]*"|[^,]+))(.*)/.exec(inside) ?? [];
    const [mode, ...operands] = numbersIn(rest ?? "");
    if (target && nameOf(target) === nameOf(symbol)) modes.push([mode, ...operands]);
  }
  return modes;
}

function numbersIn(inside: string): number[] {
  return [...inside.matchAll(/\bi\d+ (\d+)/g)].map(([, digits]) => Number(digits));
}

function typeHint(type: Type): number {
  return ((type.kind === "vector" ? type.count : 0) << 16) | Math.max(0, HINTED_LANES.indexOf(laneOf(type).text));
}
