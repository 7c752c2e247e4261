import { integer, scalar, vector, type LLT } from "../../../mir/index.js";
import { ofMatch, ofSubtarget, pure, withArity } from "../operator.js";

const one = ["type"] as const;

function isType(type: LLT, ...choices: LLT[]): boolean {
  return choices.includes(type) || choices.includes(type.shape);
}

export const TYPES = {
  typeAt: ofMatch(["int"], "type", (state, index) => state.instrs[0].typeAt(Number(index)), "types"),
  bitsOf: pure(one, "int", (type) => integer(type.bits)),
  sizeOf: pure(one, "int", (type) => integer(type.size)),
  lanesOf: pure(one, "int", (type) => integer(type.lanes)),
  addressSpaceOf: pure(one, "int", (type) => integer(type.addressSpace)),
  elementOf: pure(one, "type", (type) => type.element),
  scalarOf: pure(["int"], "type", (bits) => scalar(Number(bits))),
  vectorOf: pure(["int", "type"], "type", (lanes, type) => vector(Number(lanes), type.element)),
  withBits: pure(["type", "int"], "type", (type, bits) => type.withBits(Number(bits))),
  pointerIn: ofSubtarget(["int"], "type", (subtarget, space) => subtarget.pointerType(Number(space))),
  isScalarType: pure(one, "bool", (type) => type.isScalar),
  isVectorType: pure(one, "bool", (type) => type.isVector),
  isPointerType: pure(one, "bool", (type) => type.isPointer),
  isType: withArity("rest", pure(["type", "type"], "bool", isType)),
  isSameType: pure(["type", "type"], "bool", (a, b) => a === b),
};
