/** The size and alignment, in bytes, of a type as LLVM IR spells it. */
import { FLOAT_WIDTHS, type MachineFunction } from "tdsel/runtime";

interface Layout {
  readonly size: number;
  readonly align: number;
}

const TOKEN = /%(?:"[^"]*"|[\w.$-]+)|ptr addrspace\(\d+\)|<\{|\}>|\w+|\S/g;
const MAX_DEPTH = 64;

/** Reads the type at the start of `text`. Null if that is no type with a size. */
export function layoutOf(text: string, fn: MachineFunction, depth = 0): Layout | null {
  const tokens = (text.match(TOKEN) ?? []).reverse();
  const natural = (bytes: number, most: number): Layout => {
    const align = Math.min(most, 2 ** Math.ceil(Math.log2(Math.max(1, bytes))));
    return { size: Math.ceil(bytes / align) * align, align };
  };
  const read = (level: number): Layout | null => {
    const token = tokens.pop() ?? "";
    if (level > MAX_DEPTH) return null;
    if (token === "[" || token === "<") {
      const [, count] = tokens.splice(-2);
      const element = read(level + 1);
      tokens.pop();
      if (!element || !/^\d{1,10}$/.test(count)) return null;
      const size = element.size * Number(count);
      return token === "<" ? natural(size, Infinity) : { size, align: element.align };
    }
    if (token === "{" || token === "<{") return readFields(token === "<{", level);
    if (token.startsWith("%")) return layoutOf(fn.module.definition(token) ?? "", fn, level + 1);
    if (token.startsWith("ptr")) return natural(fn.subtarget.pointerType(Number(/\d+/.exec(token) ?? 0)).bits / 8, 8);
    const bytes = Math.ceil((FLOAT_WIDTHS.get(token) ?? Number(/^i(\d+)$/.exec(token)?.[1])) / 8);
    return bytes ? natural(bytes, FLOAT_WIDTHS.has(token) ? Infinity : 8) : null;
  };
  const readFields = (isPacked: boolean, level: number): Layout | null => {
    let [size, align] = [0, 1];
    for (let more = !tokens.at(-1)?.startsWith("}") || !tokens.pop(); more; more = tokens.pop() === ",") {
      const field = read(level + 1);
      if (!field) return null;
      const step = isPacked ? 1 : field.align;
      [size, align] = [Math.ceil(size / step) * step + field.size, Math.max(align, step)];
    }
    return { size: Math.ceil(size / align) * align, align };
  };
  return read(depth);
}
