/** The opcodes that move bits and lanes about, or that do not pass on all poison. */
import { vector } from "../../../../runtime/mir/index.js";
import { add, and, eq, ite, not, or, zext } from "../terms/build.js";
import { bitsFor } from "../terms/counts.js";
import { substitute } from "../terms/rewrite.js";
import { constant, FALSE, TRUE, variablesOf, type Term } from "../terms/term.js";
import { FLOAT_OPCODES } from "./floats.js";
import { INTEGER_OPCODES, isBelow } from "./integers.js";
import { knownNumber } from "./obstacles.js";
import { lanewise, readTruth, type Semantics } from "./operation.js";
import { bitsIn, choose, isAnyPoison, laneOf, poisonedIf, regroup, valueFrom, type Contents } from "./contents.js";

const joined: Semantics = ({ types, args }) => [regroup(args, types[0])];

const listed: Semantics = ({ types: [type], args }) => {
  const parts = args.length === 1 ? new Array<Contents>(type.lanes).fill(args[0]) : args;
  return [
    { type, lanes: parts.map(({ lanes }) => zext(lanes[0], type.bits)), poison: parts.map(({ poison }) => poison[0]) },
  ];
};

const extracted =
  (unit: (whole: Contents) => number): Semantics =>
  ({ types, args: [whole, at] }) => [regroup([whole], types[0], knownNumber(at.lanes[0]) * unit(whole))];

const inserted =
  (unit: (whole: Contents) => number): Semantics =>
  ({ types: [type], args: [whole, part, at] }) => {
    const low = knownNumber(at.lanes[0]) * unit(whole);
    const keep = (from: number, to: number): Contents[] =>
      from < to ? [regroup([whole], vector(to - from, type.withBits(1).element), from)] : [];
    return [regroup([...keep(0, low), part, ...keep(low + part.type.size, type.size)], type)];
  };

function isLane({ lanes: [index] }: Contents, lane: number): Term {
  const width = Math.max(index.width, bitsFor(lane));
  return eq(zext(index, width), constant(width, lane));
}

function isBadIndex(index: Contents, { type }: Contents): Term {
  return or(index.poison[0], not(isBelow(index.lanes[0], type.lanes)));
}

/** A first value, if there is one, and then the lanes, combined in their order. */
function reduction(combine: Semantics): Semantics {
  return ({ opcode, types: [type], args, world }) => {
    const total = args
      .flatMap((arg) => arg.lanes.map((_, i) => laneOf(arg, i)))
      .reduce((a, b) => combine({ opcode, types: [a.type], args: [a, b], world })[0]);
    return [{ ...total, type, lanes: [world.resize(total.lanes[0], type.bits)] }];
  };
}

const REDUCED = ["ADD", "MUL", "AND", "OR", "XOR", "SMIN", "SMAX", "UMIN", "UMAX"];
const FLOATS_REDUCED = { SEQ_FADD: "FADD", SEQ_FMUL: "FMUL", FMINIMUM: "FMINIMUM", FMAXIMUM: "FMAXIMUM" };

export const LANE_OPCODES: Record<string, Semantics> = {
  ...Object.fromEntries([
    ...REDUCED.map((name) => [`VECREDUCE_${name}`, reduction(lanewise(INTEGER_OPCODES[name]))] as const),
    ...Object.entries(FLOATS_REDUCED).map(
      ([name, step]) => [`VECREDUCE_${name}`, reduction(FLOAT_OPCODES[step])] as const,
    ),
  ]),
  IMPLICIT_DEF: ({ types: [type], world }) => {
    const lanes = Array.from({ length: type.lanes }, () => world.arbitrary(type.bits));
    for (const lane of lanes) world.fickle.add(lane);
    return [{ type, lanes, poison: lanes.map(() => FALSE) }];
  },
  FREEZE: ({ args: [{ type, lanes, poison }], world }) => {
    world.hasFrozen = true;
    const fickle = variablesOf(...lanes).filter((bits) => world.fickle.has(bits));
    const settled = new Map(fickle.map((bits) => [bits, world.arbitrary(bits.width)]));
    const frozen = lanes
      .map((lane) => substitute(lane, settled))
      .map((lane, i) => (poison[i] === FALSE ? lane : ite(poison[i], world.arbitrary(type.bits), lane)));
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
  VECTOR_COMPRESS: ({ types: [type], args: [whole, mask, rest] }) => {
    const bits = mask.lanes.map((lane) => zext(lane, 1));
    const countBefore = (end: number): Contents =>
      valueFrom(add(constant(32, 0), ...bits.slice(0, end).map((bit) => zext(bit, 32))));
    const laneAt = (place: number): Contents =>
      bits.reduce(
        (other, bit, i) => choose(and(bit, isLane(countBefore(i), place)), laneOf(whole, i), other),
        laneOf(rest, place),
      );
    return [
      poisonedIf(
        isAnyPoison(mask),
        regroup(
          bits.map((_, place) => laneAt(place)),
          type,
        ),
      ),
    ];
  },
  SHUFFLE_VECTOR: ({ types: [type], args, mask = [] }) => {
    const [lanes, poison] = [args.flatMap((arg) => arg.lanes), args.flatMap((arg) => arg.poison)];
    return [
      { type, lanes: mask.map((i) => lanes[i] ?? constant(type.bits, 0)), poison: mask.map((i) => poison[i] ?? TRUE) },
    ];
  },
};
