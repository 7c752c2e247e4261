/** The type constraints of an `SDTypeProfile`. */
import type { TdRecord } from "../../dsl/index.js";
import { remembered } from "../../runtime/mir/index.js";
import type { Description, ValueType } from "../model/index.js";
import { reasonOf, type Relation, type TypeKind, type TypeVariable } from "./type-variable.js";

const KINDS: Record<string, TypeKind> = {
  SDTCisInt: "an integer",
  SDTCisFP: "a float",
  SDTCisVec: "a vector",
  SDTCisPtrTy: "a pointer",
};

const laneBits = (type: ValueType): number => type.size / type.lanes;
const sameElement = (a: ValueType, b: ValueType): boolean => laneBits(a) === laneBits(b) && a.isFloat === b.isFloat;

/** By class: the field that names the other operand, what the constraint wants in words, and its test. */
const RELATIONS: Record<string, readonly [string, string, Relation["holds"]]> = {
  SDTCisSameSizeAs: ["OtherOperandNum", "types of one size", (a, b) => a.size === b.size],
  SDTCisSameNumEltsAs: ["OtherOperandNum", "the same number of lanes", (a, b) => a.lanes === b.lanes],
  SDTCisOpSmallerThanOp: [
    "BigOperandNum",
    "a narrower and a wider type",
    (a, b) => laneBits(a) < laneBits(b) && a.isVector === b.isVector,
  ],
  SDTCisEltOfVec: ["OtherOpNum", "a vector and its element", (a, b) => !a.isVector && b.isVector && sameElement(a, b)],
  SDTCisSubVecOfVec: ["OtherOpNum", "a vector and a part of it", (a, b) => a.lanes < b.lanes && sameElement(a, b)],
};

const constraintsOf = remembered((profile: TdRecord) =>
  profile.defs("Constraints").map((constraint) => ({
    constraint,
    kind: constraint.superclasses.find((name) => name.startsWith("SDTC")) ?? "",
    operand: constraint.int("OperandNum"),
  })),
);

/** `variables` are the node's results and then its operands; undefined for one that is no register. */
export function applyProfile(
  node: TdRecord,
  variables: readonly (TypeVariable | undefined)[],
  relations: Relation[],
  description: Description,
): void {
  const reason = reasonOf(node);
  for (const { constraint, kind, operand } of constraintsOf(node.def("TypeProfile"))) {
    const variable = variables[operand];
    if (!variable) continue;
    if (kind in KINDS) {
      variable.require(KINDS[kind], reason);
    } else if (kind === "SDTCisVT") {
      variable.restrict([description.valueType(constraint.def("VT"))], reason);
    } else if (kind === "SDTCisSameAs") {
      variables[constraint.int("OtherOperandNum")]?.unify(variable);
    } else if (kind === "SDTCVecEltisVT") {
      const element = description.valueType(constraint.def("VT"));
      const holds = (type: ValueType): boolean => type.isVector && sameElement(type, element);
      relations.push({ left: variable, right: variable, holds, wanted: `a vector of ${element.name}`, reason });
    } else if (kind in RELATIONS) {
      const [field, wanted, holds] = RELATIONS[kind];
      const right = variables[constraint.int(field)];
      if (right) relations.push({ left: variable, right, holds, wanted, reason });
    }
  }
}
