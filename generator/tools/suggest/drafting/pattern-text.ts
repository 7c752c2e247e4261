/** Writes a rule as a line of a description. */
import type { TdRecord } from "../../../../dsl/index.js";
import type { MemOperand } from "../../../../runtime/mir/index.js";
import { predicateOf } from "../../../rules/expr/import-expr.js";
import { literal, numberName } from "../search/formulas.js";
import type { Generalization } from "../search/generalize.js";
import { typeIn, type MachineModel } from "../search/machine-model.js";
import { numbersIn, stepsOf, type Plan, type StepPlan } from "../search/plan.js";
import { holdingOf, nodesOf, numbersOf, type Holding, type NodeTree, type Tree } from "../tree.js";

const LINE_WIDTH = 120;
const EXTENDING: Readonly<Record<string, string>> = {
  G_LOAD: "extload",
  G_SEXTLOAD: "sextload",
  G_ZEXTLOAD: "zextload",
  G_STORE: "truncstore",
};

function inputName(index: number): string {
  return `$${"abxyz"[index] ?? `x${index}`}`;
}

/** A line may break between any two. */
function providedParts(conditions: readonly string[]): string[] {
  if (conditions.length < 2) return conditions.map((only) => `Provided<${only}>`);
  const parts = conditions.map(
    (it, i) => `${i === 0 ? "Provided<(all_of " : ""}${it}${i === conditions.length - 1 ? ")>" : ""}`,
  );
  const whole = parts.join(", ");
  return whole.length + 8 <= LINE_WIDTH ? [whole] : parts;
}

class PatternWriter {
  private readonly conditions: string[];
  private readonly carriers = new Map<number, string>();
  private readonly steps: readonly StepPlan[];
  private readonly named = new Map<Plan, string>();
  private readonly flagSetters = new Set<Plan>();
  private numbers = 0;
  private inner = 0;

  /** `isWorseIfShared`: the rule gains only if what it folds has no other user. */
  constructor(
    private readonly model: MachineModel,
    private readonly tree: Tree,
    private readonly rule: Generalization,
    private readonly isWorseIfShared: boolean,
  ) {
    this.steps = stepsOf(rule.plan);
    this.conditions = rule.conditions.map(({ text }) => text);
    // An operand in the source reads better than a condition, but it also raises the pattern's priority.
    for (const slot of this.steps.length === 1 ? numbersIn(rule.plan) : []) {
      const text = rule.formulas.get(slot)?.text;
      const index = numbersOf(tree).findIndex((it, i) => it.kind === "constant" && numberName(i) === text);
      if (index < 0 || !("holds" in slot.of) || !slot.of.record.isA("ImmWhere") || this.carriers.has(index)) continue;
      const at = this.conditions.indexOf(slot.of.testOf(numberName(index)));
      if (at < 0 || !this.suits(slot.of.record, numbersOf(tree)[index])) continue;
      this.conditions.splice(at, 1);
      this.carriers.set(index, slot.of.record.name);
    }
  }

  text(): string {
    const { conditions, tree, rule } = this;
    const holding = holdingOf(tree);
    const [source, result] = [this.source(tree, true), this.result(rule.plan)];
    const bank = this.model.catalogue.records
      .derivedFrom("RegisterBank")
      .find((it) => it.string("Name").toLowerCase() === holding?.bank);
    const copy = rule.plan.kind === "fixed" ? `(${bank?.name} (COPY ${result}))` : `(COPY ${result})`;
    const predicates = new Set(this.steps.flatMap(({ operation }) => operation.instruction.defs("Predicates")));
    const parts = [
      `def : Pat<${source},`,
      `${rule.plan.kind === "step" ? result : copy}>`,
      ...providedParts(conditions),
      ...(predicates.size > 0 ? [`Requires<[${[...predicates].map(({ name }) => name).join(", ")}]>`] : []),
    ].map((part, i, all) => (i === 0 ? part : part + (i === all.length - 1 ? ";" : ",")));
    return parts.reduce((text, part, i) => {
      const fits = text.length - text.lastIndexOf("\n") + part.length <= LINE_WIDTH;
      return `${text}${fits ? " " : `\n${" ".repeat(i === 1 ? 10 : 6)}`}${part}`;
    });
  }

  private suits(operand: TdRecord, number: Tree): boolean {
    const type = operand.def("Type");
    return type.name === "untyped" || type.int("Size") === holdingOf(number)?.type.bits;
  }

  private typeName(holding: Holding): string {
    const registers = this.model.classFor(holding);
    return (registers && typeIn(registers, holding.type)?.name) ?? `i${holding.type.size}`;
  }

  /** `needsType`: nothing else in the pattern gives its type. */
  private source(tree: Tree, needsType: boolean): string {
    const holding = holdingOf(tree);
    const registers = holding && this.model.classFor(holding);
    const isPlain = registers?.defs("RegTypes").length === 1 && holding && typeIn(registers, holding.type);
    const isEvident = isPlain && (tree.kind === "input" || (tree.kind === "node" && this.hasInputLike(tree)));
    const text = this.bare(tree, registers?.name ?? "");
    return holding && needsType && !isEvident ? `(${this.typeName(holding)} ${text})` : text;
  }

