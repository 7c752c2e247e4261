/** Reads a rule's checks backwards: from what they demand to a tree of instructions that meets them, still without types. */
import { compileCondition, dependencesOf } from "../../../runtime/expr/compile.js";
import type { Expr } from "../../../runtime/expr/expr.js";
import {
  indexOfRef,
  slotOfRef,
  type Check,
  type Ref,
  type RuleRow,
  type RuleTable,
} from "../../../runtime/match/tables.js";
import type { Subtarget } from "../../../runtime/target/subtarget.js";
import { inapplicable, unspecified } from "../semantics/obstacles.js";
import { countForms, isRegisterOrConstant, MAX_FORM_DEPTH } from "./forms.js";
import { grow } from "./growth.js";
import { makeNode, type Cell, type Node } from "./nodes.js";
import type { Situation } from "./situation.js";

/** The match of one rule, or of one operand form. */
export interface Frame {
  readonly rule: RuleRow;
  readonly checks: readonly Check[];
  readonly cells: (readonly (Cell | undefined)[])[];
  readonly nodes: Node[];
  /** By slot. */
  readonly forms: Map<number, Frame>;
}

const MAX_COMBINATIONS = 300;
const SAMPLED_COUNTS = [2, 3, 4];
const SPLAT_COUNTS = [2, 3, 4, 8, 16, 32];

export class ShapeReader {
  /** The operand forms that were chosen. */
  readonly forms: RuleRow[] = [];
  /** The operands that keep their most general form while another takes each of its own. */
  private steadySlots: number[] = [];
  private isVarying = true;

  constructor(private readonly situation: Situation) {}

  readRule(table: RuleTable, rule: RuleRow): Frame {
    const frame = this.newFrame(table, rule);
    this.chooseVariedForms(frame);
    this.place(frame, 0, this.situation.choices.each(rule.roots));
    this.readChecks(frame, 0);
    if (rule.hook !== undefined) this.vary(frame.nodes[0].cells.slice(frame.nodes[0].numDefs).slice(-1), false);
    return frame;
  }

  /**
   * An operand that is a register or else that constant need not be combined with others of its kind: a constant is one of
   * the values of the register. Other forms are combined in every way, unless the ways are too many.
   */
  private chooseVariedForms({ checks, rule }: Frame): void {
    const { situation } = this;
    const { rules } = situation.subtarget.target.tables;
    const operands = checks.flatMap((check) =>
      check[0] === "forms" ? [{ slot: check[3], table: rules[`forms:${check[2]}`] }] : [],
    );
    if (operands.length < 2) return;
    const tellsApart = /holds(Constant|Register)/.test(JSON.stringify(rule.steps));
    let apart = operands.filter(({ table }) => !tellsApart && isRegisterOrConstant(table));
    const others = operands.filter((operand) => !apart.includes(operand));
    if (
      others.length > 1 &&
      others.reduce((product, { table }) => product * countForms(rules, table, 0), 1) > MAX_COMBINATIONS
    ) {
      apart = operands;
      situation.variesOneForm = true;
    }
    const varied = apart.length > 0 ? situation.choices.each(apart) : null;
    this.steadySlots = apart.flatMap((operand) => (operand === varied ? [] : [operand.slot]));
  }

  private place(frame: Frame, slot: number, opcode: string): Node {
    const count = frame.checks.find((check) => check[0] === "count" && check[1] === slot);
    const isSplat = frame.checks.some((check) => check[0] === "value" && check[1] === 0) && slot === 0;
    const node = makeNode(this.situation, opcode, (): [number, number] => {
      if (count?.[0] === "count" && count[2] >= 0) return [count[2], count[3]];
      const parts = this.situation.choices.each(isSplat ? SPLAT_COUNTS : SAMPLED_COUNTS);
      if (count?.[0] === "count") return [~count[2] + parts - SAMPLED_COUNTS[0], count[3]];
      return [parts + 1, opcode === "G_UNMERGE_VALUES" ? parts : 1];
    });
    frame.nodes[slot] = node;
    frame.cells[slot] = node.cells;
    return node;
  }

  private readChecks(frame: Frame, depth: number): void {
    const { choices } = this.situation;
    for (const check of frame.checks) {
      if (check[0] === "count") continue;
      if (check[0] === "test") {
        this.prepareFor(check[1], frame);
        continue;
      }
      const cell = cellAt(frame, check[1]) ?? unspecified("a check reads what a hook yields");
      switch (check[0]) {
        case "def":
          cell.define(this.place(frame, check[3], choices.each(check[2])));
          break;
        case "type":
          cell.type.restrict(check[2]);
          break;
        case "bank":
          cell.restrictBanks(check[2]);
          break;
        case "key":
          cell.key =
            cell.key === undefined ? choices.each(check[2]) : check[2].includes(cell.key) ? cell.key : inapplicable();
          break;
        case "value":
          cell.makeConstant(BigInt(choices.each(check[2])));
          break;
        case "constant":
          cell.makeConstant(null);
          break;
        case "same":
          cell.merge(cellAt(frame, check[2]) ?? unspecified("a check reads what a hook yields"));
          break;
        case "forms":
          this.readForm(frame, cell, check[2], check[3], depth);
          break;
        case "complex":
          this.vary([cell], true);
      }
    }
  }

