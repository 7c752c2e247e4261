/** A rule does not check what an intrinsic's declaration promises, so an instance has to keep that promise. */
import { readIntrinsic } from "../../../model/index.js";
import { shapeOf } from "../meanings/datum.js";
import { inapplicable, unspecified } from "../semantics/obstacles.js";
import type { Draft } from "./drafts.js";
import type { Situation } from "../situation/situation.js";

export function applySignature({ catalogue, surroundings }: Situation, { opcode, cells, numDefs }: Draft): void {
  const id = cells[numDefs].self;
  const name = id.key ?? "";
  // Only a Meaning can say that an instruction is this intrinsic.
  if (!surroundings.isSelection && !catalogue.intrinsicMeaning(name)) unspecified(`${name} has no meaning`);
  const record = catalogue.intrinsic(name);
  if (!record) return;
  const signature = readIntrinsic(record);
  if (opcode !== signature.opcode) inapplicable();
  const declared = [...record.defs("RetTypes"), ...record.defs("ParamTypes")].filter(
    (type) => type.def("VT").name !== "isVoid",
  );
  const operands = cells.filter(({ self }) => self !== id).map(({ self }) => self);
  [...signature.defs, ...signature.uses].forEach(({ role, typeIndex }, i) => {
    const [cell, type] = [operands.at(i), declared[i].def("VT")];
    if (!cell) return;
    if (role !== "register") cell.role = "immediate";
    else if (typeIndex !== i) operands.at(typeIndex)?.type.unify(cell.type);
    const shape = shapeOf(type);
    if (type.name === "iPTR") cell.type.self.isPointer = true;
    else if (shape) cell.type.restrict([shape.text]);
  });
}
