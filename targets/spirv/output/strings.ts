/** SPIR-V's literal strings. */
import type { Instr } from "tdsel/runtime";
import { decodeName } from "../ir/source.js";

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

export function quoted(text: string): string {
  return `"${text.replaceAll(/["\\]/g, "\\$&")}"`;
}
