/** Reads the operands that name no virtual register and no block, and memory operands. */
import {
  alignmentAt,
  imm,
  MAX_TYPE_BITS,
  MemOperand,
  named,
  parseFloatLiteral,
  shuffleMask,
  symbol,
  textOperand,
} from "../mir/index.js";
import type { Operand, Subtarget, SymbolReference } from "../mir/index.js";

export const INT_PREDICATES = "eq ne ugt uge ult ule sgt sge slt sle".split(" ");
export const FLOAT_PREDICATES = "false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true".split(" ");

const SYMBOL =
  /^(?:target-flags\(([^)]*)\) +)?([@&](?:"[^"]*"|[\w.$-]+)|%(?:fixed-stack|stack|const|jump-table)\.\d+(?:\..+?)??|blockaddress\(.*\))(?: *([+-]) *(\d+))?$/;
const SYMBOL_KINDS: Record<string, SymbolReference["kind"]> = {
  "%f": "frame",
  "%s": "frame",
  "%c": "constantPool",
  "%j": "jumpTable",
  bl: "blockAddress",
};
/** llc prints a frame object's name unquoted even if it cannot read that back. The name is only a comment. */
const FRAME_NAME = /(%stack\.\d+)\.(.+?)(?= [+-] \d+|, |\)$|$)/;

function withReadableFrameName(text: string): string {
  return text.replace(FRAME_NAME, (whole, object: string, name: string) => (/^[\w.$-]+$/.test(name) ? whole : object));
}

/** A string says what is wrong with the text. */
export function readPlainOperand(text: string): Operand | string {
  const integer = /^(?:i(\d+) +)?(-?\d{1,20000}|true|false)( *\/\*.*\*\/)?$/.exec(text);
  if (integer) {
    const [, width, digits, comment] = integer;
    const value = BigInt(digits === "true" ? 1 : digits === "false" ? 0 : digits);
    if (width === undefined) return imm(value, comment ? text : "");
    return Number(width) > MAX_TYPE_BITS ? `i${width} is too wide` : imm(BigInt.asIntN(Number(width), value), text);
  }
  const call = /^(intpred|floatpred|intrinsic|shufflemask)\((.*)\)$/.exec(text);
  if (call) return readCall(call[1], call[2]);
  const reference = SYMBOL.exec(text);
  if (reference) {
    const [, flags, base, sign, offset] = reference;
    const kind = base[0] === "@" ? "global" : base[0] === "&" ? "external" : SYMBOL_KINDS[base.slice(0, 2)];
    const name = kind === "frame" ? withReadableFrameName(base) : base;
    return symbol(kind, name, sign ? BigInt(sign + offset) : 0n, flags);
  }
  const bits = parseFloatLiteral(text);
  return bits === undefined ? textOperand(text) : imm(bits, text);
}

function readCall(kind: string, argument: string): Operand | string {
  if (kind === "intrinsic") return named(kind, argument.replace(/^@/, ""));
  if (kind === "intpred" || kind === "floatpred") {
    const known = kind === "intpred" ? INT_PREDICATES : FLOAT_PREDICATES;
    const name = known.find((predicate) => predicate === argument);
    return name ? named(kind, name) : `unknown predicate '${argument}'; known: ${known.join(", ")}`;
  }
  const lanes = argument.split(",").map((lane) => (lane.trim() === "undef" ? -1 : Number(lane)));
  return lanes.every((lane) => Number.isInteger(lane) && lane >= -1)
    ? shuffleMask(lanes)
    : "a shuffle mask holds lane numbers and 'undef'";
}

const ACCESS =
  /^\(((?:(?:"[^"]*"|syncscope\("[^"]*"\)|[a-z_-]+) )+?)(?:\(([^()]*)\)|(unknown-size)|(\d+))(?: ((?:from|into|on) (?:"[^"]*"|`[^`]*`|[^,"`])+?)(?: ([+-]) (\d+))?)?(, .*)?\)$/;

/** Undefined if the text is no memory operand. */
export function readMemOperand(spelt: string, subtarget: Subtarget): MemOperand | undefined {
  const text = spelt.includes("%stack.") ? withReadableFrameName(spelt) : spelt;
  const match = ACCESS.exec(text);
  if (!match) return undefined;
  const [, words, typeText, unknownSize, bytes, place, sign, distance, rest] = match;
  const type = unknownSize ? null : subtarget.findType(typeText ?? `s${Number(bytes) * 8}`);
  if (type === undefined) return undefined;
  const offset = sign ? Number(sign + distance) : 0;
  const natural = 1 << (32 - Math.clz32(Math.max(1, ((type?.size ?? 8) + 7) >> 3) - 1));
  let [align, addressSpace] = [alignmentAt(natural, offset), 0];
  if (rest && /, (?:align|basealign|addrspace) /.test(rest)) {
    const stated = /, align (\d+)/.exec(rest) ?? /, basealign (\d+)/.exec(rest);
    if (stated && !Number.isInteger(Math.log2(Number(stated[1])))) return undefined;
    if (stated) align = alignmentAt(Number(stated[1]), offset);
    addressSpace = Number(/, addrspace (\d+)/.exec(rest)?.[1] ?? 0);
  }
  return new MemOperand({ words: words.trimEnd(), type, place, offset, align, addressSpace }, text);
}
