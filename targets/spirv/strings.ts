/** Strings, as llc's SPIR-V instructions spell them. */
import type { Instr } from "tdsel/runtime";

/** Reads the words that start at operand `index`, four bytes each, up to a zero byte. */
export function decodeString(instr: Instr, index: number): { text: string; end: number } {
  const bytes: number[] = [];
  for (let at = index; ; at++) {
    for (let shift = 0n; shift < 32n; shift += 8n) {
      const byte = Number((instr.imm(at) >> shift) & 0xffn);
      if (byte === 0) return { text: new TextDecoder().decode(Uint8Array.from(bytes)), end: at + 1 };
      bytes.push(byte);
    }
  }
}
