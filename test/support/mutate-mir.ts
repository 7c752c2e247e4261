import type { Random } from "./random.js";

const OPERANDS = "0|-1|65|4294967296|i32 1|$noreg|%bb.0|@g|&h|%stack.0|!1|intpred(eq)|undef %0|float 1.0".split("|");
const TYPES =
  "s1|s7|s8|s16|s32|s48|s64|s80|s128|p0|p1|p3|<2 x s1>|<3 x s8>|<2 x s16>|<4 x s32>|<8 x s32>|<2 x p0>".split("|");
const TYPE = /(?<=\()(?:[sp]\d+|<\d+ x [sp]\d+>)(?=\))/g;
const OPCODE = /\bG_\w+|(?<=@)llvm\.[\w.]+/g;
const REGISTER = /(?<=[ ,]) ?%\w+(?:\([^)]*\))?(?=,|$| ::)/gm;

/** Edits a function so that it mostly still reads, and so reaches the passes. `others` lends opcodes and intrinsics. */
export function mutateMir(text: string, random: Random, others: readonly string[]): string {
  const pickFrom = (source: string, pattern: RegExp) => random.pick(source.match(pattern) ?? [""]);
  const replaceOne = (pattern: RegExp, replacement: string) => {
    let left = random.below(text.match(pattern)?.length ?? 1);
    return text.replace(pattern, (found) => (left-- === 0 ? replacement : found));
  };
  const edits = [
    () => replaceOne(OPCODE, pickFrom(random.pick(others), OPCODE)),
    () => replaceOne(REGISTER, random.pick(OPERANDS)),
    () => replaceOne(REGISTER, pickFrom(text, REGISTER)),
    () => replaceOne(TYPE, random.pick(TYPES)),
    () => text.replaceAll(`(${pickFrom(text, TYPE)})`, `(${random.pick(TYPES)})`),
    () => replaceOne(/ ::.*/g, ""),
    () => replaceOne(/, [^,\n]+$/gm, ""),
    () => replaceOne(/(?<= )-?\d+\b/g, random.pick(["0", "-1", "3", "64", "4294967296", "x"])),
    () => replaceOne(/^ {4}.*\n/gm, ""),
  ];
  for (let left = 1 + random.below(2); left > 0; left--) text = random.pick(edits)();
  return text;
}
