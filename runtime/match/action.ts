/** Builds a rule's replacement once the rule has matched. Matched instructions other than the root are left to die. */
import type { Builder } from "../mir/builder.js";
import { FAST_MATH_FLAGS, flagBits, NO_MEMORY, POISON_FLAGS, type Instr } from "../mir/instr.js";
import { alignmentAt, MemOperand } from "../mir/memory.js";
import { Op } from "../mir/opcodes.js";
import {
  isImplicit,
  isMarkedDef,
  marked,
  NO_REGISTER,
  phys,
  RegFlag,
  type Operand,
  type VReg,
} from "../mir/operands.js";
import { Property, type InstrDesc } from "../target/instr-desc.js";
import type { Subtarget } from "../target/subtarget.js";
import { Argument } from "./arguments.js";
import type { MatchState } from "./state.js";
import type { RuleRow, RuleTable, Step } from "./tables.js";

/**
 * Replaces an instruction, building before it, and returns true; or changes nothing and returns false. It defines the
 * instruction's results or replaces their uses. The runtime erases the instruction unless the hook has rewritten it.
 */
export type RewriteHook = (instr: Instr, builder: Builder) => boolean;

const NO_FP_EXCEPT = flagBits("nofpexcept");
const TOUCHES_MEMORY = Property.MayLoad | Property.MayStore;

/** Whether an instruction has no flag, access or implicit operand to hand on. */
function isPlain({ flags, memory, ops }: Instr): boolean {
  return flags === 0 && memory.length === 0 && ops.length > 0 && !isImplicit(ops[ops.length - 1]);
}

class LinkedStep {
  readonly desc: InstrDesc;
  readonly numDefs: number;
  readonly args: readonly Argument[];
  readonly implicit: readonly Operand[];
  private readonly rest: number;
  private readonly isShort: boolean;

  constructor(step: Step, subtarget: Subtarget) {
    this.desc = subtarget.target.desc(step.opcode);
    this.numDefs = step.defs.length;
    this.rest = step.rest ?? -1;
    this.args = [...step.defs, ...step.uses].map((arg) => new Argument(arg, subtarget));
    this.implicit = this.desc.implicit.map((op) =>
      op.kind === "phys" && isMarkedDef(op) && !step.live?.includes(op.value)
        ? phys(op.value, op.flags | RegFlag.Dead)
        : op,
    );
    const hasMore = this.implicit.length > 0 || this.rest >= 0 || this.desc.row.earlyClobbers !== undefined;
    this.isShort = !hasMore && (this.args.length === 2 || this.args.length === 3);
  }

  operands(state: MatchState, builder: Builder): Operand[] {
    const { args } = this;
    if (this.isShort) {
      const first = args[0].make(state, builder);
      const second = args[1].make(state, builder);
      return args.length === 2 ? [first, second] : [first, second, args[2].make(state, builder)];
    }
    return this.allOperands(state, builder);
  }

  private allOperands(state: MatchState, builder: Builder): Operand[] {
    const { args, implicit } = this;
    // An array made with a length is of another kind to V8, and every reader of operands would have to tell them apart.
    const ops: Operand[] = [];
    for (let i = 0; i < args.length; i++) ops.push(args[i].make(state, builder));
    for (let i = 0; i < implicit.length; i++) ops.push(implicit[i]);
    if (this.rest >= 0) ops.splice(args.length, 0, ...state.root.ops.slice(this.rest, state.root.numExplicit));
    const { earlyClobbers } = this.desc.row;
    if (earlyClobbers) for (const i of earlyClobbers) ops[i] = marked(ops[i] as VReg, RegFlag.EarlyClobber);
    return ops;
  }
}

export class Action {
  readonly rule: RuleRow;
  private readonly steps: readonly LinkedStep[];
  private readonly results: readonly (Argument | null)[];
  private readonly hook: RewriteHook | null;
  /** The slots of the nested instructions, of the complex operands and of the operand forms. */
  private readonly nested: number[] = [];
  private readonly complexSlots: number[] = [];
  private readonly formSlots: number[] = [];
  /** Whether the root itself can become the last step. */
  private readonly rewritesRoot: boolean;
  /** Whether an operand form's results are known without building anything. */
  private readonly isImmediate: boolean;
  private readonly hasConvergentStep: boolean;
  /** Whether its steps need nothing but their operands. */
  private readonly isPlain: boolean;

