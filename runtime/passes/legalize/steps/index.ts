/**
 * The steps. Each rewrites one instruction and returns true, or builds nothing and returns false. It either erases the
 * instruction or changes it in place; what it builds need not be legal.
 */
import type { Builder } from "../../../mir/builder.js";
import type { Instr } from "../../../mir/instr.js";
import { NO_TYPE, type LLT } from "../../../mir/types.js";
import { LegalizeAction } from "../decision.js";
import { libcall } from "../libcall.js";
import { lower } from "../lower/index.js";
import { Rewriter } from "../rewriter.js";
import { retypeArtifact } from "./artifact.js";
import { bitcast } from "./bitcast.js";
import { fewerElements, moreElements } from "./lanes.js";
import { narrow } from "./narrow.js";
import { widen } from "./widen.js";

export function takeStep(b: Rewriter, instr: Instr, action: LegalizeAction, typeIndex: number, type: LLT): boolean {
  b.before(instr);
  if (action === LegalizeAction.Lower) return lower(b, instr);
  if (action === LegalizeAction.Libcall) return libcall(b, instr);
  if (!movesTheRightWay(action, instr.typeAt(typeIndex), type)) return false;
  if (b.isArtifact(instr)) return retypeArtifact(b, instr, action, typeIndex, type);
  if (action === LegalizeAction.Widen) return widen(b, instr, typeIndex, type);
  if (action === LegalizeAction.Narrow) return narrow(b, instr, typeIndex, type);
  if (action === LegalizeAction.Fewer) return fewerElements(b, instr, typeIndex, type.lanes);
  if (action === LegalizeAction.More) return moreElements(b, instr, typeIndex, type.lanes);
  return bitcast(b, instr, typeIndex, type);
}

function movesTheRightWay(action: LegalizeAction, from: LLT, to: LLT): boolean {
  switch (action) {
    case LegalizeAction.Widen:
      return to.bits > from.bits && to.lanes === from.lanes && from.addressSpace < 0;
    case LegalizeAction.Narrow:
      return to.bits < from.bits && to.bits > 0 && !from.isVector && to.isScalar;
    case LegalizeAction.Fewer:
      return to.lanes < from.lanes && to.lanes > 0;
    case LegalizeAction.More:
      return to.lanes > from.lanes && from.isVector;
    default:
      return action === LegalizeAction.Bitcast && to.size === from.size && to !== from;
  }
}

/** One of the legalizer's steps, for a hook or another pass. */
export type Step =
  | {
      readonly action: "widen" | "narrow" | "fewer" | "more" | "bitcast";
      readonly typeIndex: number;
      readonly type: LLT;
    }
  | { readonly action: "lower" | "libcall" };

const ACTIONS = {
  widen: LegalizeAction.Widen,
  narrow: LegalizeAction.Narrow,
  fewer: LegalizeAction.Fewer,
  more: LegalizeAction.More,
  bitcast: LegalizeAction.Bitcast,
  lower: LegalizeAction.Lower,
  libcall: LegalizeAction.Libcall,
};

/** A builder at the same place that can also read any bits or lanes of a value. */
export function rewriterFor(builder: Builder): Rewriter {
  if (builder instanceof Rewriter) return builder;
  const { block, position, bank, line, trailer } = builder;
  return Object.assign(new Rewriter(builder.fn), { block, position, bank, line, trailer });
}

/** Takes one step on one instruction. New registers get the builder's bank. */
export function applyStep(instr: Instr, builder: Builder, step: Step): boolean {
  const [typeIndex, type] = "type" in step ? [step.typeIndex, step.type] : [0, NO_TYPE];
  return takeStep(rewriterFor(builder), instr, ACTIONS[step.action], typeIndex, type);
}
