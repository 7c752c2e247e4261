/** The opcodes that move bits and lanes about, or that do not pass on all poison. */
import { vector } from "../../../../runtime/mir/types.js";
import { eq, ite, not, or, zext } from "../terms/build.js";
import { bitsFor } from "../terms/counts.js";
import { constant, FALSE, TRUE, type Term } from "../terms/term.js";
import { INTEGER_OPCODES, isBelow } from "./integers.js";
import { knownNumber } from "./obstacles.js";
import { lanewise, readTruth, type Semantics } from "./operation.js";
import { bitsIn, laneOf, regroup, valueFrom, type Value } from "./value.js";

const joined: Semantics = ({ types, args }) => [regroup(args, types[0])];

const listed: Semantics = ({ types: [type], args }) => {
  const parts = args.length === 1 ? new Array<Value>(type.lanes).fill(args[0]) : args;
  return [
    { type, lanes: parts.map(({ lanes }) => zext(lanes[0], type.bits)), poison: parts.map(({ poison }) => poison[0]) },
  ];
};

const extracted =
  (unit: (whole: Value) => number): Semantics =>
  ({ types, args: [whole, at] }) => [regroup([whole], types[0], knownNumber(at.lanes[0]) * unit(whole))];

const inserted =
  (unit: (whole: Value) => number): Semantics =>
  ({ types: [type], args: [whole, part, at] }) => {
    const low = knownNumber(at.lanes[0]) * unit(whole);
    const keep = (from: number, to: number): Value[] =>
      from < to ? [regroup([whole], vector(to - from, type.withBits(1).element), from)] : [];
    return [regroup([...keep(0, low), part, ...keep(low + part.type.size, type.size)], type)];
  };

function isLane({ lanes: [index] }: Value, lane: number): Term {
  const width = Math.max(index.width, bitsFor(lane));
  return eq(zext(index, width), constant(width, lane));
}

function isBadIndex(index: Value, { type }: Value): Term {
  return or(index.poison[0], not(isBelow(index.lanes[0], type.lanes)));
}

function reduction(opcode: string): Semantics {
  const combine = lanewise(INTEGER_OPCODES[opcode]);
  return ({ types: [type], args: [whole], world }) => {
    const { lanes, poison } = whole.lanes
      .map((_, i) => laneOf(whole, i))
      .reduce((a, b) => combine({ opcode, types: [a.type], args: [a, b], world })[0]);
    return [{ type, lanes: [world.resize(lanes[0], type.bits)], poison }];
  };
}

const REDUCED = ["ADD", "MUL", "AND", "OR", "XOR", "SMIN", "SMAX", "UMIN", "UMAX"];

export const LANE_OPCODES: Record<string, Semantics> = {
  ...Object.fromEntries(REDUCED.map((opcode) => [`VECREDUCE_${opcode}`, reduction(opcode)])),
  IMPLICIT_DEF: ({ types: [type], world }) => [
    regroup(
      Array.from({ length: type.lanes }, () => valueFrom(world.arbitrary(type.bits))),
      type,
    ),
  ],
  FREEZE: ({ args: [{ type, lanes, poison }], world }) => {
    const frozen = lanes.map((lane, i) =>
      poison[i] === FALSE ? lane : ite(poison[i], world.arbitrary(type.bits), lane),
    );
    return [{ type, lanes: frozen, poison: lanes.map(() => FALSE) }];
  },
  SELECT: ({ types: [type], args: [condition, a, b] }) => {
    const truths = a.lanes.map((_, i) => readTruth(condition.lanes[i] ?? condition.lanes[0], condition.type));
    const poison = truths.map(({ bit, isInvalid }, i) =>
      or(isInvalid, condition.poison[i] ?? condition.poison[0], ite(bit, a.poison[i], b.poison[i])),
    );
    return [{ type, lanes: truths.map(({ bit }, i) => ite(bit, a.lanes[i], b.lanes[i])), poison }];
  },
  BITCAST: joined,
  MERGE_VALUES: joined,
  CONCAT_VECTORS: joined,
  BUILD_VECTOR: listed,
  BUILD_VECTOR_TRUNC: listed,
  SPLAT_VECTOR: listed,
  UNMERGE_VALUES: ({ types, args }) => types.map((type, i) => regroup(args, type, i * type.size)),
  EXTRACT: extracted(() => 1),
  EXTRACT_SUBVECTOR: extracted(({ type }) => type.bits),
  INSERT: inserted(() => 1),
  INSERT_SUBVECTOR: inserted(({ type }) => type.bits),
  EXTRACT_VECTOR_ELT: ({ types: [type], args: [whole, index], world }) => {
    const pick = (terms: readonly Term[]): Term =>
      terms.reduceRight((rest, term, i) => ite(isLane(index, i), term, rest));
    const poison = or(isBadIndex(index, whole), pick(whole.poison));
    return [{ type, lanes: [world.resize(pick(whole.lanes), type.bits)], poison: [poison] }];
  },
  INSERT_VECTOR_ELT: ({ types: [type], args: [whole, element, index] }) => {
    const lanes = whole.lanes.map((lane, i) => ite(isLane(index, i), zext(bitsIn(element), type.bits), lane));
    const poison = whole.poison.map((old, i) => ite(isLane(index, i), element.poison[0], old));
    return [{ type, lanes, poison: poison.map((lane) => or(lane, isBadIndex(index, whole))) }];
  },
  SHUFFLE_VECTOR: ({ types: [type], args, mask = [] }) => {
    const [lanes, poison] = [args.flatMap((arg) => arg.lanes), args.flatMap((arg) => arg.poison)];
    return [
      { type, lanes: mask.map((i) => lanes[i] ?? constant(type.bits, 0)), poison: mask.map((i) => poison[i] ?? TRUE) },
    ];
  },
};

/** `a` where the condition holds, else `b`. */
export function choose(condition: Term, a: Value, b: Value): Value {
  const pick = (left: readonly Term[], right: readonly Term[]): Term[] =>
    left.map((x, i) => ite(condition, x, right[i]));
  return { type: a.type, lanes: pick(a.lanes, b.lanes), poison: pick(a.poison, b.poison) };
}

export function isAnyPoison(...values: Value[]): Term {
  return or(...values.flatMap(({ poison }) => poison));
}
