/** Keeps values out of the registers that APX adds. llc lets them back in where every instruction can name them. */
import { instructionsOf, type PassHook, regOf } from "tdsel/runtime";

/** llc's classes that hold R16 to R31, each with a subclass that does not. */
const WITHOUT_EXTENDED = new Map([
  ["gr8", "gr8_norex2"],
  ["gr16", "gr16_norex2"],
  ["gr32", "gr32_norex2"],
  ["gr32_nosp", "gr32_norex2_nosp"],
  ["gr64", "gr64_norex2_nosp"],
  ["gr64_nosp", "gr64_norex2_nosp"],
  ["gr64_with_sub_8bit", "gr64_norex2_nosp"],
]);

export const avoidExtendedRegisters: PassHook = (fn) => {
  if (!fn.subtarget.has("egpr")) return;
  for (const { ops } of instructionsOf(fn.blocks)) {
    for (const reg of ops.map(regOf)) {
      const narrower = WITHOUT_EXTENDED.get(reg?.regClass?.name ?? "");
      if (reg && narrower) reg.regClass = fn.target.registers.class(narrower);
    }
  }
};
