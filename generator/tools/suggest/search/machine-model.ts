/** What the search knows of one subtarget: its registers, and what straight-line code computes on it. */
import { DiagnosticError } from "../../../../dsl/diagnostics/index.js";
import type { TdRecord } from "../../../../dsl/index.js";
import { entryOf, MirError, type LLT, type MachineFunction, type Subtarget } from "../../../../runtime/mir/index.js";
import { shapeOf } from "../../prove/meanings/datum.js";
import { Execution } from "../../prove/meanings/execution.js";
import type { Machine } from "../../prove/meanings/machine.js";
import { bitsIn } from "../../prove/semantics/contents.js";
import { Stop } from "../../prove/semantics/obstacles.js";
import type { World } from "../../prove/semantics/world.js";
import type { Catalogue } from "../../prove/situation/catalogue.js";
import { ChoicePath } from "../../prove/situation/choices.js";
import { newStrategy, Situation } from "../../prove/situation/situation.js";
import { Questions } from "../../prove/situation/subtargets.js";
import { concat, zext } from "../../prove/terms/build.js";
import { isConstant, WidthError, type Term } from "../../prove/terms/term.js";
import type { Holding } from "../tree.js";

/** Values of one kind can stand for each other as operands. */
export interface ValueKind {
  /** For registers, their bank and width. */
  readonly name: string;
  readonly width: number;
}

/** The kind of what a store or a branch does, which no operand takes. */
export const OUTCOME: ValueKind = { name: "outcome", width: 1024 };

/** What code does besides computing values. Code can replace other code only if `effect` is the same. */
interface Behaviour {
  readonly effect: string;
  /** What a store writes where, or where a branch goes. */
  readonly outcome?: Term;
}

/** Null if it is more than one access or one branch. */
export function behaviourOf({ accesses, fences, effects, exit }: World): Behaviour | null {
  const branches = !isConstant(exit, 0n);
  if (fences.length + effects.length > 0 || accesses.length + Number(branches) > 1) return null;
  if (branches) return { effect: "branch", outcome: exit };
  if (accesses.length === 0) return { effect: "" };
  const [{ address, bytes, written }] = accesses;
  if (!written) return { effect: `load ${bytes}` };
  return { effect: `store ${bytes}`, outcome: concat([zext(address, 64), bitsIn(written)]) };
}

/** Null if the work meets something that has no meaning. */
export function ifMeaningful<Result>(work: () => Result): Result | null {
  try {
    return work();
  } catch (error) {
    if ([Stop, MirError, WidthError, DiagnosticError].some((kind) => error instanceof kind)) return null;
    throw error;
  }
}

export class MachineModel {
  readonly machine: Machine;
  private readonly kinds = new Map<string, ValueKind>();
  private readonly homes = new Map<string, TdRecord | undefined>();

  constructor(
    readonly catalogue: Catalogue,
    readonly subtarget: Subtarget,
  ) {
    this.machine = this.execution(this.situation(), true).machine;
  }

  situation(fn?: MachineFunction): Situation {
    const { catalogue, subtarget } = this;
    const choices = new ChoicePath();
    const questions = new Questions([{ subtarget, options: {} }], choices);
    return new Situation({ catalogue, questions, choices, strategy: newStrategy(), isSelection: true }, fn);
  }

  execution(situation: Situation, isOnMachine: boolean): Execution {
    return new Execution(situation, situation.newWorld(null), isOnMachine);
  }

  kindNamed(name: string, width: number): ValueKind {
    return entryOf(this.kinds, name, () => ({ name, width }));
  }

  /** Null for a class of no bank or of no fixed width. */
  kindOfClass(registers: TdRecord): ValueKind | null {
    const [bank, width] = [this.bankOf(registers), this.machine.widthOf(registers)];
    return bank && width > 0 ? this.kindNamed(`${bank} ${width}`, width) : null;
  }

  /** The largest class of the bank that lists the type, or else the narrowest that has room for it. */
  classFor({ type, bank }: Holding): TdRecord | undefined {
    return entryOf(this.homes, `${bank} ${type}`, () => {
      const { records } = this.catalogue;
      const sizeOf = ({ name }: TdRecord): number =>
        this.subtarget.target.registers.class(name.toLowerCase()).row.subclasses.length;
      const [lacks, widthOf] = [
        (it: TdRecord): number => Number(!typeIn(it, type)),
        this.machine.widthOf.bind(this.machine),
      ];
      return records
        .derivedFrom("RegisterClass")
        .filter((it) => it.bit("isAllocatable") && this.bankOf(it) === bank && widthOf(it) >= type.size)
        .sort((a, b) => lacks(a) - lacks(b) || widthOf(a) - widthOf(b) || sizeOf(b) - sizeOf(a))
        .at(0);
    });
  }

  kindOf(holding: Holding): ValueKind | null {
    const registers = this.classFor(holding);
    return registers ? this.kindOfClass(registers) : null;
  }

  bankOf({ name }: TdRecord): string | undefined {
    return this.subtarget.target.registers.findClass(name.toLowerCase())?.bank?.name;
  }
}

/** The class's own `ValueType` of that shape. */
export function typeIn(registers: TdRecord, type: LLT): TdRecord | undefined {
  return registers.defs("RegTypes").find((it) => shapeOf(it) === type.shape);
}
