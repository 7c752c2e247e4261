/**
 * Answers what the rules say of an instruction. Answers are cached in a trie over the opcode, the types and, where a
 * rule asks about it, the memory access. Of a rule that looks at anything else, only the part that the types leave open
 * is evaluated each time.
 */
import { compileCondition, compileExpr, dependencesOf, type Evaluator } from "../../engine/expr/compile.js";
import { ALWAYS, type Expr } from "../../engine/expr/expr.js";
import { specialiseCondition } from "../../engine/expr/specialise.js";
import { matcherFor, type Matcher } from "../../engine/match/matcher.js";
import { MatchState } from "../../engine/match/state.js";
import type { MachineFunction } from "../../mir/function.js";
import { Instr, NO_MEMORY } from "../../mir/instr.js";
import type { MemOperand } from "../../mir/memory.js";
import { Op } from "../../mir/opcodes.js";
import { imm, NO_REGISTER, VReg, type Operand } from "../../mir/operands.js";
import { Property, type InstrDesc } from "../../mir/target/instr-desc.js";
import type { Subtarget } from "../../mir/target/subtarget.js";
import { NO_TYPE, type LLT } from "../../mir/types.js";
import { Decision, LegalizeAction, Question } from "./decision.js";
import { ACTION_NAMES, type LegalityRow } from "./tables.js";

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
  /** Whether the type that it asks for can differ between instructions that share a place in the cache. */
  readonly hasOpenType: boolean;
}

class CacheNode {
  /** At most one of these two is set. */
  decision: Decision | null = null;
  question: Question | null = null;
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
  /** Small numbers for the words and the address spaces of accesses. */
  private readonly accessKeys = new Map<string | number, number>();

  /** Null while it is in use, since a test may ask about another instruction. */
  private idleState: MatchState | null = null;

  readonly lowerings: Matcher;

  constructor(private readonly subtarget: Subtarget) {
    this.lowerings = matcherFor(subtarget, "lower");
  }

  decide(instr: Instr, fn: MachineFunction): Decision {
    const set = this.sets[instr.opcode] ?? this.linkOpcode(instr.desc);
    if (set.isIntrinsic) return this.evaluate(this.setOf(instr), instr, fn, new CacheNode());
    const { ops } = instr;
    const positions = instr.desc.typeOperands;
    let node = set.cache;
    for (let i = 0; i < positions.length; i++) {
      const operand = positions[i] < 0 ? undefined : ops[positions[i]];
      const { id } = operand?.isVReg === true ? operand.type : instr.typeAt(i);
      node = (id < node.children.length ? node.children[id] : undefined) ?? node.child(id);
    }
    if (instr.memory.length > 0) node = this.nodeForAccess(node, instr.memory[0]);
    return node.decision ?? this.evaluate(set, instr, fn, node);
  }

  /** The decision that comes next when the step of `declined` does not apply. */
  decideAfter(declined: Decision, instr: Instr, fn: MachineFunction): Decision {
    if (declined.following instanceof Decision) return declined.following;
    const set = this.setOf(instr);
    const state = this.borrowState(instr, fn);
    const next = declined.following ?? this.search(set, declined.position + 1, state);
    if (declined.rule !== null) declined.following = next;
    return this.answer(set, next, state);
  }

  accepts(instr: Instr, fn: MachineFunction): boolean {
    return this.decide(instr, fn).action === LegalizeAction.Legal;
  }

  /** The action for an instruction that does not exist yet. The last type serves any further type index. */
  actionFor(fn: MachineFunction, opcode: Op | string, types: readonly LLT[], access?: MemOperand): LegalizeAction {
    const desc = fn.target.desc(opcode);
    let node = (this.sets[desc.opcode] ?? this.linkOpcode(desc)).cache;
    for (let i = 0; i < desc.typeOperands.length; i++) node = node.child(types[Math.min(i, types.length - 1)].id);
    if (access) node = this.nodeForAccess(node, access);
    return (node.decision ?? this.decide(probe(fn, desc, types, access), fn)).action;
  }

