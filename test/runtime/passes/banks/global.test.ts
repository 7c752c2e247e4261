/** Global bank selection against exhaustive search, with the cost model written out again from the manual. */
import { expect } from "chai";
import { compileMir } from "../../../../runtime/index.js";
import { Random } from "../../../support/random.js";
import { mirFunction, toyTarget } from "../../../support/toy-target.js";

const BANKS = ["Ints", "Reals"];
const OPCODES = ["G_ADD", "G_SUB", "G_MUL", "G_AND", "G_PHI"];
/** Of the entry, the loop and the exit. */
const WEIGHTS = [1, 8, 1];

interface Value {
  readonly opcode: string;
  readonly block: number;
  /** Earlier values; a negative one is an argument, which arrives in the bank `~operand`. */
  readonly operands: number[];
}

function randomMachine(random: Random) {
  const own = Object.fromEntries(OPCODES.map((opcode) => [opcode, BANKS.map(() => random.below(7))]));
  const moves = BANKS.map(() => 1 + random.below(4));
  const target = toyTarget(
    BANKS.flatMap((bank, i) => [
      `def : MoveCost<${bank}, ${BANKS[1 - i]}, ${moves[i]}>;`,
      ...OPCODES.map((opcode) => `def : Mapping<[${opcode}], [i32], [${bank}], cost = ${own[opcode][i]}>;`),
    ]).join("\n"),
  );
  return { own, moves, target };
}

function randomValues(random: Random): Value[] {
  const values: Value[] = [];
  const earlier = () => random.below(values.length + 2) - 2;
  const compute = (block: number, count: number) => {
    for (let i = 0; i < count; i++)
      values.push({ opcode: random.pick(OPCODES.slice(0, 4)), block, operands: [earlier(), earlier()] });
  };
  compute(0, 1 + random.below(2));
  const phis = Array.from({ length: 1 + random.below(2) }, () => ({
    opcode: "G_PHI",
    block: 1,
    operands: [earlier()],
  }));
  values.push(...phis);
  compute(1, 2 + random.below(4));
  for (const phi of phis) phi.operands.push(values.length - 1 - random.below(2));
  compute(2, 1 + random.below(2));
  return values;
}

function mirOf(values: readonly Value[]): string {
  const name = (value: number) => (value < 0 ? `%in${~value}` : `%v${value}`);
  const lines = (block: number) =>
    values.flatMap(({ opcode, operands, block: home }, i) => {
      const uses = operands.map((operand, at) => (opcode === "G_PHI" ? `${name(operand)}, %bb.${at}` : name(operand)));
      return home === block ? [`${name(i)}:_(s32) = ${opcode} ${uses.join(", ")}`] : [];
    });
  return mirFunction(
    [
      ...["bb.0:", "successors: %bb.1", "%in0:_(s32) = COPY $r0", "%in1:_(s32) = COPY $f0", ...lines(0)],
      ...["bb.1:", "successors: %bb.1, %bb.2", ...lines(1), "G_BRCOND %in0, %bb.1"],
      ...["bb.2:", ...lines(2), "RET"],
    ].join("\n"),
  );
}

function costOf({ own, moves }: ReturnType<typeof randomMachine>, values: readonly Value[], banks: readonly number[]) {
  let total = 0;
  values.forEach(({ opcode, block, operands }, user) => {
    total += WEIGHTS[block] * own[opcode][banks[user]];
    operands.forEach((operand, at) => {
      const [from, home] = operand < 0 ? [~operand, 0] : [banks[operand], values[operand].block];
      if (from !== banks[user])
        total += moves[from] * Math.min(WEIGHTS[home], WEIGHTS[opcode === "G_PHI" ? at : block]);
    });
  });
  return total;
}

/** Whether the graph vanishes if values with at most two neighbours are taken out, and those neighbours joined. */
function isSeriesParallel(values: readonly Value[]): boolean {
  const neighbours = new Map(values.map((_, i) => [i, new Set<number>()]));
  const join = (a: number, b: number) => a !== b && neighbours.get(a)?.add(b) && neighbours.get(b)?.add(a);
  values.forEach(({ operands }, user) => operands.forEach((operand) => operand >= 0 && join(user, operand)));
  for (;;) {
    const [value, around] = [...neighbours].find(([, set]) => set.size <= 2) ?? [];
    if (value === undefined) return neighbours.size === 0;
    neighbours.delete(value);
    for (const other of around) neighbours.get(other).delete(value);
    if (around.size === 2) join(...([...around] as [number, number]));
  }
}

describe("global bank selection", () => {
  const trials: { isExact: boolean; least: number; global: number; greedy: number; mir: string }[] = [];

  before(() => {
    const random = new Random("banks");
    for (let round = 0; round < 4; round++) {
      const machine = randomMachine(random);
      for (let trial = 0; trial < 150; trial++) {
        const values = randomValues(random);
        const mir = mirOf(values);
        const [global, greedy] = (["global", "greedy"] as const).map((bankMode) => {
          const mapped = compileMir(mir, machine.target, { runPasses: ["regbankselect"], bankMode, verify: true });
          return costOf(
            machine,
            values,
            values.map((_, i) => Number(mapped.includes(`%v${i}:reals(`))),
          );
        });
        const all = Array.from({ length: 2 ** values.length }, (_, code) => values.map((_, i) => (code >> i) & 1));
        const least = Math.min(...all.map((banks) => costOf(machine, values, banks)));
        trials.push({ isExact: isSeriesParallel(values), least, global, greedy, mir });
      }
    }
  });

  it("finds the least cost wherever the graph of values is series-parallel", () => {
    const exact = trials.filter(({ isExact }) => isExact);
    expect(exact.length).to.be.greaterThan(300);
    for (const { global, least, mir } of exact) expect(global, mir).to.equal(least);
  });

  it("mostly finds it in denser graphs, and comes near it in the rest", () => {
    const dense = trials.filter(({ isExact }) => !isExact);
    expect(dense.length).to.be.greaterThan(50);
    expect(dense.filter(({ global, least }) => global === least).length).to.be.at.least(0.9 * dense.length);
    for (const { global, least, mir } of dense) expect(global, mir).to.be.at.most(1.25 * least);
  });

  it("is needed: the greedy choice misses it in many", () => {
    expect(trials.filter(({ greedy, least }) => greedy > least).length).to.be.greaterThan(trials.length / 10);
  });
});
