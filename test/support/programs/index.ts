/**
 * Seeded random LLVM IR without undefined behaviour. Each function is `i64 (i64, i64, i64, ptr)`, where the pointer
 * is to 256 writable bytes aligned to 32.
 */
import { Random } from "../random.js";
import { branch, call, loop, multiway, stack, table } from "./control-steps.js";
import { float } from "./float-step.js";
import { arithmetic, binary, choose, divide, funnel, memory, overflow, shift, unary } from "./integer-steps.js";
import { Program, type Step, USUAL_WIDTHS } from "./program.js";
import { vector } from "./vector-step.js";

const ODD_WIDTHS = [1, 3, 7, 8, 13, 16, 24, 31, 32, 33, 48, 63, 64, 65, 96, 128];
const PLAIN = [...Array<Step>(5).fill(arithmetic), shift, shift, divide, choose, memory, branch, loop];

const PROFILES = {
  int: [USUAL_WIDTHS, PLAIN],
  odd: [ODD_WIDTHS, PLAIN],
  bits: [
    [...USUAL_WIDTHS, 24, 128],
    [arithmetic, unary, unary, binary, binary, funnel, overflow],
  ],
  float: [USUAL_WIDTHS, [arithmetic, float, float, float, branch]],
  vector: [USUAL_WIDTHS, [arithmetic, vector, vector, vector, loop]],
  control: [USUAL_WIDTHS, [...PLAIN, multiway, multiway, call, call, table, stack]],
} satisfies Record<string, [number[], Step[]]>;

export type Profile = keyof typeof PROFILES;
export const profiles = Object.keys(PROFILES) as Profile[];

/** A module that defines @f0, @f1 and so on: `count` functions of `steps` steps each. */
export function randomModule(profile: Profile, { count = 1, seed = 0, steps = 12 } = {}): string {
  const [widths, kinds] = PROFILES[profile];
  const globals = new Set<string>();
  const functions = Array.from({ length: count }, (_, index) => {
    const program = new Program(new Random(`${profile}/${seed + index}`), widths, kinds);
    if (kinds.includes(stack)) program.statement("%frame = alloca [64 x i8], align 16");
    program.steps(steps);
    program.statement(`ret i64 ${program.digest(64)}`);
    for (const item of program.globals) globals.add(item);
    const head = `define dso_local i64 @f${index}(i64 %a, i64 %b, i64 %c, ptr %p) nounwind {`;
    return [head, "entry:", ...program.lines, "}"].join("\n");
  });
  return `${[...[...globals].sort(), ...functions].join("\n\n")}\n`;
}
