/** One generic operation on values, whether an instruction of MIR or a part of a Meaning asks for it. */
import { flagBits, type LLT } from "../../../../runtime/mir/index.js";
import { scalar } from "../../../../runtime/mir/types.js";
import { eq, fill, not, or, zext } from "../terms/build.js";
import { FALSE, type Term } from "../terms/term.js";
import { malformed } from "./obstacles.js";
import type { Contents } from "./contents.js";
import type { World } from "./world.js";

export interface GenericOperation {
  /** Without `G_`. */
  readonly opcode: string;
  /** Of the results. */
  readonly types: readonly LLT[];
  /** An immediate is a signed value of any width; a block or a symbol is its address. */
  readonly args: readonly Contents[];
  /** A predicate or an intrinsic. */
  readonly name?: string;
  readonly mask?: readonly number[];
  readonly flags?: number;
  readonly memory?: { readonly bits: number; readonly align: number; readonly type?: LLT | null };
  readonly world: World;
}

export type Semantics = (operation: GenericOperation) => Contents[];

/** One lane of an operation. Its results are poison if an argument is, or if it says so. */
export class Lane {
  poison: Term = FALSE;
  /** Of the first result. */
  readonly width: number;
  readonly world: World;

  constructor(
    readonly operation: GenericOperation,
    readonly argumentPoison: readonly Term[],
  ) {
    this.width = operation.types[0].bits;
    this.world = operation.world;
  }

  /** For a step on the way that has another width, and makes no poison. */
  withWidth(bits: number): Lane {
    return new Lane({ ...this.operation, types: [scalar(bits)] }, this.argumentPoison);
  }

  poisonIf(condition: Term): void {
    this.poison = or(this.poison, condition);
  }

  /** A flag such as `nsw` makes poison of a result that breaks its promise. */
  promise(flag: string, holds: () => Term): void {
    if ((this.operation.flags ?? 0) & flagBits(flag)) this.poisonIf(not(holds()));
  }

  /** A truth as the result at `index`. */
  truth(bit: Term, index = 0): Term {
    const { bits, isVector } = this.operation.types[index];
    return isVector ? fill(bit, bits) : zext(bit, bits);
  }
}

/** A truth is 0 or 1 in a scalar, and 0 or -1 in a lane. Any other value is not a truth. */
export function readTruth(term: Term, { isVector }: LLT): { bit: Term; isInvalid: Term } {
  const bit = zext(term, 1);
  return { bit, isInvalid: not(eq(term, isVector ? fill(bit, term.width) : zext(bit, term.width))) };
}

export type LaneSemantics = (lane: Lane, ...args: Term[]) => Term | Term[];

/** A scalar argument serves every lane. */
export function lanewise(compute: LaneSemantics, isFloat = false): Semantics {
  return (operation) => {
    const { types, args } = operation;
    if (args.some(({ type }) => type.isVector && type.lanes !== types[0].lanes)) {
      malformed(`the operands of G_${operation.opcode} differ in their lanes`);
    }
    const lanes = Array.from({ length: types[0].lanes }, (_, i) => {
      const poison = args.map((arg) => arg.poison[i] ?? arg.poison[0]);
      const lane = new Lane(operation, poison);
      const results = [compute(lane, ...args.map((arg) => arg.lanes[i] ?? arg.lanes[0]))].flat();
      return { results, poison: or(lane.poison, ...poison) };
    });
    const poison = lanes.map((lane) => lane.poison);
    return types.map((type, i) => ({ type, lanes: lanes.map(({ results }) => results[i]), poison, isFloat }));
  };
}
