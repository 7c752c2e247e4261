/**
 * Answers what the rules say of an instruction. Answers are cached in a trie over the opcode, the types and, where a
 * rule asks about it, the memory access. Rules that look at anything else are evaluated each time, unless the types
 * alone rule them out.
 */
import { compileCondition, compileExpr, dependencesOf, type Evaluator } from "../expr/compile.js";
import { conjunctsOf, type Expr } from "../expr/expr.js";
import { matcherFor, type Matcher } from "../match/matcher.js";
import { MatchState } from "../match/state.js";
import type { MachineFunction } from "../mir/function.js";
import { Instr, NO_MEMORY } from "../mir/instr.js";
import type { MemOperand } from "../mir/memory.js";
import { Op } from "../mir/opcodes.js";
import { imm, VReg, type Operand } from "../mir/operands.js";
import { NO_TYPE, type LLT } from "../mir/types.js";
import { Property, type InstrDesc } from "../target/instr-desc.js";
import type { Subtarget } from "../target/subtarget.js";
import { ACTION_NAMES, type LegalityRow } from "./tables.js";

/** In the order of `ACTION_NAMES`. */
// prettier-ignore
export enum LegalizeAction { Legal, Widen, Narrow, Fewer, More, Bitcast, Lower, Libcall, Custom, Unsupported }

export class Decision {
  readonly typeIndex: number;
  /** What comes next if the step does not apply, once that is known to be always the same. */
  following: Decision | null = null;

  constructor(
    readonly action: LegalizeAction,
    /** Null if no rule applies. */
    readonly rule: LegalityRow | null = null,
    readonly type: LLT = NO_TYPE,
    /** The rule's place among those of its opcode. */
    readonly position = 0,
  ) {
    this.typeIndex = rule?.typeIndex ?? 0;
  }

  toString(): string {
    const name = ACTION_NAMES[this.action];
    if (this.type !== NO_TYPE) return `${name} type ${this.typeIndex} to ${this.type.text}`;
    return this.rule?.hook ? `${name} ${this.rule.hook}` : name;
  }
}

const LEGAL = new Decision(LegalizeAction.Legal);
const NO_RULE = new Decision(LegalizeAction.Unsupported);
const NO_OPERAND = imm(0);

/** How much of an instruction a rule looks at. */
// prettier-ignore
enum Reach { Types, Memory, Anything }

interface LinkedRule {
  readonly test: boolean | Evaluator<"bool">;
  readonly type: Evaluator<"type"> | null;
  readonly reach: Reach;
  /** For a rule that reaches further: the parts of its test that look only at types. */
  readonly typeTests: readonly Evaluator<"bool">[];
}

class CacheNode {
  decision: Decision | null = null;
  readonly children: (CacheNode | undefined)[] = [];

  child(key: number): CacheNode {
    const { children } = this;
    while (children.length <= key) children.push(undefined);
    return (children[key] ??= new CacheNode());
  }
}

class RuleSet {
  readonly cache = new CacheNode();
  /** The first of `rows`: a rule is linked when it is first reached. */
  readonly rules: LinkedRule[] = [];
  isIntrinsic = false;

  constructor(
    readonly rows: readonly LegalityRow[],
    readonly otherwise: Decision,
  ) {}
}

export class Legality {
  private readonly sets = new Array<RuleSet | undefined>(Op.FirstTargetOpcode).fill(undefined);
  private readonly intrinsicSets = new Map<string, RuleSet>();
  private readonly accessKinds = new Map<string, number>();

  /** How far the rules reached that `evaluate` last went through. */
  private reach = Reach.Types;
  /** Null while it is in use, since a test may ask about another instruction. */
  private idleState: MatchState | null = null;

  readonly lowerings: Matcher;

  constructor(private readonly subtarget: Subtarget) {
    this.lowerings = matcherFor(subtarget, "lower");
  }

