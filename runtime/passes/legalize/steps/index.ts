/**
 * The steps. Each rewrites one instruction and returns true, or builds nothing and returns false. It either erases the
 * instruction or changes it in place; what it builds need not be legal.
 */
import { NO_TYPE, type Builder, type Instr, type LLT } from "../../../mir/index.js";
import { libcall } from "../libcall.js";
import type { ActionName } from "../tables.js";
import { lower } from "./lower.js";
import { Rewriter } from "../rewriter.js";
import { retypeArtifact } from "./artifact.js";
import { bitcast } from "./bitcast.js";
import { fewerElements, moreElements } from "./lanes.js";
import { narrow } from "./narrow.js";
import type { Outcome } from "./operands.js";
import { widen } from "./widen.js";

interface TypeStep {
  /** Whether the change goes the way that the action's name says. */
  suits(from: LLT, to: LLT): boolean;
  take(b: Rewriter, instr: Instr, typeIndex: number, type: LLT): Outcome;
}

const TYPE_STEPS: Partial<Record<ActionName, TypeStep>> = {
  widen: { suits: (from, to) => to.bits > from.bits && to.lanes === from.lanes && from.addressSpace < 0, take: widen },
  narrow: { suits: (from, to) => to.bits < from.bits && to.bits > 0 && !from.isVector && to.isScalar, take: narrow },
  fewer: { suits: (from, to) => to.lanes < from.lanes && to.lanes > 0, take: fewerElements },
  more: { suits: (from, to) => to.lanes > from.lanes && from.isVector, take: moreElements },
  bitcast: { suits: (from, to) => to.size === from.size && to !== from, take: bitcast },
};

export function takeStep(b: Rewriter, instr: Instr, action: ActionName, typeIndex: number, type: LLT): boolean {
  const outcome = attempt(b.before(instr), instr, action, typeIndex, type);
  return outcome === "lower" ? lower(b, instr) : outcome;
}

function attempt(b: Rewriter, instr: Instr, action: ActionName, typeIndex: number, type: LLT): Outcome {
  if (action === "lower") return "lower";
  if (action === "libcall") return libcall(b, instr);
  const step = TYPE_STEPS[action];
  if (!step?.suits(instr.typeAt(typeIndex), type)) return false;
  return b.isArtifact(instr) ? retypeArtifact(b, instr, action, typeIndex, type) : step.take(b, instr, typeIndex, type);
}

/** One of the legalizer's steps, for a hook or another pass. */
export type Step =
  | {
      readonly action: "widen" | "narrow" | "fewer" | "more" | "bitcast";
      readonly typeIndex: number;
      readonly type: LLT;
    }
  | { readonly action: "lower" | "libcall" };

/** A builder at the same place that can also read any bits or lanes of a value. */
export function rewriterFor(builder: Builder): Rewriter {
  if (builder instanceof Rewriter) return builder;
  const { block, position, bank, line, trailer } = builder;
  return Object.assign(new Rewriter(builder.fn), { block, position, bank, line, trailer });
}

/** Takes one step on one instruction. New registers get the builder's bank. */
export function applyStep(instr: Instr, builder: Builder, step: Step): boolean {
  const [typeIndex, type] = "type" in step ? [step.typeIndex, step.type] : [0, NO_TYPE];
  return takeStep(rewriterFor(builder), instr, step.action, typeIndex, type);
}