  private readForm(frame: Frame, cell: Cell, name: string, slot: number, depth: number): void {
    const table = this.situation.subtarget.target.tables.rules[`forms:${name}`];
    if (depth >= MAX_FORM_DEPTH) inapplicable();
    const { choices } = this.situation;
    if (depth === 0) this.isVarying = !this.steadySlots.includes(slot);
    const inner = this.newFrame(
      table,
      this.isVarying ? choices.each(table.rules) : choices.some(table.rules.toReversed()),
    );
    this.forms.push(inner.rule);
    inner.cells[0] = [cell];
    inner.nodes[0] = frame.nodes[0];
    this.readChecks(inner, depth + 1);
    frame.forms.set(slot, inner);
    frame.cells[slot] = inner.rule.results.map((arg) => (arg?.[0] === "use" ? cellAt(inner, arg[1]) : undefined));
  }

  /** Some conditions ask about the shape, so both answers have to be made possible. */
  private prepareFor(expr: Expr, frame: Frame): void {
    if (typeof expr !== "object") return;
    const [name, ...args] = expr;
    const { choices } = this.situation;
    const cells = args.flatMap((arg) => cellNamed(arg, frame) ?? []);
    const isOpen = cells.length > 0 && cells.every((cell) => cell.isPlain);
    if (name === "holdsConstant" && isOpen && this.isFirst(name, cells) && choices.each([false, true])) {
      cells[0].makeConstant(null);
    } else if (name === "isSameOperand" && cells.length === 2 && cells.some((cell) => cell.isPlain)) {
      if (this.isFirst(name, cells) && choices.each([false, true])) cells[0].merge(cells[1]);
    } else if (name === "hook") {
      this.vary(cells, false);
    }
    for (const arg of args) this.prepareFor(arg, frame);
  }

  private isFirst(question: string, cells: readonly Cell[]): boolean {
    const token = {};
    return this.situation.answer(`${question} ${cells.map(({ id }) => id).join()}`, () => token) === token;
  }

  /** A hook may look at what defines an operand, so it is given several things to look at. */
  private vary(cells: readonly Cell[], isDeep: boolean): void {
    if (this.situation.surroundings.strategy.runsCode) grow(this.situation, cells, isDeep);
  }

  private newFrame(table: RuleTable, rule: RuleRow): Frame {
    const checks = rule.checks.map((index) => table.checks[index]);
    for (const check of checks) {
      const holdsOn = check[0] === "test" && subtargetTest(check);
      if (holdsOn) this.situation.surroundings.questions.require(holdsOn);
    }
    return {
      rule,
      checks: checks.filter((check) => check[0] !== "test" || !subtargetTest(check)),
      cells: [],
      nodes: [],
      forms: new Map(),
    };
  }
}

const subtargetTests = new WeakMap<Check, ((subtarget: Subtarget) => boolean) | null>();

/** How to decide a test that asks only about features and options; null for any other. */
function subtargetTest(check: Check & { 0: "test" }): ((subtarget: Subtarget) => boolean) | null {
  if (!subtargetTests.has(check)) {
    const isFixed = [...dependencesOf(check[1])].every((on) => on === "nothing" || on === "subtarget");
    const answers = new WeakMap<Subtarget, boolean>();
    const holdsOn = (subtarget: Subtarget): boolean => {
      if (!answers.has(subtarget)) answers.set(subtarget, compileCondition(check[1], subtarget) === true);
      return answers.get(subtarget) === true;
    };
    subtargetTests.set(
      check,
      isFixed && !/isLegalOp|tuning|isOptimizing/.test(JSON.stringify(check[1])) ? holdsOn : null,
    );
  }
  return subtargetTests.get(check) ?? null;
}

function cellAt(frame: Frame, ref: Ref): Cell | undefined {
  return frame.cells[slotOfRef(ref)]?.[indexOfRef(ref)]?.self;
}

function cellNamed(expr: Expr, frame: Frame): Cell | undefined {
  if (typeof expr !== "object") return undefined;
  const [name, first, second] = expr;
  if (name === "ref") return cellAt(frame, first as Ref);
  const isOfSlot =
    name === "operandOf" && typeof first === "object" && first[0] === "instr" && typeof second === "number";
  return isOfSlot ? frame.nodes[first[1] as number]?.cells[second]?.self : undefined;
}
