/**
 * Terms over bit vectors; a truth value is one bit. Terms are interned, so `===` compares them. `hash` depends on the
 * structure alone, so a formula is written the same way whatever was built before it, and can be a cache key.
 */
import { entryOf } from "../../../../runtime/mir/index.js";

export type TermKind =
  | "add" | "mul" | "and" | "or" | "xor"
  /** A quotient by zero is 0, and the remainder is then the dividend. */
  | "udiv" | "urem" | "sdiv" | "srem"
  /** A long shift shifts everything out. */
  | "shl" | "lshr" | "ashr"
  | "eq" | "ult" | "slt" | "ite"
  /** The lowest part comes first. */
  | "concat"
  /** From the bit `value` up. */
  | "extract"
  /** Copies of one bit. */
  | "fill"; // prettier-ignore

/** A constraint in SMT-LIB on the bits of a result, given those of the arguments. */
export type Definition = (result: string, args: readonly string[]) => string;

/** A function of which the solver knows only that equal arguments give equal results. */
export interface Uninterpreted {
  readonly name: string;
  /** What it really computes, if that is known. */
  readonly compute?: (args: readonly bigint[]) => bigint;
  readonly definition?: Definition;
}

export interface Term {
  readonly op: TermKind | "const" | "var" | "apply";
  readonly width: number;
  readonly args: readonly Term[];
  readonly value: bigint;
  /** Of a variable or a function. */
  readonly name: string;
  readonly compute: Uninterpreted["compute"];
  readonly definition: Definition | undefined;
  readonly id: number;
  readonly hash: number;
  /** A hash that leaves out the names of variables. */
  readonly outline: number;
  /** The slices of it that have been built. */
  slices: Map<number, Term> | null;
}

/** By hash; terms that share one take the following keys. */
const interned = new Map<number, Term>();
const textHashes = new Map<string, number>();
const MAX_INTERNED = 300_000;
const SMALL_KEYS = 0x3fffffff;
let count = 0;

export function hashOf(text: string): number {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  return hash;
}

function nameHash(name: string): number {
  return entryOf(textHashes, name, () => hashOf(name));
}

export function intern(op: Term["op"], width: number, args: readonly Term[], value = 0n, fn?: Uninterpreted): Term {
  const name = fn?.name ?? "";
  let hash = mix(nameHash(name || op), width);
  if (value !== 0n) hash = mix(hash, Number(value % 0x3fffffddn));
  const head = hash;
  for (const arg of args) hash = mix(hash, arg.hash);
  let key = hash & SMALL_KEYS;
  for (let old = interned.get(key); old; old = interned.get(++key)) {
    const isAlike = old.op === op && old.width === width && old.value === value && old.name === name;
    if (isAlike && old.args.length === args.length && old.args.every((arg, i) => arg === args[i])) return old;
  }
  let outline = op === "var" ? width : head;
  for (const arg of args) outline = mix(outline, arg.outline);
  const { compute, definition } = fn ?? {};
  const term = { op, width, args, value, name, compute, definition, id: count++, hash, outline, slices: null };
  interned.set(key, term);
  return term;
}

export function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return ((product ^ (product >>> 15)) + 0x7f4a7c15) | 0;
}

export function constant(width: number, value: bigint | number): Term {
  return intern("const", width, [], BigInt.asUintN(width, BigInt(value)));
}

export function variable(name: string, width: number): Term {
  return intern("var", width, [], 0n, { name });
}

export const FALSE: Term = constant(1, 0);
export const TRUE: Term = constant(1, 1);

/** Bounds the memory that terms take. No term but `TRUE` and `FALSE` may be used after it. */
export function releaseTerms(): void {
  if (interned.size < MAX_INTERNED) return;
  for (const [key, term] of interned) if (term !== TRUE && term !== FALSE) interned.delete(key);
}

export function isConstant(term: Term, value?: bigint): boolean {
  return term.op === "const" && (value === undefined || term.value === BigInt.asUintN(term.width, value));
}

export function signedValue({ width, value }: Term): bigint {
  return BigInt.asIntN(width, value);
}

/** The order of the operands of a commutative operation: a constant comes last, and names decide only between equals. */
export function byStructure(a: Term, b: Term): number {
  return Number(a.op === "const") - Number(b.op === "const") || a.outline - b.outline || a.hash - b.hash || a.id - b.id;
}

/** Every term in these, each after its arguments. */
export function subterms(roots: readonly Term[]): Term[] {
  const done = new Set<Term>();
  const stack = roots.toReversed();
  while (stack.length > 0) {
    const term = stack[stack.length - 1];
    const size = stack.length;
    if (!done.has(term)) for (const arg of term.args) if (!done.has(arg)) stack.push(arg);
    if (stack.length > size) continue;
    done.add(term);
    stack.pop();
  }
  return [...done];
}

export function variablesOf(...roots: Term[]): Term[] {
  return subterms(roots).filter(({ op }) => op === "var");
}

/** Terms were combined that do not fit together. */
export class WidthError extends Error {}
