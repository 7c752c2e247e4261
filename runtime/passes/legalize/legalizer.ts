/**
 * The legalizer. A walk down the function applies steps to each operation until it is legal; definitions come first, so
 * every operand of an illegal type is by then defined by artifacts, which the steps look through. A sweep up the function
 * then erases what is dead, and legalizes the artifacts that something still reads.
 */
import { eraseDead } from "./dead-code.js";
import { Op, Property, regOf, reversePostOrder } from "../../mir/index.js";
import type { Block, Instr, MachineFunction } from "../../mir/index.js";
import type { PassHook, PassOptions } from "../../pipeline/pass.js";
import { isArtifactOpcode } from "./artifacts.js";
import { bypassArtifact, cutChain, dissolve } from "./bypass.js";
import { applyCustom } from "./custom.js";
import { History, noStepApplies } from "./history.js";
import type { Decision } from "./decision.js";
import type { Legality } from "./legality.js";
import { Pieces } from "./pieces.js";
import { Rewriter } from "./rewriter.js";
import { takeStep } from "./steps/index.js";

class Legalizer {
  private readonly rewriter: Rewriter;
  private readonly legality: Legality;
  private readonly history = new History();
  private readonly pieces = new Pieces();
  /** What the current step has built or changed, definitions first. */
  private readonly fresh: Instr[] = [];
  private readonly worklist: Instr[] = [];
  /** What steps on phis have put in predecessors, whose operands may not have been reached yet. */
  private readonly deferred: Instr[] = [];
  private hasDebugUses = false;

  constructor(
    private readonly fn: MachineFunction,
    private readonly options: PassOptions,
  ) {
    this.rewriter = new Rewriter(fn);
    this.legality = this.rewriter.legality;
  }

  run(): void {
    const { fn, fresh } = this;
    const { numBlocks } = fn;
    fn.onChange = (instr) => fresh.push(instr);
    let order = reversePostOrder(fn.blocks);
    for (let i = 0; i < order.length; i++) this.walk(order[i]);
    for (const instr of this.deferred) if (instr.block && this.visit(instr)) this.drain(instr);
    if (fn.numBlocks !== numBlocks) order = reversePostOrder(fn.blocks);
    for (let i = order.length - 1; i >= 0; i--) this.sweep(order[i]);
    fn.onChange = null;
  }

  private walk(block: Block): void {
    for (let instr = block.first; instr !== null;) {
      const { next } = instr;
      instr.generation = 0;
      if (instr.desc.properties & Property.Debug) this.hasDebugUses = true;
      else if (instr.block !== null && this.visit(instr)) this.drain(instr);
      instr = next;
    }
  }

  /** Legalizes all that has been made of `origin`. */
  private drain(origin: Instr): void {
    const { worklist } = this;
    this.enqueueFresh(origin);
    for (let instr = worklist.pop(); instr; instr = worklist.pop()) {
      if (instr.block && this.visit(instr)) this.enqueueFresh(instr);
    }
  }

  /** Returns whether the instruction was changed. */
  private visit(instr: Instr): boolean {
    const { rewriter } = this;
    if (isArtifactOpcode(instr.opcode) && rewriter.isArtifact(instr)) return cutChain(rewriter, instr);
    if (dissolve(rewriter, instr)) return true;
    if (!(instr.desc.properties & Property.Generic)) return false;
    const decision = this.legality.decide(instr, this.fn);
    if (decision.action !== "legal") return this.step(instr, decision);
    if (this.fn.observer) this.report(instr, decision);
    return false;
  }

  /** Takes the first step that applies. Returns false if a rule that calls the instruction legal comes first. */
  private step(instr: Instr, first: Decision): boolean {
    const { fn, rewriter } = this;
    const { ops } = instr;
    const tokens = ops.length > 0 && ops[ops.length - 1].kind === "marked" ? ops.slice(instr.numExplicit) : null;
    const before = fn.observer ? instr.snapshot() : instr;
    for (let decision = first; ; decision = this.legality.decideAfter(decision, instr, fn)) {
      const { action } = decision;
      const hasDeclined = decision !== first && first.action === "custom" && rewriter.isArtifact(instr);
      if (hasDeclined && bypassArtifact(rewriter, instr, action === "legal")) return true;
      if (action === "unsupported") throw noStepApplies(instr, first, this.legality, fn);
      this.history.record(instr, decision);
      const isDone =
        action === "legal" ||
        (action === "custom"
          ? applyCustom(rewriter, instr, decision, this.options.verify)
          : takeStep(rewriter, instr, action, decision.typeIndex, decision.type));
      if (!isDone) continue;
      if (fn.observer) this.report(before, decision);
      if (tokens) this.keepTokens(tokens);
      return action !== "legal";
    }
  }

  private keepTokens(tokens: Instr["ops"]): void {
    for (const instr of this.fresh) {
      if (!instr.block || !instr.has(Property.Convergent)) continue;
      for (const token of tokens) {
        const reg = regOf(token);
        if (reg && !instr.reads(reg)) this.fn.addOperand(instr, token);
      }
    }
  }

  private enqueueFresh(origin: Instr): void {
    const { fresh, worklist } = this;
    this.history.descend(origin, fresh);
    if (origin.opcode === Op.G_PHI) {
      for (const instr of fresh) if (!instr.isPhi && !this.rewriter.isArtifact(instr)) this.deferred.push(instr);
    }
    for (let instr = fresh.pop(); instr; instr = fresh.pop()) {
      if (origin.opcode === Op.G_PHI ? instr.isPhi : !this.rewriter.isArtifact(instr)) worklist.push(instr);
      else this.pieces.note(instr);
    }
  }

  private sweep(block: Block): void {
    for (let instr = block.last; instr !== null;) {
      const { prev, next } = instr;
      if (instr.isDead) {
        if (this.hasDebugUses) eraseDead(this.fn, instr);
        else this.fn.erase(instr);
        instr = prev;
      } else if (isArtifactOpcode(instr.opcode) && this.settle(instr)) {
        instr = next ? next.prev : block.last;
      } else {
        instr = prev;
      }
    }
  }

  /** Deals with an artifact that is needed. Returns whether it was replaced. */
  private settle(instr: Instr): boolean {
    if (!this.rewriter.isArtifact(instr)) return false;
    const decision = this.legality.decide(instr, this.fn);
    const isLegal = decision.action === "legal";
    // Looking through it would compute in the very type that a hook has been asked to make.
    if (decision.action === "custom" || !bypassArtifact(this.rewriter, instr, isLegal)) {
      if (isLegal && this.fn.observer) this.report(instr, decision);
      return !isLegal && this.replaceBySteps(instr, decision);
    }
    this.drain(instr);
    return true;
  }

  private replaceBySteps(artifact: Instr, decision: Decision): boolean {
    this.pieces.begin(artifact);
    const isReplaced = this.step(artifact, decision);
    if (isReplaced) this.drain(artifact);
    this.pieces.end();
    return isReplaced;
  }

  private report(instr: Instr, decision: Decision): void {
    const source = decision.rule?.source;
    if (source) this.fn.observer?.ruleFired({ kind: "legality", source, instr, detail: decision.toString() });
  }
}

export const legalize: PassHook = (fn, options) => new Legalizer(fn, options).run();
