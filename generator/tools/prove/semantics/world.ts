/** All that one side of a rule does besides computing values: memory, branches, other effects, undefined behaviour. */
import { s8, vector } from "../../../../runtime/mir/index.js";
import { add, and, concat, eq, extract, ite, not, or, sub, ult, zext } from "../terms/build.js";
import { applicationKey } from "../terms/evaluate.js";
import { apply } from "../terms/rewrite.js";
import { constant, FALSE, TRUE, variable, type Term } from "../terms/term.js";
import { bitsIn, choose, laneOf, poisonedIf, regroup, valueFrom, type Contents } from "./contents.js";
import type { Rounding } from "./float-encoding.js";

/** How the instruction that is being executed accesses memory. */
export interface Manner {
  /** Of a load, of a store and of both in one, as `orderingOf` numbers them. */
  readonly orderings: readonly [load: Term, store: Term, update: Term];
  readonly isVolatile: Term;
  /** Null for any. */
  readonly spaces: readonly number[] | null;
  /** It faults unless the address is a multiple of this. */
  readonly neededAlign: number;
}

export function mannerOf(ordering: Term, isVolatile = FALSE, spaces: Manner["spaces"] = null): Manner {
  return { orderings: [ordering, ordering, ordering], isVolatile, spaces, neededAlign: 1 };
}

export interface Access {
  readonly guard: Term;
  readonly address: Term;
  readonly bytes: number;
  /** In bytes; 1 if nothing is known. */
  readonly align: number;
  /** What a store writes, a lane for each byte. Null for a load. */
  readonly written: Contents | null;
  /** It is one half of a read-modify-write. */
  readonly isUpdate: boolean;
  readonly manner: Manner;
}

export interface Fence {
  readonly guard: Term;
  readonly guarantees: Term;
  readonly scope: Term;
  /** How many accesses come before it. */
  readonly position: number;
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
  /** Puts one of them into words, where a number would say nothing. */
  readonly describe?: (value: bigint) => string;
}

const MEMORY = "memory";
const CODE_ADDRESS_BITS = 64;

export class World {
  /** The variables that stand for undefined bits. */
  readonly arbitraries: Term[] = [];
  readonly accesses: Access[] = [];
  readonly fences: Fence[] = [];
  readonly effects: NamedEffect[] = [];
  /** The undefined bits of G_IMPLICIT_DEF, for which each use may see another value. */
  readonly fickle = new Set<Term>();
  hasFrozen = false;
  hasFloats = false;
  isApproximate = false;
  /** Whether the bytes that the source accesses may be poison at first. */
  memoryHoldsPoison = false;
  /** The address spaces whose accesses are relative to a register. */
  basedSpaces: readonly number[] = [];
  manner = mannerOf(FALSE);
  rounding: Rounding = "tonearest";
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

  /** The address that a pointer stands for. */
  linear(pointer: Contents): Term {
    const [bits, { addressSpace }] = [bitsIn(pointer), pointer.type];
    return this.basedSpaces.includes(addressSpace) ? add(bits, zext(baseOf(addressSpace), bits.width)) : bits;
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
  load(address: Term, bytes: number, align: number, isUpdate = false): Contents {
    const access = { guard: this.guard, address, bytes, align, written: null, isUpdate, manner: this.manner };
    this.make(access);
    return regroup(
      bytesOf(access).map((place) => this.byteAt(place)),
      vector(bytes, s8),
    );
  }

  store(address: Term, value: Contents, align: number, isUpdate = false): void {
    const bytes = value.type.size / 8;
    const written = regroup([value], vector(bytes, s8));
    this.make({ guard: this.guard, address, bytes, align, written, isUpdate, manner: this.manner });
  }

  /** The byte at an address, after the stores so far. */
  byteAt(address: Term): Contents {
    let byte = valueFrom(apply({ name: MEMORY }, 8, [address]));
    if (this.memoryHoldsPoison) {
      const isAccessed = or(...(this.source ?? this).accesses.map((access) => covers(access, access.bytes, address)));
      byte = poisonedIf(and(isAccessed, apply({ name: `${MEMORY} is poison` }, 1, [address])), byte);
    }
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

export function baseOf(space: number): Term {
  return variable(`base of address space ${space}`, 64);
}

/** Under this key, a valuation says what memory holds at first. */
export function applicationKeyOfByte(address: number): string {
  return applicationKey(MEMORY, [BigInt(address)]);
}
