/** Terms as closures. A search evaluates a few terms millions of times, for which `evaluator` allocates too much. */
import { hashOf, mix, variablesOf, type Term } from "../../prove/terms/term.js";
import { evaluator, operate } from "../../prove/terms/evaluate.js";

/** Takes a value for each parameter. */
export type TermFunction = (values: readonly bigint[]) => bigint;

/** Closures repeat what a term shares, so past this many nodes it is left to `evaluator`. */
const MOST_NODES = 200;

/** Bits that look random, and are the same for the same seed. */
export function noise(seed: number, width: number): bigint {
  let bits = 0n;
  for (let i = 0; i < width; i += 16) bits = (bits << 16n) | BigInt(mix(mix(seed, i + 1), width) >>> 16);
  return BigInt.asUintN(width, bits);
}

export function nodeCountOf(term: Term, most = MOST_NODES): number {
  let count = 1;
  for (const arg of term.args) if (count <= most) count += term.op === "apply" ? most : nodeCountOf(arg, most - count);
  return count;
}

/** A variable that is no parameter has the value that `others` gives it. */
export function functionOfTerm(
  root: Term,
  parameters: readonly Term[],
  others: (variable: Term) => bigint = ({ name, width }) => noise(hashOf(name), width),
): TermFunction {
  if (nodeCountOf(root) > MOST_NODES) return byEvaluator(root, parameters, others);
  const compile = (term: Term): TermFunction => {
    const { op, width, args, value } = term;
    if (op === "const" || op === "apply") return () => value;
    if (op === "var") {
      const [index, fixed] = [parameters.indexOf(term), others(term)];
      return index < 0 ? (): bigint => fixed : (values): bigint => BigInt.asUintN(width, values[index]);
    }
    const parts = args.map(compile);
    const [a, b] = parts;
    if (op === "extract") return (values) => BigInt.asUintN(width, a(values) >> value);
    if (parts.length === 2) {
      const low = BigInt(args[0].width);
      if (op === "add") return (values) => BigInt.asUintN(width, a(values) + b(values));
      if (op === "and") return (values) => a(values) & b(values);
      if (op === "or") return (values) => a(values) | b(values);
      if (op === "xor") return (values) => a(values) ^ b(values);
      if (op === "concat") return (values) => a(values) | (b(values) << low);
    }
    return (values) =>
      BigInt.asUintN(
        width,
        operate(
          op,
          args,
          parts.map((part) => part(values)),
          value,
        ),
      );
  };
  return compile(root);
}

function byEvaluator(root: Term, parameters: readonly Term[], others: (variable: Term) => bigint): TermFunction {
  const evaluate = evaluator([root]);
  const valuation = new Map(variablesOf(root).map((variable) => [variable.name, others(variable)]));
  return (values) => {
    parameters.forEach(({ name }, i) => valuation.set(name, values[i]));
    return evaluate(valuation)[0];
  };
}
