/** Carries out Intrinsics.td. */
import { Op, PassError, type Instr, type VReg } from "tdsel/runtime";
import { enumerant, llcIntrinsicOf } from "../tables.js";
import { translateAlloca, translateCompareExchange, translateLoad, translateStore } from "./accesses.js";
import { translateElementAddress } from "./addresses.js";
import { translateComposite, translateExtract, translateInsert, translateTrackedConstant } from "./aggregates.js";
import type { Recovery } from "./recovery.js";
import { translateSwitch } from "./switches.js";

const TRANSLATORS: Readonly<Record<string, (recovery: Recovery, instr: Instr, args: VReg[]) => void>> = {
  dropDecorations,
  translateAlloca,
  translateBitcast,
  translateCompareExchange,
  translateComposite,
  translateElementAddress,
  translateExtract,
  translateInsert,
  translateLoad,
  translateStore,
  translateSwitch,
  translateTrackedConstant,
};

export function translateIntrinsic(recovery: Recovery, instr: Instr): void {
  const row = llcIntrinsicOf(instr);
  if (!row) return;
  const args = instr.ops.slice(instr.numDefs).filter((op) => op.kind === "vreg");
  if (args.length < row.Registers)
    throw new PassError(instr, "bad-operand", `${row.Name} needs ${row.Registers} or more registers`);
  if (row.Translator) return TRANSLATORS[row.Translator](recovery, instr, args);
  const isCopy = row.Copies >= 0 && !(row.Opcode && args[0].type.isVector);
  recovery.replace(instr, isCopy ? Op.COPY : row.Opcode, isCopy ? [args[row.Copies]] : args);
}

function translateBitcast(recovery: Recovery, instr: Instr, [value]: VReg[]): void {
  recovery.replace(instr, value.type === instr.reg(0).type ? Op.COPY : Op.G_BITCAST, [value]);
}

/** llc decorates the saturating conversions, whose opcodes say as much. A rule could not keep any other decoration. */
function dropDecorations({ fn, source }: Recovery, instr: Instr, [{ def }]: VReg[]): void {
  const saturates = def?.opcode === Op.G_FPTOSI_SAT || def?.opcode === Op.G_FPTOUI_SAT;
  const decorations = source.metadata.children(instr.operand(2, "text").value);
  if (!saturates || decorations.join() !== `i32 ${enumerant("Decoration", "SaturatedConversion").Value}`)
    throw new PassError(instr, "unsupported-instruction", "!spirv.Decorations on an instruction is not supported");
  fn.erase(instr);
}
