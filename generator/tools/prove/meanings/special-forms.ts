/** The operators of effects that are neither opcodes nor expressions. Each evaluates only the arguments that it needs. */
import { scalar, type LLT } from "../../../../runtime/mir/index.js";
import { knownNumber, unspecified } from "../semantics/obstacles.js";
import { either, isEqual } from "../semantics/unbounded.js";
import { bitsIn, choose, valueFrom, type Contents } from "../semantics/contents.js";
import { and, concat, extract, ite, not } from "../terms/build.js";
import { TRUE, type Term } from "../terms/term.js";
import {
  asInteger,
  asTest,
  asValue,
  asValues,
  fault,
  fixed,
  immediate,
  NOTHING,
  open,
  retyped,
  typeIn,
  typeOfDatum,
  type Datum,
} from "./datum.js";
import type { SpecialForm } from "./effect.js";
import type { Machine } from "./machine.js";
import { comparison } from "./operations.js";

type Lazy = () => Datum;

const missing: Lazy = () => fault("this needs more operands");
const numberIn = (arg: Lazy): number => knownNumber(asInteger(arg()));
const bitsOf = (arg: Lazy, wanted: LLT | null = null): Term => bitsIn(asValue(arg(), wanted));

function caseOf(machine: Machine, subject = missing, ...arms: Lazy[]): Datum {
  if (arms.length < 2) return unspecified("a Meaning has no case for an immediate");
  numberIn(subject);
  const isThis = isEqual(asInteger(subject()), asInteger(arms[0]())) === TRUE;
  return isThis ? arms[1]() : caseOf(machine, subject, ...arms.slice(2));
}

function isNothing(datum: Datum): boolean {
  return (datum.kind === "list" && datum.items.length === 0) || (datum.kind === "values" && datum.values.length === 0);
}

function ifElse({ world, writes }: Machine, test = missing, ifTrue = missing, ifFalse = missing): Datum {
  const condition = asTest(test());
  if (condition.op === "const") return condition === TRUE ? ifTrue() : ifFalse();
  const [guard, written] = [world.guard, writes.length];
  const [a, b] = [ifTrue, ifFalse].map((arm, i) => {
    world.guard = and(guard, i === 0 ? condition : not(condition));
    return arm();
  });
  world.guard = guard;
  // Arms that only access memory have done so under their guards.
  if (writes.length === written && [a, b].every(isNothing)) return NOTHING;
  if (writes.length > written || a.kind === "list" || a.kind === "text" || a.kind === "type") knownNumber(condition);
  if (a.kind === "test") return { kind: "test", holds: ite(condition, a.holds, asTest(b)) };
  if (a.kind === "open" && a.integer && b.kind === "open" && b.integer) {
    return immediate(either(condition, a.integer, b.integer), a.natural ?? b.natural);
  }
  const at = (type: LLT | null): Contents => choose(condition, asValue(a, type), asValue(b, type));
  const certain = [a, b].find(({ kind }) => kind === "values");
  return certain ? fixed(at(typeOfDatum(certain))) : open(typeOfDatum(a) ?? typeOfDatum(b), (type) => [at(type)]);
}

function bitsAt(machine: Machine, subject = missing, from = missing, length?: Lazy): Datum {
  const [whole, low, count] = [subject(), numberIn(from), length ? numberIn(length) : 1];
  const bits = bitsOf(subject, whole.kind === "open" && whole.integer ? scalar(low + count) : null);
  if (low + count > bits.width && !machine.registerIn(whole)) fault(`this has only ${bits.width} bits`);
  return fixed(valueFrom(extract(machine.world.resize(bits, Math.max(bits.width, low + count)), low, count)));
}

export const SPECIAL_FORMS: Readonly<Record<SpecialForm, (machine: Machine, ...args: Lazy[]) => Datum>> = {
  caseOf,
  ifElse,
  bitsAt,
  node: (_, value = missing) => value(),
  COPY: (_, value = missing) => value(),
  results: (_, ...items) => ({ kind: "list", items: items.map((item) => item()) }),
  sequence: (_, ...items) => items.map((item) => item()).at(-1) ?? NOTHING,
  resultAt: (_, position = missing, of = missing) => {
    const [index, whole] = [numberIn(position), of()];
    if (whole.kind === "list") return whole.items[index];
    return fixed(asValues(whole, null)[index] ?? fault(`there is no result ${index}`));
  },
  ofType: ({ world }, like = missing, value = missing) => retyped(value(), typeIn(like()), world),
  copyTo: (machine, to = missing, value = missing) => {
    const register = machine.registerIn(to()) ?? fault("copyTo needs a physical register");
    machine.writes.push([register, bitsOf(value, typeOfDatum(to()))]);
    return NOTHING;
  },
  packBits: (_, ...parts) => fixed(valueFrom(concat(parts.map((part) => bitsOf(part))))),
  setcc: (machine, a = missing, b = missing, code = missing) => comparison(machine, code(), a(), b(), null),
  thisLane: ({ lanes }, mask = missing) => fixed(valueFrom(lanes.bitOf(bitsOf(mask)))),
  laneMask: ({ lanes }, truth = missing) => {
    const bit = bitsOf(truth, scalar(1));
    return open(scalar(lanes.count), (type) => [valueFrom(lanes.maskOf(bit, type.size))]);
  },
  inFirstLane: (machine, value = missing) =>
    fixed(valueFrom(machine.inFirstLane(bitsOf(value)), asValue(value()).type)),
};