  private nodeForAccess(node: CacheNode, { type, align, words, addressSpace }: MemOperand): CacheNode {
    return node
      .child(type?.id ?? NO_TYPE.id)
      .child(32 - Math.clz32(align))
      .child(this.keyOf(words))
      .child(this.keyOf(addressSpace));
  }

  private keyOf(part: string | number): number {
    let key = this.accessKeys.get(part);
    if (key === undefined) this.accessKeys.set(part, (key = this.accessKeys.size));
    return key;
  }

  private borrowState(instr: Instr, fn: MachineFunction): MatchState {
    const state = this.idleState?.fn === fn ? this.idleState : new MatchState();
    this.idleState = null;
    return state.start(fn, instr);
  }

  private evaluate(set: RuleSet, instr: Instr, fn: MachineFunction, node: CacheNode): Decision {
    const state = this.borrowState(instr, fn);
    const found = node.question ?? this.search(set, 0, state);
    if (found instanceof Decision) node.decision = found;
    else node.question = found;
    return this.answer(set, found, state);
  }

  /** Asks questions until there is a decision, and gives the state back. */
  private answer(set: RuleSet, next: Decision | Question, state: MatchState): Decision {
    while (next instanceof Question) {
      const question: Question = next;
      const { test, position } = question;
      if (test !== true && !test(state)) {
        next = question.ifFalse ??= this.search(set, position + 1, state);
      } else {
        next = question.ifTrue ?? decisionOf(set, position, state);
        if (!set.rules[position].hasOpenType) question.ifTrue = next;
      }
    }
    this.idleState = state;
    return next;
  }

  /** The first rule from `from` on that the types and the access do not rule out. */
  private search(set: RuleSet, from: number, state: MatchState): Decision | Question {
    let found: Decision | Question | null = null;
    for (let position = from; found === null && position < set.rows.length; position++) {
      const row = set.rows[position];
      const rule = (set.rules[position] ??= this.linkRule(row));
      const test = rule.reach === Reach.Types ? rule.test : (this.leftByTypes(row, state.root) ?? rule.test);
      if (test === false) continue;
      const isOpen = rule.hasOpenType || (test !== true && rule.reach === Reach.Anything);
      if (isOpen) found = new Question(position, test);
      else if (test === true || test(state)) found = decisionOf(set, position, state);
    }
    return found ?? set.otherwise;
  }

  /** Null for an intrinsic, whose answers are not kept. */
  private leftByTypes({ when }: LegalityRow, instr: Instr): boolean | Evaluator<"bool"> | null {
    if (isIntrinsicOpcode(instr.opcode)) return null;
    const types = instr.desc.typeOperands.map((_, index) => instr.typeAt(index));
    return specialiseCondition(when, this.subtarget, instr.desc.name, types);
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
    if (test === false) return { test, type: null, reach: Reach.Types, hasOpenType: false };
    const typeReach = reachOf(row.type ?? ALWAYS, subtarget);
    return {
      test,
      type: row.type === undefined ? null : compileExpr<"type">(row.type, subtarget),
      reach: Math.max(reachOf(row.when, subtarget), typeReach),
      hasOpenType: typeReach === Reach.Anything,
    };
  }
}

function reachOf(expr: Expr, { target }: Subtarget): Reach {
  const dependences = dependencesOf(expr, target.operators);
  return dependences.has("instruction") ? Reach.Anything : dependences.has("memory") ? Reach.Memory : Reach.Types;
}

function decisionOf({ rows, rules }: RuleSet, position: number, state: MatchState): Decision {
  const row = rows[position];
  return new Decision(ACTION_NAMES.indexOf(row.action), row, rules[position].type?.(state), position);
}

/** Its operands are values of which nothing is known, as a copy's result is. */
function probe(fn: MachineFunction, desc: InstrDesc, types: readonly LLT[], access: MemOperand | undefined): Instr {
  const ops = desc.typeIndices.map((index): Operand => {
    if (index < 0) return NO_OPERAND;
    const value = new VReg(0, 0, types[Math.min(index, types.length - 1)]);
    value.def = new Instr(fn.target.desc(Op.COPY), [value, NO_REGISTER], 1, 0, "");
    return value;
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
