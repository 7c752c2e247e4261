/**
 * Executes a rule table's decision tree. Every row names where to go on success and on failure, so there is no stack.
 * A row is linked when it is first reached: a large table costs only the part that a program needs.
 */
import { compileExpr } from "../expr/compile.js";
import { isSameOperand, keyOf } from "../expr/operators/instructions.js";
import { Remembered } from "../expr/remember.js";
import type { Builder } from "../mir/builder.js";
import { literalOf } from "../mir/constants.js";
import type { Instr } from "../mir/instr.js";
import { imm, NOT_SMALL, type ImmOperand } from "../mir/operands.js";
import type { Subtarget } from "../target/subtarget.js";
import { Action } from "./action.js";
import { bindComplex, bindDefinition, bindForm, definitionOf, hasCounts } from "./binding.js";
import { Pruner } from "./pruning.js";
import { MatchState, type ComplexHook } from "./state.js";
import { indexOfRef, slotOfRef, type Check, type KeyedCheck, type Ref, type RuleTable } from "./tables.js";

// prettier-ignore
enum Kind { Type, Bank, Def, Constant, Test, Rule, Key, Value, Forms, Complex, Same, Count, Fail, Unlinked }

class Node {
  kind = Kind.Unlinked;
  slot = 0;
  index = 0;
  /** The slot to fill, a second operand or a count. */
  extra = 0;
  next: Node = this;
  otherwise: Node = this;
  byId: (Node | undefined)[] = NO_CASES;
  byKey: Map<string, Node> | null = null;
  /** For a switch on a constant: the value of each entry of `byId`. */
  values: readonly ImmOperand[] = NO_VALUES;
  test: Remembered<boolean> | null = null;
  hook: ComplexHook | null = null;
  forms: Matcher | null = null;
  action: Action | null = null;

  constructor(readonly row: number) {}
}

const NO_VALUES: readonly ImmOperand[] = [];
const NO_CASES: Node[] = [];
const EMPTY_TABLE: RuleTable = { checks: [], rules: [], tree: [], starts: [] };

/** Asked before a rule that matches is applied; false passes on to the next. */
export type RuleFilter = (action: Action, state: MatchState) => boolean;

export class Matcher {
  readonly table: RuleTable;
  private state = new MatchState();
  private readonly nodes = new Map<number, Node>();
  private readonly actions = new Map<number, Action>();
  private readonly startRows: Map<string, number>;
  private readonly starts: (Node | undefined)[] = new Array<Node | undefined>(1024).fill(undefined);
  private readonly pruner: Pruner;
  private readonly fail: Node;

  constructor(
    readonly subtarget: Subtarget,
    readonly name: string,
  ) {
    this.table = subtarget.target.tables.rules[name] ?? EMPTY_TABLE;
    this.startRows = new Map(this.table.starts);
    this.pruner = new Pruner(this.table, subtarget);
    this.fail = this.node(-1);
    this.fail.kind = Kind.Fail;
  }

  /** Whether any rule has this instruction's opcode at its root. */
  hasRulesFor(instr: Instr): boolean {
    return this.startFor(instr) !== this.fail;
  }

  /** Replaces an instruction by the best rule that matches it, and returns that rule. */
  apply(instr: Instr, builder: Builder, filter: RuleFilter | null = null): Action | null {
    let node = this.startFor(instr);
    if (node === this.fail) return null;
    // A state as young as the instructions that it points to costs the garbage collector least.
    if (this.state.fn !== builder.fn) this.state = new MatchState();
    const state = this.state.start(builder.fn, instr);
    for (; (node = this.run(node, state)).action; node = node.otherwise) {
      const { action } = node;
      if ((!filter || filter(action, state)) && action.apply(state, builder)) return action;
    }
    return null;
  }

  /** The best rule that matches, without applying it. */
  find(instr: Instr, state: MatchState): Action | null {
    return this.run(this.startFor(instr), state).action;
  }

  action(rule: number): Action {
    let action = this.actions.get(rule);
    if (!action) this.actions.set(rule, (action = new Action(this.table, rule, this.name, this.subtarget)));
    return action;
  }

  private startFor({ opcode, desc }: Instr): Node {
    return (this.starts[opcode] ??= this.node(this.startRows.get(desc.name) ?? -1));
  }

  /** Walks to the next rule that matches, or to the failure node. */
  private run(node: Node, state: MatchState): Node {
    const { operands } = state;
    for (;;) {
      switch (node.kind) {
        case Kind.Type: {
          const op = operands[node.slot][node.index];
          node = op.kind === "vreg" ? caseOf(node, op.type.shape.id) : node.otherwise;
          break;
        }
        case Kind.Bank: {
          const op = operands[node.slot][node.index];
          node = op.kind === "vreg" && op.bank ? caseOf(node, op.bank.id) : node.otherwise;
          break;
        }
        case Kind.Def: {
          const def = definitionOf(operands[node.slot][node.index]);
          const next = def ? caseOf(node, def.opcode) : node.otherwise;
          const isBound =
            def && next !== node.otherwise && bindDefinition(state, def, node.slot, node.index, node.extra);
          node = isBound ? next : node.otherwise;
          break;
        }
        case Kind.Constant:
          node = literalOf(operands[node.slot][node.index]) === null ? node.otherwise : node.next;
          break;
        case Kind.Test:
          node = node.test?.get(state) ? node.next : node.otherwise;
          break;
        case Kind.Rule:
        case Kind.Fail:
          return node;
        case Kind.Key:
          node = node.byKey?.get(keyOf(operands[node.slot][node.index])) ?? node.otherwise;
          break;
        case Kind.Value: {
          const literal = literalOf(operands[node.slot][node.index]);
          node = literal === null ? node.otherwise : caseOfValue(node, literal);
          break;
        }
        case Kind.Unlinked:
          this.link(node);
          break;
        default:
          node = this.holds(node, state) ? node.next : node.otherwise;
      }
    }
  }

