/** Names and strings, as the IR and llc's SPIR-V instructions spell them. */
import type { Instr } from "tdsel/runtime";

/** The bytes that the inside of an IR string stands for. */
export function bytesOfString(text: string): number[] {
  return [...text.matchAll(/\\(\\|[\da-f]{2})|[^]/gi)].map(([char, escape]) =>
    escape && escape !== "\\" ? parseInt(escape, 16) : char.charCodeAt(0),
  );
}

/** The name that a symbol such as `@"a b"` stands for. */
export function nameOf(symbol: string): string {
  return symbol[1] === '"' ? decodeName(bytesOfString(symbol.slice(2, -1))) : symbol.slice(1);
}

/** Bytes that are not UTF-8 are read as Latin-1. */
function decodeName(bytes: readonly number[]): string {
  try {
    return decodeURIComponent(bytes.map((byte) => `%${byte.toString(16).padStart(2, "0")}`).join(""));
  } catch {
    return bytes.map((byte) => String.fromCharCode(byte)).join("");
  }
}

export function symbolFor(name: string): string {
  if (/^[\w.$-]+$/.test(name)) return `@${name}`;
  return `@"${encodeURIComponent(name).replaceAll("%", "\\")}"`;
}

/** Reads the words that start at operand `index`, four bytes each, up to a zero byte. */
export function decodeString(instr: Instr, index: number): { text: string; end: number } {
  const bytes: number[] = [];
  for (let at = index; ; at++) {
    for (let shift = 0n; shift < 32n; shift += 8n) {
      const byte = Number((instr.imm(at) >> shift) & 0xffn);
      if (byte === 0) return { text: decodeName(bytes), end: at + 1 };
      bytes.push(byte);
    }
  }
}