  constructor(
    table: RuleTable,
    readonly index: number,
    private readonly kind: string,
    subtarget: Subtarget,
  ) {
    const rule = (this.rule = table.rules[index]);
    this.steps = rule.steps.map((step) => new LinkedStep(step, subtarget));
    this.results = rule.results.map((arg) => arg && new Argument(arg, subtarget));
    this.hook = rule.hook === undefined ? null : subtarget.target.hook<RewriteHook>(rule.hook);
    for (const check of rule.checks.map((id) => table.checks[id])) {
      if (check[0] === "def") this.nested.push(check[3]);
      else if (check[0] === "complex") this.complexSlots.push(check[3]);
      else if (check[0] === "forms") this.formSlots.push(check[3]);
    }
    this.rewritesRoot = this.steps.length > 0 && rule.roots.length > 0 && rule.results.every((arg) => arg === null);
    this.isImmediate =
      this.steps.length + this.complexSlots.length + this.formSlots.length === 0 &&
      !this.results.some((arg) => arg?.builds);
    this.hasConvergentStep = this.steps.some(({ desc }) => desc.properties & Property.Convergent);
    this.isPlain =
      this.rewritesRoot &&
      this.complexSlots.length + this.formSlots.length === 0 &&
      this.steps.every(({ desc }) => !(desc.properties & (TOUCHES_MEMORY | Property.MayRaiseFPException)));
  }

  /** Replaces the state's root. False if the rule's hook declines. */
  apply(state: MatchState, builder: Builder): boolean {
    const { root, fn } = state;
    builder.before(root);
    if (this.isPlain && isPlain(root) && !fn.observer) return this.applyPlainly(state, builder);
    if (this.hook) return this.applyHook(this.hook, state, builder);
    if (fn.observer) this.report(state, [root]);
    this.build(state, builder);
    if (this.rewritesRoot) return true;
    const { results } = this;
    for (let i = 0; i < results.length; i++) {
      const value = results[i]?.make(state, builder);
      if (!value) continue;
      const result = root.reg(i);
      // Once registers have banks or classes, only a copy is sure to keep them right.
      const isFree = value.kind === "vreg" && value.type === result.type && !result.bank && !result.regClass;
      if (isFree) fn.replaceAllUses(result, value);
      else builder.copy(result, value);
    }
    fn.erase(root);
    return true;
  }

  /** What `build` comes to for most rules, in little enough code to be optimised early. */
  private applyPlainly(state: MatchState, builder: Builder): true {
    const { steps } = this;
    for (let i = 0; i < steps.length - 1; i++)
      builder.insert(steps[i].desc, steps[i].operands(state, builder), steps[i].numDefs);
    const last = steps[steps.length - 1];
    state.fn.rewrite(state.root, last.desc, last.operands(state, builder), last.numDefs);
    return true;
  }

  /** An operand form's results, for the outer rule's conditions. Those that must be built are `$noreg` until then. */
  preview(state: MatchState): Operand[] {
    const { results } = this;
    const ops: Operand[] = [];
    // An inner form's operand that is still to be built can be handed on, but not computed with.
    const awaitsInner =
      !this.isImmediate &&
      this.formSlots.some((slot) => !state.inner[slot].form.isImmediate && state.operands[slot].includes(NO_REGISTER));
    for (let i = 0; i < results.length; i++) {
      const arg = results[i];
      const isKnown =
        arg && (this.isImmediate || (this.steps.length === 0 && !arg.builds && !(awaitsInner && arg.computes)));
      ops.push(isKnown ? arg.make(state, undefined as never) : NO_REGISTER);
    }
    return ops;
  }

  /** Adds the matched instructions other than the root to `into`. */
  covered(state: MatchState, into: Instr[]): Instr[] {
    for (const slot of this.nested) into.push(state.instrs[slot]);
    for (const slot of this.formSlots) state.inner[slot].form.covered(state.inner[slot], into);
    return into;
  }

  private applyHook(hook: RewriteHook, state: MatchState, builder: Builder): boolean {
    const { root, fn } = state;
    const { desc, ops } = root;
    const before = fn.observer
      ? Object.assign(Object.create(Object.getPrototypeOf(root) as object) as Instr, root)
      : root;
    if (!hook(root, builder)) return false;
    fn.observer?.ruleFired({ kind: this.kind, source: this.rule.source, instr: before, covered: [root] });
    if (root.block && root.desc === desc && root.ops === ops) fn.erase(root);
    return true;
  }

