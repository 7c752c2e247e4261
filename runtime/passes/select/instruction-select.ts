/**
 * Selects bottom-up, users before definitions, so that a pattern sees generic operands and what it folds is dead by the
 * time that the walk gets there. Generic instructions that a rule builds are selected in their turn.
 */
import { tuningOf } from "../combine/tuning.js";
import { eraseDead } from "../legalize/dead-code.js";
import { makesToken, settleTokens } from "../convergence/tokens.js";
import { gatherPartner, matcherFor, type Matcher } from "../../engine/index.js";
import { Builder, NO_REGISTER, Op, PassError, Property, reversePostOrder } from "../../mir/index.js";
import type { Block, Instr, MachineFunction, VReg } from "../../mir/index.js";
import { ClobberGuard } from "./clobbers.js";
import { Constrainer } from "./constrain.js";
import { FlagSharing } from "./flags.js";
import { operandLimitsOf, type OperandLimits } from "./operand-limits.js";

/** Rules that keep building generic instructions for one instruction are taken to loop after this many rounds. */
const MAX_ROUNDS = 4096;
/** A copy with more users stays: up a chain of copies, each would hand on the users of all below it. */
const MAX_USERS_HANDED_ON = 256;
const ACTS = Property.HasSideEffects | Property.MayStore | Property.MayRaiseFPException;

export function selectInstructions(fn: MachineFunction): void {
  const selector = new Selector(fn);
  const order = reversePostOrder(fn.blocks);
  for (let i = order.length - 1; i >= 0; i--) selector.selectBlock(order[i]);
  if (fn.target.tables.flags) {
    const sharing = new FlagSharing(fn);
    for (const block of order) sharing.shareIn(block);
  }
  if (selector.hasCalls) fn.header.setField("frameInfo", "hasCalls", "true");
  if (selector.tokenMakers.length > 0) settleTokens(fn, selector.tokenMakers);
}

class Selector {
  /** Tail calls do not count. */
  hasCalls = false;
  readonly tokenMakers: Instr[] = [];
  private readonly limits: OperandLimits | null;
  private readonly matcher: Matcher;
  /** Whether to look for the second root of a pattern that has two. */
  private readonly pairs: boolean;
  /** The roots that have gone up to a partner. Each does so once, or two with the same partner would take turns for ever. */
  private raised: Set<Instr> | undefined;
  private readonly constrainer: Constrainer;
  private readonly builder: Builder;
  private readonly guard: ClobberGuard;
  /** The registers that the function's header names, which must stay. */
  private readonly named: Set<VReg> | null;

  constructor(private readonly fn: MachineFunction) {
    this.matcher = matcherFor(fn.subtarget, "select");
    this.matcher.foldsVolatile = tuningOf(fn.subtarget, "fold-volatile") !== 0;
    this.pairs = fn.subtarget.optLevel > 0;
    this.constrainer = fn.subtarget.instance(Constrainer);
    this.limits = fn.target.tables.operandLimits.limits.length > 0 ? operandLimitsOf(fn.subtarget) : null;
    this.builder = new Builder(fn);
    this.guard = new ClobberGuard(this.builder);
    this.named = namedRegisters(fn);
  }

