/** The values of terms. This is the definition of each operation: the simplifier and the solver are tested against it. */
import { hashOf, mix, subterms, type TermKind, type Term } from "./term.js";

/** Values of variables by name, and of uninterpreted functions by `applicationKey`. A missing variable is 0. */
export type Valuation = ReadonlyMap<string, bigint>;

export function applicationKey(name: string, args: readonly bigint[]): string {
  return `${name}(${args.join()})`;
}

/** `args` are the operands, and `values` their values. The result may need cutting to its width. */
export function operate(op: TermKind, args: readonly Term[], values: readonly bigint[], low: bigint): bigint {
  const [a, b] = values;
  const { width } = args[0];
  switch (op) {
    case "add":
      return values.reduce((x, y) => x + y);
    case "mul":
      return values.reduce((x, y) => x * y);
    case "and":
      return values.reduce((x, y) => x & y);
    case "or":
      return values.reduce((x, y) => x | y);
    case "xor":
      return values.reduce((x, y) => x ^ y);
    case "udiv":
      return b === 0n ? 0n : a / b;
    case "urem":
      return b === 0n ? a : a % b;
    case "sdiv":
      return b === 0n ? 0n : BigInt.asIntN(width, a) / BigInt.asIntN(width, b);
    case "srem":
      return b === 0n ? a : BigInt.asIntN(width, a) % BigInt.asIntN(width, b);
    case "shl":
      return b >= width ? 0n : a << b;
    case "lshr":
      return b >= width ? 0n : a >> b;
    case "ashr":
      return BigInt.asIntN(width, a) >> (b >= width ? BigInt(width) : b);
    case "eq":
      return a === b ? 1n : 0n;
    case "ult":
      return a < b ? 1n : 0n;
    case "slt":
      return BigInt.asIntN(width, a) < BigInt.asIntN(width, b) ? 1n : 0n;
    case "ite":
      return a === 1n ? b : values[2];
    case "concat":
      return values.reduceRight((high, part, i) => (high << BigInt(args[i].width)) | part);
    case "extract":
      return a >> low;
    case "fill":
      return -a;
  }
}

/** Prepares to evaluate these terms many times. */
export function evaluator(roots: readonly Term[]): (assignment: Valuation) => bigint[] {
  const order = subterms(roots);
  const places = new Map(order.map((term, place) => [term, place]));
  const placeOf = (term: Term): number => places.get(term) ?? -1;
  const argPlaces = order.map(({ args }) => args.map(placeOf));
  const values = order.map(({ value }) => value);
  return (assignment) => {
    for (let i = 0; i < order.length; i++) {
      const term = order[i];
      if (term.op === "const") continue;
      const args = argPlaces[i].map((place) => values[place]);
      let value: bigint;
      if (term.op === "var") value = assignment.get(term.name) ?? 0n;
      else if (term.op === "apply") value = term.compute?.(args) ?? arbitrary(term, args, assignment);
      else value = operate(term.op, term.args, args, term.value);
      values[i] = BigInt.asUintN(term.width, value);
    }
    return roots.map((root) => values[placeOf(root)]);
  };
}

/** Where the assignment is silent, a function is a hash of its arguments. */
function arbitrary({ name, width }: Term, args: readonly bigint[], assignment: Valuation): bigint {
  const key = applicationKey(name, args);
  const given = assignment.get(key);
  if (given !== undefined) return given;
  let hash = hashOf(key);
  let value = 0n;
  for (let bits = 0; bits < width; bits += 32) value = (value << 32n) | BigInt((hash = mix(hash, bits)) >>> 0);
  return value;
}