  private report(state: MatchState, covered: Instr[]): void {
    const { kind, rule } = this;
    state.fn.observer?.ruleFired({
      kind,
      source: rule.source,
      instr: state.root,
      covered: this.covered(state, covered),
    });
    for (const slot of this.formSlots) state.inner[slot].form.report(state.inner[slot], []);
  }

  private build(state: MatchState, builder: Builder): void {
    const { root, fn } = state;
    const { steps } = this;
    if (this.formSlots.length + this.complexSlots.length > 0) this.finishOperands(state, builder);
    // Such as a convergence token, which has to stay with the operation.
    const carried =
      root.numExplicit < root.ops.length && this.rule.roots.length > 0 ? root.ops.slice(root.numExplicit) : null;
    const flags = root.flags === 0 ? 0 : this.keptFlags(state);
    const quiet = root.has(Property.MayRaiseFPException) ? 0 : NO_FP_EXCEPT;
    for (let i = 0; i < steps.length; i++) {
      const step = steps[i];
      const { desc } = step;
      const isLast = i === steps.length - 1;
      const ops = step.operands(state, builder);
      if (carried && (this.hasConvergentStep ? desc.properties & Property.Convergent : isLast)) ops.push(...carried);
      const memory = desc.properties & TOUCHES_MEMORY ? this.accesses(state, desc, ops) : NO_MEMORY;
      let built = root;
      if (isLast && this.rewritesRoot) fn.rewrite(root, desc, ops, step.numDefs);
      else built = builder.insert(desc, ops, step.numDefs);
      built.memory = memory;
      built.flags =
        (desc.opcode === Op.COPY ? 0 : flags) | (desc.properties & Property.MayRaiseFPException ? quiet : 0);
    }
  }

  private finishOperands(state: MatchState, builder: Builder): void {
    for (const slot of this.complexSlots) {
      state.operands[slot] = state.complex[slot].map((item) => (typeof item === "function" ? item(builder) : item));
    }
    for (const slot of this.formSlots) {
      const inner = state.inner[slot];
      const { form } = inner;
      if (form.isImmediate) continue;
      form.build(inner, builder);
      state.operands[slot] = form.results.map((arg) => arg?.make(inner, builder) ?? NO_REGISTER);
    }
  }

  /** A flag that promises something about one operation holds only for a replacement that is that operation. */
  private keptFlags(state: MatchState): number {
    let { flags } = state.root;
    if (this.steps.length > 1 || this.rule.roots.length === 0) return flags & ~(POISON_FLAGS | FAST_MATH_FLAGS);
    if (this.nested.length > 0 || this.steps[0]?.desc.properties & Property.Generic) flags &= ~POISON_FLAGS;
    for (const slot of this.nested) flags &= state.instrs[slot].flags | ~FAST_MATH_FLAGS;
    return flags;
  }

  /** The matched accesses that a built instruction can be making. */
  private accesses(state: MatchState, desc: InstrDesc, ops: readonly Operand[]): readonly MemOperand[] {
    const { root } = state;
    if (this.steps.length === 1 && this.rewritesRoot && !this.foldsLoad(state)) return root.memory;
    const matched = this.covered(state, this.rule.roots.length > 0 ? [root] : []);
    const found = matched.flatMap((instr) => (instr.has(desc.properties & TOUCHES_MEMORY) ? instr.memory : []));
    if (found.length > 0 || (desc.opcode !== Op.G_LOAD && desc.opcode !== Op.G_STORE)) return found;
    // An access that the source does not describe is of the whole value, naturally aligned.
    const [{ type }, { type: address }] = ops as VReg[];
    const words = desc.opcode === Op.G_LOAD ? "load" : "store";
    return [
      new MemOperand({ words, type, align: alignmentAt(16, type.size >> 3), addressSpace: address.addressSpace }),
    ];
  }

  private foldsLoad(state: MatchState): boolean {
    for (const slot of this.nested) if (state.instrs[slot].memory.length > 0) return true;
    for (const slot of this.formSlots) if (state.inner[slot].form.foldsLoad(state.inner[slot])) return true;
    return false;
  }
}
