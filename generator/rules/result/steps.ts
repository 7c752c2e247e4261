/** The steps of one rule's result, as they are being listed. */
import type { TdRecord } from "../../../dsl/index.js";
import { operandRef, TEMP_SLOT } from "../../../runtime/engine/index.js";
import type { Arg, BuildStep, Expr, OperandRef } from "../../../runtime/engine/index.js";
import { isOn, type Description, type OperandInfo, type RegisterClass } from "../../model/index.js";
import {
  implicitReads,
  implicitWrites,
  overlapsAny,
  readsOf,
  refuseOverwrittenRegisters,
  refuseRegistersOutsideClasses,
} from "./physical-registers.js";

/** What the place of a value in a result asks of it. */
export interface Want {
  readonly role: OperandInfo["role"];
  readonly type?: Expr;
  readonly regClass?: RegisterClass;
  readonly bank?: string;
  /** The root's results, if the value's instruction may define them itself. */
  readonly into?: readonly OperandRef[];
  /** Whether a generic instruction reads the value, which then needs a type. */
  readonly isGeneric?: boolean;
  /** The `ValueType` that the result casts the value to. */
  readonly stated?: TdRecord;
  /** The instruction that reads it, for messages. */
  readonly user?: string;
}

/** What a part of a result came to. */
export interface Built {
  /** The operands that stand for it: one, but for a complex operand. */
  readonly args: readonly Arg[];
  /** All the results of its instruction. */
  readonly results?: readonly OperandRef[];
  readonly types?: readonly (Expr | undefined)[];
}

export function builtFrom(results: readonly OperandRef[], types: readonly (Expr | undefined)[] = []): Built {
  return { args: results.slice(0, 1), results, types };
}

export class Steps {
  private readonly list: BuildStep[] = [];
  private temps = 0;

  constructor(private readonly description: Description) {}

  add(opcode: string, defs: readonly Arg[], uses: readonly Arg[], rest?: number): void {
    // An array that has grown keeps room for 17 items, and its copy does not.
    const step = { opcode, defs: defs.slice(), uses: uses.slice() };
    this.list.push(rest === undefined ? step : { ...step, rest });
  }

  /** Where result `index` of an instruction goes, and how later steps refer to it. */
  destination(want: Want, index = 0): [def: Arg, ref: OperandRef] {
    const direct = want.into?.[index];
    if (direct !== undefined) return [direct, direct];
    const temp = this.temps++;
    const { regClass } = want;
    const isAllocatable = regClass?.isAllocatable === true;
    const bank = want.bank ?? (regClass && !isAllocatable ? this.description.registers.ownBankOf(regClass) : null);
    const def: Arg = {
      kind: "temp",
      index: temp,
      type: want.type,
      regClass: isAllocatable ? regClass.name : undefined,
      bank: bank ?? undefined,
    };
    return [def, operandRef(TEMP_SLOT, temp)];
  }

  /** Builds an instruction of one result. */
  value(opcode: string, want: Want, uses: readonly Arg[]): OperandRef {
    const [def, ref] = this.destination(want);
    this.add(opcode, [def], uses);
    return ref;
  }

  readPhysical(register: TdRecord, want: Want): OperandRef {
    const { registers } = this.description;
    const regClass = want.regClass ?? registers.classOfRegister(registers.sets.register(register));
    return this.value("COPY", { ...want, regClass }, [{ kind: "phys", value: register.name.toLowerCase() }]);
  }

  /** Puts steps just before the last instruction that is no copy. */
  insertBeforeLast(steps: readonly BuildStep[]): void {
    this.list.splice(
      Math.max(
        0,
        this.list.findLastIndex(({ opcode }) => opcode !== "COPY"),
      ),
      0,
      ...steps,
    );
  }

  /** Notes, for each step, the implicit results that something may read. Those of an operand form are for its rule. */
  finish(isOperandForm: boolean): BuildStep[] {
    const { description } = this;
    refuseRegistersOutsideClasses(description, this.list);
    refuseOverwrittenRegisters(description, this.list);
    return this.list.map((step, index) => {
      const defs = implicitWrites(description, step);
      if (defs.length === 0) return step;
      const record = description.records.def(step.opcode) as TdRecord;
      // A register that such an instruction writes, or one that it also reads, may be state that outlives the rule.
      const keepsState =
        isOperandForm || ["hasSideEffects", "isTerminator", "isCall"].some((field) => isOn(record, field));
      const later = this.list.slice(index + 1);
      const read = [...implicitReads(description, step), ...later.flatMap((other) => readsOf(description, other))];
      const live = defs.filter((def) => keepsState || overlapsAny(description, def, read));
      return live.length > 0 ? { ...step, live: live.map(({ name }) => name.toLowerCase()) } : step;
    });
  }
}
