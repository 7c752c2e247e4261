/** All that one side of a rule does besides computing values: memory, branches, other effects, undefined behaviour. */
import { s8, vector } from "../../../../runtime/mir/index.js";
import { add, and, concat, eq, extract, ite, not, or, sub, ult, zext } from "../terms/build.js";
import { apply } from "../terms/rewrite.js";
import { constant, FALSE, TRUE, variable, type Term } from "../terms/term.js";
import { choose, laneOf, regroup, valueFrom, type Contents } from "./contents.js";

export interface Access {
  readonly guard: Term;
  readonly address: Term;
  readonly bytes: number;
  /** In bytes; 1 if nothing is known. */
  readonly align: number;
  /** What a store writes, a lane for each byte. Null for a load. */
  readonly written: Contents | null;
}

/** An effect that is known only by its name and arguments, such as a trap. */
interface NamedEffect {
  readonly name: string;
  readonly args: readonly Term[];
}

/** Something that has to hold, and what to say if it does not. */
export interface Obligation {
  readonly holds: Term;
  /** When it need not hold. */
  readonly unless?: Term;
  readonly fault: string;
  /** The values that differ, in the source and in the replacement. */
  readonly values?: readonly [Term, Term];
}

const MEMORY = "memory";
const CODE_ADDRESS_BITS = 64;

export class World {
  /** The variables that stand for undefined bits. */
  readonly arbitraries: Term[] = [];
  readonly accesses: Access[] = [];
  readonly effects: NamedEffect[] = [];
  readonly demands: Obligation[] = [];
  /** The names of the functions that were applied without knowing what they compute. */
  readonly opaque = new Set<string>();
  isUndefined: Term = FALSE;
  /** Whether control reaches the instruction that is being executed. */
  guard: Term = TRUE;
  /** Where control leaves to; 0 if it goes on. */
  exit: Term = constant(CODE_ADDRESS_BITS, 0);

  /** `source` is the world that this one must refine, if this is the replacement's. */
  constructor(readonly source: World | null) {}

  arbitrary(width: number): Term {
    const term = variable(`${this.source ? "undefined" : "chosen"}.${this.arbitraries.length}`, width);
    this.arbitraries.push(term);
    return term;
  }

  /** Extends with undefined bits, or cuts. */
  resize(term: Term, width: number): Term {
    return width <= term.width ? extract(term, 0, width) : concat([term, this.arbitrary(width - term.width)]);
  }

  undefinedIf(condition: Term): void {
    this.isUndefined = or(this.isUndefined, and(this.guard, condition));
  }

  demand(holds: Term, fault: string, values?: Obligation["values"]): void {
    this.demands.push({ holds, unless: not(this.guard), fault, values });
  }

  leave(condition: Term, destination: Term): void {
    this.exit = ite(and(this.guard, condition), zext(destination, CODE_ADDRESS_BITS), this.exit);
    this.guard = and(this.guard, not(condition));
  }

  /**
   * Where the source has one address, the replacement's is proved equal to it and then replaced by it. That leaves the
   * solver two small questions, of which one is the same for every instruction that has this address mode.
   */
  placeOf(address: Term, bytes: number): Term {
    const all = this.source?.accesses ?? [];
    if (all.length === 0) return address;
    const { width } = (all.find((access) => access.address.width === address.width) ?? all[0]).address;
    const accesses = all.filter((access) => access.address.width === width);
    const own = zext(address, width);
    const theirs = accesses[0].address;
    if (!accesses.every((access) => access.address === theirs && access.bytes === bytes)) return own;
    this.demand(eq(own, theirs), "the address differs", [theirs, own]);
    return theirs;
  }

  /** A lane for each byte. */
  load(address: Term, bytes: number, align: number): Contents {
    const access = { guard: this.guard, address, bytes, align, written: null };
    this.make(access);
    return regroup(
      bytesOf(access).map((place) => this.byteAt(place)),
      vector(bytes, s8),
    );
  }

  store(address: Term, value: Contents, align: number): void {
    const bytes = value.type.size / 8;
    this.make({ guard: this.guard, address, bytes, align, written: regroup([value], vector(bytes, s8)) });
  }

  /** The byte at an address, after the stores so far. */
  byteAt(address: Term): Contents {
    let byte = valueFrom(apply({ name: MEMORY }, 8, [address]));
    for (const access of this.accesses) {
      const { guard, written } = access;
      if (!written || access.address.width !== address.width) continue;
      bytesOf(access).forEach((place, i) => (byte = choose(and(guard, eq(address, place)), laneOf(written, i), byte)));
    }
    return byte;
  }

  protected make(access: Access): void {
    this.accesses.push(access);
  }
}

export function bytesOf({ address, bytes }: Access): Term[] {
  return Array.from({ length: bytes }, (_, i) => add(address, constant(address.width, i)));
}

/** Addresses of different widths are in different spaces. */
export function covers({ guard, address }: Access, bytes: number, place: Term): Term {
  if (place.width !== address.width) return FALSE;
  return and(guard, ult(sub(place, address), constant(address.width, bytes)));
}
