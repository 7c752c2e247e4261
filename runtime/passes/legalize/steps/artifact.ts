/** Steps on an artifact that is needed and illegal. The resolver reads its own result in the new type. */
import { Op, type Instr, type LLT, type VReg } from "../../../mir/index.js";
import { Extension, extensionOf } from "../artifacts.js";
import { times, type Rewriter } from "../rewriter.js";
import type { ActionName } from "../tables.js";
import { fewerElements, laneGroups, moreElements } from "./lanes.js";
import type { Outcome } from "./operands.js";

export function retypeArtifact(b: Rewriter, instr: Instr, action: ActionName, typeIndex: number, type: LLT): Outcome {
  if (instr.opcode === Op.G_TRUNC && instr.reg(0).type.isVector) {
    if (action === "fewer") return fewerElements(b, instr, typeIndex, type);
    return action === "more" && moreElements(b, instr, typeIndex, type);
  }
  b.dissolving = instr;
  const isDone = typeIndex === 0 ? retypeResult(b, instr, action, type) : retypeSource(b, instr, action, type);
  b.dissolving = null;
  return isDone && b.finish(instr);
}

function retypeResult(b: Rewriter, instr: Instr, action: ActionName, type: LLT): boolean {
  const result = instr.reg(0);
  switch (action) {
    case "widen":
      if (instr.opcode === Op.G_TRUNC || instr.opcode === Op.G_FCONSTANT) return false;
      if (type.isVector && instr.opcode !== Op.G_BUILD_VECTOR && instr.opcode !== Op.G_IMPLICIT_DEF) return false;
      b.truncateInto(result, b.resize(result, type, Extension.Any));
      return true;
    case "narrow":
      b.joinInto(result, b.parts(result, type));
      return true;
    case "fewer": {
      const types = laneGroups(result.type, type.lanes);
      const parts = types.map((part, i) => b.read(result, i * types[0].size, part));
      b.joinInto(result, parts);
      return true;
    }
    case "more":
      b.joinInto(result, [b.read(result, 0, result.type.withLanes(type.lanes))]);
      return true;
    default: {
      const cast = type.isVector ? b.gatherPieces(result, 0, type.size, type, type.element) : b.read(result, 0, type);
      b.op(Op.G_BITCAST, result, cast);
      return true;
    }
  }
}

function retypeSource(b: Rewriter, instr: Instr, action: ActionName, type: LLT): boolean {
  const [result, source] = [instr.reg(0), instr.reg(1)];
  const extension = extensionOf(instr.opcode);
  if (action === "narrow" && instr.opcode === Op.G_TRUNC && type.bits >= result.type.bits) {
    if (source.type.bits % type.bits !== 0) return false;
    b.joinInto(result, [b.unmerge(type, source)[0]]);
    return true;
  }
  if (action !== "widen") return false;
  if (extension !== undefined && type.bits < result.type.bits) {
    b.op(instr.opcode, result, b.resize(source, type, extension));
    return true;
  }
  if (instr.opcode !== Op.G_BUILD_VECTOR && instr.opcode !== Op.G_BUILD_VECTOR_TRUNC) return false;
  const lanes: VReg[] = times(result.type.lanes, (i) => b.resize(instr.reg(1 + i), type, Extension.Any));
  b.instr(Op.G_BUILD_VECTOR_TRUNC, [result], lanes);
  return true;
}
