/** Writes a random function of a few operations, each of which may read what those before it have computed. */
import type { LLT } from "../../../runtime/mir/index.js";
import { Aim } from "./aim.js";
import { branch, call, jump, jumpTable, loop } from "./control.js";
import type { Traits, Value } from "./draft.js";
import { OPERATIONS } from "./operations.js";
import { RandomFunction } from "./random-function.js";
import type { Random } from "./random.js";
import type { Experience, Goal } from "./steering.js";
import type { Terrain } from "./terrain.js";

/** Most combines and most patterns with several nodes are about these. */
const COMMON = "ADD SUB MUL AND OR XOR SHL LSHR ASHR ICMP SELECT SEXT_INREG ZEXT SEXT TRUNC LOAD STORE"
  .split(" ")
  .map((name) => `G_${name}`);
const ALL = [...OPERATIONS.keys()];
const CONTROL = new Map([
  ["G_BRCOND", [branch]],
  ["G_BR", [jump]],
  ["G_BRJT", [jumpTable]],
  ["G_PHI", [branch, loop]],
]);
/** What a brief may ask for. */
export const DRAWN_OPCODES: readonly string[] = [...ALL, ...CONTROL.keys()].sort();
/** How often a step is drawn again when it has something that the description is known to lack. */
const MAX_DRAWS = 12;

export interface Brief {
  /** A rule for the last operation to match. */
  readonly goal?: Goal;
  /** Only these opcodes are drawn, beside what brings operands in and results out. */
  readonly opcodes?: readonly string[];
}

class Author {
  private depth = 0;

  constructor(
    private readonly f: RandomFunction,
    private readonly experience: Experience,
    private readonly opcodes: readonly string[] | undefined,
  ) {}

  /** Results before the last are often read only by the next operation, which then decides which of their bits matter. */
  step(isLast: boolean, goal?: Goal): void {
    const { f } = this;
    const accepted = (traits: Traits): boolean => this.experience.accepts(traits, f.random);
    for (let draws = 0; draws < MAX_DRAWS; draws++) {
      const write = (): boolean => {
        const results = goal && draws < 2 ? new Aim(f, goal.table, goal.row).build() : this.operation();
        for (const result of results ?? []) {
          if (isLast || f.random.chance(0.25)) f.keep(result);
          else f.values.push(result);
        }
        return results !== null;
      };
      if (f.attempt(write, accepted)) return;
    }
  }

  private operation(): Value[] {
    const { f } = this;
    const { random } = f;
    const opcode = random.pick(this.opcodes ?? (random.chance(0.5) ? COMMON : ALL));
    const wanted = CONTROL.get(opcode);
    if (this.depth > 1 || (!wanted && !random.chance(0.1))) return OPERATIONS.get(opcode)?.(f) ?? [];
    if (!wanted && random.chance(0.15)) return [call(f) ?? f.value(f.type())];
    const inner = (type: LLT): Value => {
      const [result] = random.chance(0.6) ? this.operation() : [];
      return result ? f.convert(result, type) : f.operand(type);
    };
    this.depth++;
    try {
      return [random.pick(wanted ?? [branch, branch, branch, loop, loop, jump, jumpTable])(f, f.type(), inner)];
    } finally {
      this.depth--;
    }
  }
}

export function writeFunction(
  random: Random,
  terrain: Terrain,
  experience: Experience,
  { goal, opcodes }: Brief,
): ReturnType<RandomFunction["finish"]> {
  const f = new RandomFunction(random, terrain);
  f.maxBits = random.chance(0.85) ? random.pick([8, 32, 64, 64, 64, 64]) : random.pick([128, 128, 128, 256]);
  f.isUniform = terrain.hasLanes && random.chance(0.4);
  const author = new Author(f, experience, opcodes);
  for (let before = random.pick(goal ? [0, 0, 0, 1] : [0, 0, 1, 1, 2, 3]); before > 0; before--) author.step(false);
  author.step(true, goal);
  return f.finish();
}
