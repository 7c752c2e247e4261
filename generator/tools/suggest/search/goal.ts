/** What a tree computes, as a function on the bits of registers, with inputs on which to try a replacement. */
import { entryOf } from "../../../../runtime/mir/index.js";
import { bitsIn, isAnyPoison } from "../../prove/semantics/contents.js";
import { unspecified } from "../../prove/semantics/obstacles.js";
import { samplesFor } from "../../prove/solve/sampling.js";
import { or } from "../../prove/terms/build.js";
import { constant, mix, type Term } from "../../prove/terms/term.js";
import { functionOf, holdingOf, inputsOf, mapLeaves, numbersOf, withNumbers, type Tree } from "../tree.js";
import { behaviourOf, ifMeaningful, OUTCOME, type MachineModel, type ValueKind } from "./machine-model.js";
import { isSlow } from "./operations.js";
import { functionOfTerm, noise, type TermFunction } from "./term-function.js";

/** Inputs, and the result that they have to give in the bits of `care`. */
export interface Example {
  readonly inputs: readonly bigint[];
  readonly value: bigint;
  readonly care: bigint;
}

/** The tree's constants are parameters, after its inputs. */
interface Semantics {
  readonly effect: string;
  readonly hasFloats: boolean;
  readonly term: Term;
  readonly parameters: readonly Term[];
  readonly isOpen: TermFunction;
  /** With its undefined bits as zeros, and if it has any, as ones. */
  readonly results: readonly TermFunction[];
}

const [DRAWN, MOST_DRAWS] = [120, 2000];

function edgesOf(width: number, numbers: readonly bigint[]): bigint[] {
  const signs = [...new Set([width, 32, 16, 8])].filter((bits) => bits <= width).map((bits) => 1n << BigInt(bits - 1));
  const mixed = [1, 2].map((seed) => noise(seed, width));
  return [0n, ...signs, ...mixed, 3n, ...numbers].flatMap((value) => [value, value - 1n, value + 1n]);
}

export class Goal {
  readonly numbers: readonly bigint[];
  readonly inputs: readonly ValueKind[];
  readonly result: ValueKind;
  readonly effect: string;
  readonly isSlow: boolean;
  readonly examples: readonly Example[];
  private readonly isConstant: readonly boolean[];
  private readonly byImmediates = new Map<string, Semantics | null>();

  /** Stops if the tree has no meaning, or a value that no register holds. */
  constructor(
    readonly tree: Tree,
    private readonly model: MachineModel,
  ) {
    const kindOf = (part: Tree): ValueKind | undefined => {
      const holding = holdingOf(part);
      return holding ? (model.kindOf(holding) ?? unspecified("no class holds a value")) : undefined;
    };
    this.numbers = numbersOf(tree).map(({ value }) => value);
    this.isConstant = numbersOf(tree).map(({ kind }) => kind === "constant");
    this.inputs = inputsOf(tree).flatMap((input) => kindOf(input) ?? []);
    this.result = kindOf(tree) ?? OUTCOME;
    const semantics = this.semanticsFor(this.numbers) ?? unspecified("it has no meaning");
    [this.effect, this.isSlow] = [semantics.effect, isSlow(semantics.term)];
    this.examples = this.draw(semantics);
    if (this.examples.length === 0) unspecified("it promises nothing");
  }

  /** With other numbers in place of the tree's own. Null where it promises nothing. */
  exampleAt(numbers: readonly bigint[], inputs: readonly bigint[]): Example | null {
    const semantics = this.semanticsFor(numbers);
    const values = [...inputs, ...numbers.filter((_, i) => this.isConstant[i])];
    if (!semantics || semantics.isOpen(values) === 1n) return null;
    const [value, other = value] = semantics.results.map((result) => result(values));
    const care = BigInt.asUintN(semantics.term.width, ~(value ^ other));
    return { inputs, value: value & care, care };
  }

  private draw({ term, parameters, hasFloats }: Semantics): Example[] {
    const own = parameters.slice(0, this.inputs.length);
    const nearby = this.numbers.map((value) => constant(64, value));
    const found = new Map<string, Example>();
    const add = (values: readonly bigint[]): void => {
      // A register has any bits above its value.
      const inputs = own.map(({ width }, i) => {
        const above = noise(mix(i, found.size), this.inputs[i].width - width);
        return (above << BigInt(width)) | BigInt.asUintN(width, values[i]);
      });
      const example = this.exampleAt(this.numbers, inputs);
      if (example) found.set(inputs.join(), example);
    };
    for (const sample of samplesFor([term, ...own, ...nearby], own.length > 0 ? MOST_DRAWS : 1, hasFloats)) {
      add(own.map(({ name }) => sample.get(name) ?? 0n));
      if (found.size === DRAWN) break;
    }
    // Chance seldom draws the cases on which a compare turns.
    const drawn = [...found.values()];
    const edges = own.length > 0 ? edgesOf(own[0].width, this.numbers) : [];
    for (const [i, a] of drawn.length > 0 ? edges.entries() : [])
      for (const b of own.length > 1 ? [a - 1n, a, a + 1n, ...edges.slice(0, 4)] : [0n])
        add([a, b, ...drawn[i % drawn.length].inputs.slice(2)]);
    return [...found.values()];
  }

  private semanticsFor(numbers: readonly bigint[]): Semantics | null {
    const key = numbers.filter((_, i) => !this.isConstant[i]).join();
    return entryOf(this.byImmediates, key, () => ifMeaningful(() => this.evaluate(withNumbers(this.tree, numbers))));
  }

  private evaluate(tree: Tree): Semantics {
    const { model } = this;
    let count = this.inputs.length;
    const open = mapLeaves(tree, (leaf) =>
      leaf.kind === "constant" ? { kind: "input", index: count++, type: leaf.type, bank: leaf.bank } : leaf,
    );
    const situation = model.situation(functionOf(open, model.subtarget));
    const instrs = situation.fn.blocks[0].instructions();
    const { world, outputs } = model.execution(situation, false).runInstructions(instrs);
    const { effect, outcome } = behaviourOf(world) ?? unspecified("it does too much");
    if (!outcome && outputs.length === 0) unspecified("it does nothing");
    const term = outcome ?? bitsIn(outputs[0]);
    const parameters = instrs.slice(0, count).map((input) => bitsIn(situation.inputValue(input.reg(0))));
    const filled = (bits: bigint): TermFunction =>
      functionOfTerm(term, parameters, ({ width }) => BigInt.asUintN(width, bits));
    const isOpen = functionOfTerm(or(world.isUndefined, isAnyPoison(...outputs)), parameters);
    const results = (world.arbitraries.length > 0 ? [0n, -1n] : [0n]).map(filled);
    return { effect, hasFloats: world.hasFloats, term, parameters, isOpen, results };
  }
}
