/** Writes a formula as SMT-LIB. Names are positions, so formulas that differ only in their names read the same. */
import { subterms, type Term } from "./term.js";

export interface Script {
  readonly text: string;
  /** The variables, by the name that the text gives them. */
  readonly variables: ReadonlyMap<string, Term>;
  /** The applications of uninterpreted functions, each equated to a constant of this name. */
  readonly applications: ReadonlyMap<string, Term>;
  readonly logic: "QF_BV" | "QF_UFBV" | "UFBV" | "QF_FPBV" | "ALL";
}

const sort = ({ width }: Term): string => `(_ BitVec ${width})`;

/**
 * Asserts that `formula` holds, whatever the values of `universal`. One bit is a Bool, which solvers prefer.
 * With `defines`, the functions that have a definition are no longer unknown.
 */
export function toSmt(formula: Term, universal: ReadonlySet<Term> = new Set(), defines = false): Script {
  const names = new Map<Term, string>();
  const [variables, applications] = [new Map<string, Term>(), new Map<string, Term>()];
  const functions = new Map<string, string>();
  const [declarations, bound, bindings, equations]: string[][] = [[], [], [], []];
  const dependent = new Set(universal);
  const bool = (term: Term): string => names.get(term) ?? "";
  const bits = (term: Term): string => (term.width === 1 ? `(ite ${bool(term)} #b1 #b0)` : bool(term));

  const leaf = (term: Term, name: string): string => {
    if (term.op === "var" && universal.has(term)) {
      bound.push(`(${name} ${sort(term)})`);
    } else if (term.op === "var") {
      declarations.push(`(declare-const ${name} ${sort(term)})`);
      variables.set(name, term);
    } else if (defines && term.definition) {
      declarations.push(`(declare-const ${name} ${sort(term)})`);
      equations.push(term.definition(name, term.args.map(bits)));
    } else {
      const signature = `(${term.args.map(sort).join(" ")}) ${sort(term)}`;
      const fn = functions.get(term.name + signature) ?? `f${functions.size}`;
      if (!functions.has(term.name + signature)) declarations.push(`(declare-fun ${fn} ${signature})`);
      functions.set(term.name + signature, fn);
      const call = term.args.length === 0 ? fn : `(${fn} ${term.args.map(bits).join(" ")})`;
      if (dependent.has(term)) return call;
      declarations.push(`(declare-const ${name} ${sort(term)})`);
      equations.push(`(= ${name} ${call})`);
      applications.set(name, term);
    }
    return name;
  };

  for (const term of subterms([formula])) {
    if (term.op === "const") {
      names.set(term, term.width === 1 ? String(term.value === 1n) : `(_ bv${term.value} ${term.width})`);
      continue;
    }
    if (term.args.some((arg) => dependent.has(arg))) dependent.add(term);
    const index = names.size;
    let text = logical(term, bool);
    if (text === null) {
      text = term.op === "var" || term.op === "apply" ? leaf(term, `v${index}`) : arithmetic(term, bits, bool);
      if (term.width === 1) text = `(= ${text} #b1)`;
    }
    bindings.push(`(let ((t${index} ${text}))`);
    names.set(term, `t${index}`);
  }
  const body = `${bindings.join("\n")} (and ${bool(formula)} ${equations.join(" ")})${")".repeat(bindings.length)}`;
  const assertion = bound.length > 0 ? `(forall (${bound.join(" ")}) ${body})` : body;
  const [plain, withFunctions] = defines ? (["QF_FPBV", "ALL"] as const) : (["QF_BV", "QF_UFBV"] as const);
  const logic = bound.length > 0 ? "UFBV" : functions.size > 0 ? withFunctions : plain;
  return { text: `${declarations.join("\n")}\n(assert ${assertion})`, variables, applications, logic };
}

function nested(operator: string, operands: readonly string[]): string {
  return operands.reduce((left, right) => `(${operator} ${left} ${right})`);
}

/** Null unless the operation has a Bool for its result. */
function logical({ op, width, args }: Term, name: (term: Term) => string): string | null {
  const [a, b, c] = args.map(name);
  if (op === "ite") return `(ite ${a} ${b} ${c})`;
  if (op === "eq") return `(= ${a} ${b})`;
  if (op === "ult") return args[0].width === 1 ? `(and (not ${a}) ${b})` : `(bvult ${a} ${b})`;
  if (op === "slt") return args[0].width === 1 ? `(and ${a} (not ${b}))` : `(bvslt ${a} ${b})`;
  return width === 1 && (op === "and" || op === "or" || op === "xor") ? nested(op, args.map(name)) : null;
}

function arithmetic(term: Term, bits: (term: Term) => string, bool: (term: Term) => string): string {
  const { op, width, value } = term;
  const args = term.args.map(bits);
  const zero = `(_ bv0 ${width})`;
  if (op === "extract") return `((_ extract ${Number(value) + width - 1} ${value}) ${args[0]})`;
  if (op === "fill") return `(ite ${bool(term.args[0])} (bvnot ${zero}) ${zero})`;
  if (op === "concat") return nested("concat", args.toReversed());
  const text = nested(`bv${op}`, args);
  return op === "udiv" || op === "sdiv" ? `(ite (= ${args[1]} ${zero}) ${zero} ${text})` : text;
}
