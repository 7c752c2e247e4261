/**
 * There are too many sequences of four instructions to list. But most end in a sum, a difference or a logical operation,
 * and then the goal and one operand say what the other has to be.
 */
import { groupBy } from "../../../../runtime/mir/index.js";
import { bitsOf, leafValue, stepValue, type Enumeration, type Value } from "./enumeration.js";
import type { Example } from "./goal.js";
import type { Operation } from "./operations.js";

type Inverse = (result: bigint, known: bigint) => bigint;
type Offer = (operation: Operation, operands: readonly Value[]) => void;

const INVERSES: readonly Inverse[] = [
  (result, known) => result - known,
  (result, known) => result + known,
  (result, known) => known - result,
  (result, known) => result ^ known,
  (result, known) => ~(result ^ known),
];

/** A last instruction with one operand, which still needs the other. */
interface Gap {
  readonly operation: Operation;
  readonly with: (other: Value) => Value[];
}

export function searchBackwards(
  all: Enumeration,
  last: readonly Operation[],
  examples: readonly Example[],
  offer: Offer,
): void {
  const kept = [...all.leaves, ...all.level(1), ...all.level(2)];
  const { value, care } = examples[0];
  const byFirst = groupBy(kept, ({ bits }) => bits[0] & care);
  const open: [first: bigint, Gap][] = [];
  for (const operation of last.filter(({ parameters }) => parameters.length === 2)) {
    const choices = operation.parameters.map((it) => kept.filter(({ of }) => it.kind !== "fixed" && of === it.of));
    const ordered = (side: number, known: Value, other: Value): Value[] =>
      side === 0 ? [known, other] : [other, known];
    const completes = (side: number, known: Value, inverse: Inverse): boolean => {
      const bits = examples.map((example, i) => inverse(example.value, known.bits[i]));
      const results = bitsOf(operation, ordered(side, known, leafValue(known.plan, null, bits)), examples.length);
      return results.every((result, i) => (result & examples[i].care) === examples[i].value);
    };
    for (const side of [0, 1].filter(
      (side) => choices[side].length > 0 && operation.parameters[1 - side].kind === "register",
    )) {
      const probes = [choices[side][0], choices[side][choices[side].length - 1]];
      const inverse = INVERSES.find((it) => probes.every((known) => completes(side, known, it)));
      for (const known of inverse ? choices[side] : []) {
        const first = (inverse?.(value, known.bits[0]) ?? 0n) & care;
        const gap = { operation, with: (other: Value): Value[] => ordered(side, known, other) };
        for (const other of byFirst.get(first) ?? []) if (all.steps-- > 0) offer(operation, gap.with(other));
        if (known.plan.kind !== "step") open.push([first, gap]);
      }
    }
    // Each operand of a logical operation gives the goal beside the goal itself, or beside its complement.
    const [left, right] = choices.map((values, side) =>
      values.filter((known) =>
        [0n, -1n].some((flip) => {
          const first = operation.compute(side === 0 ? [known.bits[0], value ^ flip] : [value ^ flip, known.bits[0]]);
          return (first & care) === value && completes(side, known, (result) => result ^ flip);
        }),
      ),
    );
    for (const a of left) for (const b of right) if (all.steps-- > 0) offer(operation, [a, b]);
  }
  const gaps = groupBy(open, ([first]) => first);
  const inner = all.operations.filter(({ isPlain }) => isPlain);
  all.each(3, inner, 2, (operation, operands, first) => {
    const fitting = gaps.get(first & care);
    if (!fitting) return;
    all.steps -= examples.length;
    const other = stepValue(operation, operands, bitsOf(operation, operands, examples.length));
    for (const [, gap] of fitting) offer(gap.operation, gap.with(other));
  });
}