  /** The rarer checks, kept out of the loop so that it stays small. */
  private holds({ kind, slot, index, extra, forms, hook }: Node, state: MatchState): boolean {
    if (kind === Kind.Count) return hasCounts(state.instrs[slot], index, extra);
    if (forms) return bindForm(state, forms.findForm(state.enter(slot, index, extra)), extra);
    const operand = state.operands[slot][index];
    if (hook) return bindComplex(state, hook, operand, extra);
    return isSameOperand(operand, state.operands[slotOfRef(extra)][indexOfRef(extra)]);
  }

  private findForm(state: MatchState): Action | null {
    return this.run((this.starts[0] ??= this.node(this.startRows.get("") ?? -1)), state).action;
  }

  private node(written: number): Node {
    const row = this.pruner.resolve(written);
    let node = this.nodes.get(row);
    if (!node) this.nodes.set(row, (node = new Node(row)));
    return node;
  }

  private link(node: Node): void {
    const row = this.table.tree[node.row];
    if (row[0] === "rule") {
      node.action = this.action(row[1]);
      node.otherwise = this.node(row[2]);
      node.kind = Kind.Rule;
      return;
    }
    const check = this.table.checks[row[1]];
    node.otherwise = this.node(row[3]);
    if (row[0] === "switch") {
      this.linkSwitch(node, check as KeyedCheck, row[2]);
    } else {
      node.next = this.node(row[2]);
      node.kind = this.linkTest(node, check);
    }
  }

  private linkSwitch(node: Node, check: KeyedCheck, cases: readonly (readonly [string, number])[]): void {
    const { subtarget } = this;
    const { target } = subtarget;
    point(node, check[1]);
    if (check[0] === "key") {
      node.byKey = new Map(cases.map(([key, row]) => [key, this.node(row)]));
      node.kind = Kind.Key;
      return;
    }
    if (check[0] === "value") {
      node.values = cases.map(([key]) => imm(BigInt(key)));
      node.byId = cases.map(([, row]) => this.node(row));
      node.kind = Kind.Value;
      return;
    }
    const idOf = (key: string): number => {
      if (check[0] === "def") return target.desc(key).opcode;
      return check[0] === "type" ? subtarget.type(key).id : target.registers.bank(key).id;
    };
    const ids = cases.map(([key]) => idOf(key));
    node.byId = new Array<Node | undefined>(Math.max(...ids) + 1).fill(undefined);
    cases.forEach(([, row], i) => (node.byId[ids[i]] = this.node(row)));
    if (check[0] === "def") node.extra = check[3];
    node.kind = { def: Kind.Def, type: Kind.Type, bank: Kind.Bank }[check[0]];
  }

  private linkTest(node: Node, check: Check): Kind {
    switch (check[0]) {
      case "count":
        [, node.slot, node.index, node.extra] = check;
        return Kind.Count;
      case "test":
        node.test = new Remembered(check[1], compileExpr<"bool">(check[1], this.subtarget));
        return Kind.Test;
      case "constant":
        point(node, check[1]);
        return Kind.Constant;
      case "same":
        point(node, check[1], check[2]);
        return Kind.Same;
      case "complex":
        point(node, check[1], check[3]);
        node.hook = this.subtarget.target.hook<ComplexHook>(check[2]);
        return Kind.Complex;
      case "forms":
        point(node, check[1], check[3]);
        node.forms = matcherFor(this.subtarget, `forms:${check[2]}`);
        return Kind.Forms;
      default:
        throw new Error(`a '${check[0]}' check belongs in a switch row`);
    }
  }
}

function caseOf(node: Node, id: number): Node {
  return (id < node.byId.length ? node.byId[id] : undefined) ?? node.otherwise;
}

/** A switch has few values, and searching them is quicker than hashing one. */
function caseOfValue({ values, byId, otherwise }: Node, { small, value }: ImmOperand): Node {
  for (let i = 0; i < values.length; i++) {
    if (values[i].small === small && (small !== NOT_SMALL || values[i].value === value)) return byId[i] ?? otherwise;
  }
  return otherwise;
}

function point(node: Node, ref: Ref, extra = 0): void {
  node.slot = slotOfRef(ref);
  node.index = indexOfRef(ref);
  node.extra = extra;
}

function noMatchers(): Map<string, Matcher> {
  return new Map();
}

/** The executor of one of `TargetTables.rules`. */
export function matcherFor(subtarget: Subtarget, name: string): Matcher {
  const matchers = subtarget.state(noMatchers);
  let matcher = matchers.get(name);
  if (!matcher) matchers.set(name, (matcher = new Matcher(subtarget, name)));
  return matcher;
}
