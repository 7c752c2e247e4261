/**
 * Products and quotients as unknown functions: what is never true of any function is never true of these. The solver then
 * knows nothing of arithmetic, so the identities that lowerings rest on are applied beforehand.
 */
import { and, concat, divide, extract, fill, ite, mul, neg, sext, signBit, sub, xor, zext } from "../terms/build.js";
import { apply, transform } from "../terms/rewrite.js";
import { constant, subterms, type Term } from "../terms/term.js";
import { isProduct } from "./cases.js";

type Identity = (term: Term) => Term;

const negatedIf = (condition: Term, term: Term): Term => ite(condition, neg(term), term);
const magnitude = (term: Term): Term => negatedIf(signBit(term), term);

const IDENTITIES: Readonly<Record<string, Identity>> = {
  remainderByQuotient: (term) => {
    const [a, b] = term.args;
    return term.op === "urem" || term.op === "srem"
      ? sub(a, mul(divide(term.op === "urem" ? "udiv" : "sdiv", a, b), b))
      : term;
  },
  signedByUnsigned: (term) => {
    const [a, b] = term.args;
    if (term.op === "sdiv") return negatedIf(xor(signBit(a), signBit(b)), divide("udiv", magnitude(a), magnitude(b)));
    if (term.op === "srem") return negatedIf(signBit(a), divide("urem", magnitude(a), magnitude(b)));
    const { width } = term;
    const half = width / 2;
    if (term.op !== "mul" || term.args.length > 2 || width % 2 === 1) return term;
    const [x, y] = [extract(a, 0, half), extract(b, 0, half)];
    if (sext(x, width) !== a || sext(y, width) !== b) return term;
    const product = mul(zext(x, width), zext(y, width));
    const high = sub(sub(extract(product, half, half), and(fill(signBit(x), half), y)), and(fill(signBit(y), half), x));
    return concat([extract(product, 0, half), high]);
  },
};

function rewritten(formula: Term, identity: Identity): Term {
  return transform(formula, (_, term) => (isProduct(term) ? identity(term) : term));
}

function unknown({ op, width, args }: Term): Term {
  const factor = op === "mul" ? args.find((arg) => arg.op === "const") : undefined;
  const product = apply(
    { name: op },
    width,
    args.filter((arg) => arg !== factor),
  );
  return mul(product, factor ?? constant(width, 1));
}

/** Formulas of which any one, if it is never true, shows that this is not. */
export function abstractionsOf(formula: Term): Term[] {
  if (!subterms([formula]).some(isProduct)) return [];
  const forms = new Set([...Object.values(IDENTITIES).map((identity) => rewritten(formula, identity)), formula]);
  return [...forms].map((form) => rewritten(form, unknown));
}