  decide(instr: Instr, fn: MachineFunction): Decision {
    const set = this.sets[instr.opcode] ?? this.linkOpcode(instr.desc);
    if (set.isIntrinsic) return this.evaluate(this.setOf(instr), instr, fn, 0, null);
    const { ops } = instr;
    const positions = instr.desc.typeOperands;
    let node = set.cache;
    for (let i = 0; i < positions.length; i++) {
      const operand = positions[i] < 0 ? undefined : ops[positions[i]];
      const { id } = operand?.isVReg === true ? operand.type : instr.typeAt(i);
      node = (id < node.children.length ? node.children[id] : undefined) ?? node.child(id);
    }
    if (instr.memory.length > 0) node = this.nodeForAccess(node, instr.memory[0]);
    return node.decision ?? this.evaluate(set, instr, fn, 0, node);
  }

  /** The decision that comes next when the step of `declined` does not apply. */
  decideAfter(declined: Decision, instr: Instr, fn: MachineFunction): Decision {
    if (declined.following !== null) return declined.following;
    const decision = this.evaluate(this.setOf(instr), instr, fn, declined.position + 1, null);
    if (this.reach !== Reach.Anything && declined.rule !== null) declined.following = decision;
    return decision;
  }

  accepts(instr: Instr, fn: MachineFunction): boolean {
    return this.decide(instr, fn).action === LegalizeAction.Legal;
  }

  /** Whether every instruction with this one's opcode and types is legal. */
  isLegalByTypes(instr: Instr, fn: MachineFunction): boolean {
    if (isIntrinsicOpcode(instr.opcode)) return false;
    const { action } = this.evaluate(this.setOf(instr), instr, fn, 0, null);
    return action === LegalizeAction.Legal && this.reach === Reach.Types;
  }

  /** The action for an instruction that does not exist yet. The last type serves any further type index. */
  actionFor(fn: MachineFunction, opcode: Op | string, types: readonly LLT[], access?: MemOperand): LegalizeAction {
    const desc = fn.target.desc(opcode);
    let node = (this.sets[desc.opcode] ?? this.linkOpcode(desc)).cache;
    for (let i = 0; i < desc.typeOperands.length; i++) node = node.child(types[Math.min(i, types.length - 1)].id);
    if (access) node = this.nodeForAccess(node, access);
    return (node.decision ?? this.decide(probe(desc, types, access), fn)).action;
  }

  private nodeForAccess(node: CacheNode, { type, align, words }: MemOperand): CacheNode {
    let kind = this.accessKinds.get(words);
    if (kind === undefined) this.accessKinds.set(words, (kind = this.accessKinds.size));
    return node
      .child(type?.id ?? NO_TYPE.id)
      .child(32 - Math.clz32(align))
      .child(kind);
  }

  private evaluate(set: RuleSet, instr: Instr, fn: MachineFunction, from: number, node: CacheNode | null): Decision {
    const state = (this.idleState?.fn === fn ? this.idleState : new MatchState()).start(fn, instr);
    this.idleState = null;
    let decision = set.otherwise;
    let reach = Reach.Types;
    for (let position = from; position < set.rows.length; position++) {
      const row = set.rows[position];
      const rule = (set.rules[position] ??= this.linkRule(row));
      if (rule.typeTests.length > 0 && isRuledOut(rule, state)) continue;
      reach = Math.max(reach, rule.reach);
      if (typeof rule.test === "function" ? !rule.test(state) : !rule.test) continue;
      decision = new Decision(ACTION_NAMES.indexOf(row.action), row, rule.type?.(state), position);
      break;
    }
    if (node && reach !== Reach.Anything) node.decision = decision;
    this.reach = reach;
    this.idleState = state;
    return decision;
  }

