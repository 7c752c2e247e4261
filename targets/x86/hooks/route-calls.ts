/** Calls arrive plain, and the legalizer builds them so. Here each gets the way to its callee that the settings ask for. */
import { instructionsOf, type PassHook } from "tdsel/runtime";
import { callThroughGot, callThroughPlt } from "./position-independence.js";

export const routeCalls: PassHook = (fn) => {
  const { subtarget } = fn;
  const { bits } = subtarget.pointerType();
  const usesPlt = bits === 32 && subtarget.positionIndependent;
  const usesGot = bits === 64 && subtarget.has("routines-in-got");
  const usesThunks = subtarget.has("retpoline-indirect-calls") || subtarget.has("lvi-cfi");
  if (!usesPlt && !usesGot && !usesThunks) return;
  for (const call of instructionsOf(fn.blocks)) {
    const [callee] = call.ops;
    if (call.desc.name.endsWith("pcrel32") && callee.kind === "symbol") {
      if (usesPlt) callThroughPlt(fn, call);
      if (usesGot && callee.value.kind === "external") callThroughGot(fn, call);
    }
    if (usesThunks && call.desc.name.startsWith(`CALL${bits}r`)) {
      fn.rewrite(call, fn.target.desc(`INDIRECT_THUNK_CALL${bits}`), call.ops, 0);
    }
  }
};
