/** What patterns can ask about a value's SPIR-V type. */
import { Op, type MatchState, type Operand, type TestHook } from "tdsel/runtime";
import { assignedTypes } from "./assignment.js";
import { laneOf, plainType } from "./type.js";

function laneKind({ fn }: MatchState, value: Operand): string | undefined {
  return value.kind === "vreg" ? laneOf(fn.state(assignedTypes).get(value) ?? plainType(value.type)).kind : undefined;
}

export const hasIntegerType: TestHook = (state, value) => laneKind(state, value) === "int";
export const hasFloatType: TestHook = (state, value) => laneKind(state, value) === "float";
export const hasHandleType: TestHook = (state, value) => laneKind(state, value) === "handle";

/** Selection goes bottom-up, so the parts are still generic. */
export const hasConstantParts: TestHook = (state, value) =>
  value.kind === "vreg" &&
  value.def !== null &&
  value.def.ops.slice(1).every((part) => {
    if (part.kind !== "vreg") return true;
    const { def } = part;
    if (def?.opcode === Op.G_BUILD_VECTOR || def?.desc.name === "G_SPV_COMPOSITE") return hasConstantParts(state, part);
    return def?.opcode === Op.G_CONSTANT || def?.opcode === Op.G_FCONSTANT || def?.opcode === Op.G_IMPLICIT_DEF;
  });