  private setOf(instr: Instr): RuleSet {
    const set = this.sets[instr.opcode] ?? this.linkOpcode(instr.desc);
    if (!set.isIntrinsic) return set;
    const name = instr.intrinsic ?? "";
    let own = this.intrinsicSets.get(name);
    if (!own) this.intrinsicSets.set(name, (own = this.link(name, false, Infinity)));
    return own;
  }

  private linkOpcode({ name, opcode, properties, typeOperands }: InstrDesc): RuleSet {
    const isShared = (properties & Property.Generic) !== 0 && opcode < Op.FirstTargetOpcode;
    const set = this.link(name, isShared, typeOperands.length);
    set.isIntrinsic = isIntrinsicOpcode(opcode);
    while (this.sets.length <= opcode) this.sets.push(undefined);
    return (this.sets[opcode] = set);
  }

  /** What is not a shared opcode is legal until a rule names it. */
  private link(name: string, isShared: boolean, numTypes: number): RuleSet {
    const rows = this.subtarget.target.tables.legalizer.ruleSets
      .filter(({ opcodes }) => opcodes.includes(name) || (isShared && opcodes.length === 0))
      .flatMap(({ rules }) => rules);
    const otherwise = !isShared && rows.length === 0 ? LEGAL : NO_RULE;
    return new RuleSet(
      rows.filter(({ typeIndex }) => (typeIndex ?? -1) < numTypes),
      otherwise,
    );
  }

  private linkRule(row: LegalityRow): LinkedRule {
    const { subtarget } = this;
    const test = compileCondition(row.when, subtarget);
    if (test === false) return { test, type: null, reach: Reach.Types, typeTests: [] };
    const reach = Math.max(reachOf(row.when), reachOf(row.type ?? 0));
    const typeTests = (reach === Reach.Types ? [] : conjunctsOf(row.when))
      .filter((part) => reachOf(part) === Reach.Types)
      .map((part) => compileExpr<"bool">(part, subtarget));
    return { test, type: row.type === undefined ? null : compileExpr<"type">(row.type, subtarget), reach, typeTests };
  }
}

function reachOf(expr: Expr): Reach {
  const dependences = dependencesOf(expr);
  return dependences.has("instruction") ? Reach.Anything : dependences.has("memory") ? Reach.Memory : Reach.Types;
}

function isRuledOut({ typeTests }: LinkedRule, state: MatchState): boolean {
  try {
    for (let i = 0; i < typeTests.length; i++) if (!typeTests[i](state)) return true;
  } catch {
    // It relies on a part that stands before it, and the whole test will take them in order.
  }
  return false;
}

function probe(desc: InstrDesc, types: readonly LLT[], access: MemOperand | undefined): Instr {
  const ops = desc.typeIndices.map((index): Operand => {
    return index < 0 ? NO_OPERAND : new VReg(0, 0, types[Math.min(index, types.length - 1)]);
  });
  const instr = new Instr(desc, ops, Math.abs(desc.row.defs), 0, "");
  instr.memory = access ? [access] : NO_MEMORY;
  return instr;
}

export function isIntrinsicOpcode(opcode: Op): boolean {
  return (
    opcode === Op.G_INTRINSIC ||
    opcode === Op.G_INTRINSIC_W_SIDE_EFFECTS ||
    opcode === Op.G_INTRINSIC_CONVERGENT ||
    opcode === Op.G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS
  );
}

function newLegality(subtarget: Subtarget): Legality {
  return new Legality(subtarget);
}

export function legalityOf(subtarget: Subtarget): Legality {
  return subtarget.state(newLegality);
}

/** Whether the legalizer may leave an instruction as it is: a rule says so, after none but steps that can decline. */
export function isLegal(instr: Instr, fn: MachineFunction): boolean {
  const legality = legalityOf(fn.subtarget);
  let decision = legality.decide(instr, fn);
  while (decision.action >= LegalizeAction.Lower && decision.action <= LegalizeAction.Custom) {
    decision = legality.decideAfter(decision, instr, fn);
  }
  return decision.action === LegalizeAction.Legal;
}
