import { expect } from "chai";
import { matcherFor } from "../../runtime/engine/match/matcher.js";
import { findNaively } from "../../runtime/engine/match/naive.js";
import { MatchState } from "../../runtime/engine/match/state.js";
import { MirFile } from "../../runtime/index.js";
import { Random } from "../support/random.js";
import { mirFunction, toyTarget } from "../support/toy-target.js";

const OPERATORS = { add: "G_ADD", sub: "G_SUB", and: "G_AND", shl: "G_SHL" };
const CONSTANTS = [0, 1, -1, 200];

function randomRules(random: Random): string {
  const pick = (items) => items[random.below(items.length)];
  const operand = (depth, names) => {
    const kind = random.below(depth > 0 ? 10 : 7);
    const name = kind === 0 && names.length > 0 ? pick(names) : `$n${random.below(1e9)}`;
    if (kind < 3) return names.push(name) && `Word:${name}`;
    return (
      [`simm8:${name}`, `imm:${name}`, String(pick(CONSTANTS)), `Doubled:${name}`][kind - 3] ?? node(depth - 1, names)
    );
  };
  const node = (depth, names) =>
    `(i32 (${pick(Object.keys(OPERATORS))} ${operand(depth, names)}, ${operand(depth, names)}))`;
  const patterns = Array.from({ length: 150 }, () => {
    const predicates = random.below(4) === 0 ? "let Predicates = [HasFast];" : "";
    return `def : Pat<${node(2, [])}, (MOVI 0)> { let AddedComplexity = ${random.below(12)}; ${predicates} }`;
  });
  const forms =
    "def Doubled : OperandForms<[OperandForm<(shl Word:$x, 1), (ops $x)>, OperandForm<(add Word:$x, Word:$x), (ops $x)>]>;";
  return [forms, ...patterns].join("\n");
}

function randomBody(random: Random): string {
  const lines = ["%0:ints(s32) = COPY $r0", "%1:reals(s32) = COPY $f0"];
  CONSTANTS.forEach((value) => lines.push(`%${lines.length}:ints(s32) = G_CONSTANT i32 ${value}`));
  const value = () => `%${random.below(2) ? random.below(6) : lines.length - 1 - random.below(4)}`;
  while (lines.length < 600)
    lines.push(`%${lines.length}:ints(s32) = ${Object.values(OPERATORS)[random.below(4)]} ${value()}, ${value()}`);
  return lines.join("\n");
}

describe("the decision tree", () => {
  for (const seed of [1, 2, 3, 4]) {
    it(`picks the rule that the naive matcher picks (seed ${seed})`, () => {
      const random = new Random(seed);
      const subtarget = toyTarget(randomRules(random)).subtarget({ features: seed % 2 ? "+fast" : "" });
      const [fn] = new MirFile(mirFunction(randomBody(random))).functions(() => subtarget);
      const matcher = matcherFor(subtarget, "select");
      const picked = new Set();
      for (const instr of fn.blocks[0].instructions()) {
        const naive = findNaively(matcher, new MatchState().start(fn, instr))?.index;
        expect(matcher.find(instr, new MatchState().start(fn, instr))?.index, `line ${instr.line}`).to.equal(naive);
        picked.add(naive);
      }
      expect(picked.size).to.be.above(25);
    });
  }
});