  selectBlock(block: Block): void {
    const { builder, guard } = this;
    // Instructions after `boundary` were built for one input instruction.
    let boundary: Instr | null = block.last;
    let rounds = 0;
    for (let instr = block.last; (instr = guard.reach(instr, block)) !== null;) {
      const { ops, next, desc } = instr;
      const isFromInput = instr === boundary;
      if (isFromInput) {
        boundary = instr.prev;
        rounds = 0;
      }
      const first = ops.length > 0 ? ops[0] : NO_REGISTER;
      const isDead = first.isVReg === true && first.useCount === 0 && instr.isDead;
      if (isDead ? eraseDead(this.fn, instr) : guard.eraseSuperseded(instr)) {
        instr = instr.prev;
        continue;
      }
      let isDone = true;
      if ((instr.desc.properties & Property.Generic) !== 0) {
        if (++rounds > MAX_ROUNDS) throw endless(instr);
        const partner =
          isFromInput && this.pairs && this.matcher.mayPair(instr)
            ? gatherPartner(this.matcher, this.fn, instr, this.raised?.has(instr) !== true)
            : null;
        if (partner !== null && instr.next !== next) {
          // It has gone up to its partner, where the walk will meet it again.
          (this.raised ??= new Set()).add(instr);
          instr = boundary = next !== null ? next.prev : block.last;
          continue;
        }
        if (partner !== null) boundary = partner.prev;
        builder.bank = first.isVReg === true ? first.bank : first.kind === "marked" ? first.value.bank : null;
        guard.open(instr);
        const isPaired = partner !== null && this.matcher.apply(instr, builder, null, partner) !== null;
        if (!isPaired && this.matcher.apply(instr, builder) === null) this.selectByDefault(instr);
        const isLast = (next !== null ? next.prev : block.last) === instr;
        isDone = isLast && instr.opcode >= Op.FirstTargetOpcode && (instr.desc.properties & Property.Generic) === 0;
        // It may have become the step for a further result, such as a carry, that nothing reads.
        if (desc.row.defs > 1 && (desc.properties & ACTS) === 0 && instr.isDead) isDone = false;
      } else if (instr.opcode === Op.COPY) {
        isDone = !this.selectCopy(instr, isFromInput);
      }
      if (!isDone) {
        instr = next !== null ? next.prev : block.last;
        continue;
      }
      const isSpecial = (instr.desc.properties & (Property.Call | Property.Debug)) !== 0 || makesToken(instr);
      if (!isSpecial || this.noteSpecial(instr)) {
        if (this.limits !== null) this.limits.enforce(instr, builder);
        this.constrainer.constrain(instr, builder);
      }
      instr = instr.prev;
    }
  }

  /** Returns whether the instruction's operands need classes. */
  private noteSpecial(instr: Instr): boolean {
    if (makesToken(instr)) this.tokenMakers.push(instr);
    if (!instr.has(Property.Call)) return false;
    this.hasCalls ||= !instr.has(Property.Terminator);
    return true;
  }

  private selectByDefault(instr: Instr): void {
    const { fn } = this;
    const same = SAME_FOR_EVERY_TARGET.get(instr.opcode);
    const changesSize = same === Op.COPY && instr.reg(0).type.size !== instr.reg(1).type.size;
    if (same === undefined || changesSize)
      throw new PassError(instr, "cannot-select", `cannot select ${instr.name}: no pattern matches`);
    if (same === Op.COPY) fn.rewrite(instr, fn.target.desc(same), instr.ops.slice(0, 2), 1);
    else fn.setOpcode(instr, fn.target.desc(same));
    instr.flags = 0;
  }

  /** A copy between banks may have a pattern, unless a pattern built it; one within a class is not needed. */
  private selectCopy(copy: Instr, isFromInput: boolean): boolean {
    const to = copy.ops[0];
    const from = copy.ops[1];
    if (to.isVReg !== true || from.isVReg !== true) return false;
    if (to.bank !== from.bank) {
      this.builder.bank = to.bank;
      if (!isFromInput) return false;
      this.guard.open(copy);
      return this.matcher.apply(copy, this.builder) !== null;
    }
    const regClass = this.constrainer.classOf(to);
    if (copy.ops.length > 2 || !regClass || regClass !== this.constrainer.classOf(from)) return false;
    if (to.useCount > MAX_USERS_HANDED_ON || this.named?.has(to)) return false;
    from.regClass = regClass;
    this.fn.replaceAllUses(to, from);
    this.fn.erase(copy);
    return true;
  }
}

function namedRegisters({ registerNotes, liveIns }: MachineFunction): Set<VReg> | null {
  let named = registerNotes.size > 0 ? new Set(registerNotes.keys()) : null;
  for (let i = 0; i < liveIns.length; i++) {
    const { reg } = liveIns[i];
    if (reg !== null) (named ??= new Set()).add(reg);
  }
  return named;
}

/** What these become where the description has no pattern for them. */
const SAME_FOR_EVERY_TARGET = new Map<Op, Op>([
  [Op.G_PHI, Op.PHI],
  [Op.G_IMPLICIT_DEF, Op.IMPLICIT_DEF],
  [Op.G_FREEZE, Op.COPY],
  [Op.G_CONSTANT_FOLD_BARRIER, Op.COPY],
  [Op.G_ASSERT_ZEXT, Op.COPY],
  [Op.G_ASSERT_SEXT, Op.COPY],
  [Op.G_ASSERT_ALIGN, Op.COPY],
  [Op.G_BITCAST, Op.COPY],
  [Op.G_INTTOPTR, Op.COPY],
  [Op.G_PTRTOINT, Op.COPY],
]);

function endless(instr: Instr): PassError {
  return new PassError(
    instr,
    "endless-selection",
    "the patterns for this instruction keep building generic instructions",
  );
}