  private hasInputLike(tree: NodeTree): boolean {
    const [result, ...operands] = this.typeIndices(tree);
    return tree.operands.some((operand, i) => operand.kind === "input" && operands[i] === result);
  }

  /** Of the result, and then of each operand. */
  private typeIndices({ opcode, result }: NodeTree): number[] {
    const { description, records } = this.model.catalogue;
    const instruction = records.def(opcode === "G_PTR_ADD" ? "G_ADD" : opcode);
    const { defs, uses } = instruction ? description.signature(instruction) : { defs: [], uses: [] };
    return [result ? defs[0].typeIndex : NaN, ...uses.map(({ typeIndex }) => typeIndex)];
  }

  private bare(tree: Tree, registers: string): string {
    if (tree.kind === "input") return `${registers}:${inputName(tree.index)}`;
    if (tree.kind === "block") return "bb:$target";
    if (tree.kind === "predicate") return "";
    if (tree.kind === "node") return this.node(tree);
    const index = this.numbers++;
    if (!this.rule.isSymbolic[index]) return literal(tree.value).text;
    if (this.isWorseIfShared && tree.kind === "constant" && tree !== this.tree)
      this.conditions.push(`(hasSingleUse ${numberName(index)})`);
    return `${tree.kind === "immediate" ? "timm" : (this.carriers.get(index) ?? "imm")}:${numberName(index)}`;
  }

  private node(tree: NodeTree): string {
    const indices = this.typeIndices(tree);
    const label = this.isWorseIfShared && tree !== this.tree ? `$${"uvw"[this.inner++]}` : "";
    if (label) this.conditions.push(`(hasSingleUse ${label})`);
    const operands = tree.operands.map((operand, i) => {
      const isAddress = holdingOf(operand)?.type.isPointer && tree.memory.length > 0 && i === tree.operands.length - 1;
      const isAmount = operand.kind === "constant" && /SH[LR]|ROT/.test(tree.opcode) && i > 0;
      return this.source(operand, indices.indexOf(indices[i + 1]) > i && !isAddress && !isAmount);
    });
    return `(${this.nodeName(tree)}${label && `:${label}`} ${operands.filter(Boolean).join(", ")})`;
  }

  private nodeName(tree: NodeTree): string {
    const { opcode, operands, memory } = tree;
    const { records } = this.model.catalogue;
    const [first] = operands;
    if (first?.kind === "predicate") {
      const codes = records
        .derivedFrom("CondCode")
        .filter((it) => predicateOf(it, opcode === "G_FCMP") === first.operand.value);
      return codes.map(({ name }) => name.toLowerCase()).find((name) => records.def(name)) ?? opcode;
    }
    if (memory.length > 0 && opcode in EXTENDING) return this.accessName(tree, memory[0]);
    const equivalent = records
      .derivedFrom("GINodeEquiv")
      .find((it) => it.def("I").name === (opcode === "G_PTR_ADD" ? "G_ADD" : opcode));
    return equivalent ? (equivalent.isSet("Node") ? equivalent.def("Node") : equivalent).name : opcode;
  }

  private accessName({ opcode, result, operands }: NodeTree, { bits, isAtomic }: MemOperand): string {
    if (isAtomic) {
      this.conditions.push(`(isEq (accessBits), ${bits})`);
      return opcode;
    }
    const isWhole = bits === (result ?? holdingOf(operands[0]))?.type.size;
    return isWhole ? opcode.slice(2).toLowerCase() : `${EXTENDING[opcode]}i${bits}`;
  }

  private result(plan: Plan): string {
    if (plan.kind === "input") return inputName(plan.index);
    if (plan.kind === "fixed") return plan.text;
    if (plan.kind === "number") return this.rule.formulas.get(plan)?.text ?? String(plan.value);
    const known = this.named.get(plan);
    if (known) return known;
    const { instruction, parameters } = plan.operation;
    const uses = this.steps.flatMap(({ operands }) => operands).filter((it) => it === plan).length;
    const label = uses > 1 && !this.flagSetters.has(plan) ? `$${"tsr"[this.named.size]}` : "";
    if (label) this.named.set(plan, label);
    // Flags have no name: they stay as they were set for their first reader.
    const setters = plan.operands.filter((it, i) => parameters[i].kind === "flags" && !this.flagSetters.has(it));
    for (const setter of setters) this.flagSetters.add(setter);
    const [flags, operands] = [setters, plan.operands.filter((_, i) => parameters[i].kind !== "flags")].map((some) =>
      some.map((operand) => this.result(operand)),
    );
    const own = `(${[instruction.name + (label && `:${label}`), operands.join(", ")].join(" ").trimEnd()})`;
    return flags.length > 0 ? `(sequence ${[...flags, own].join(", ")})` : own;
  }
}

export function patternText(model: MachineModel, tree: Tree, rule: Generalization, isWorseIfShared: boolean): string {
  return new PatternWriter(model, tree, rule, isWorseIfShared && nodesOf(tree).length > 0).text();
}
