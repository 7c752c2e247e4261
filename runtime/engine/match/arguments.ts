/** Makes the operands of the instructions that a rule builds. */
import type { Builder } from "../../mir/builder.js";
import { imm, marked, named, NO_REGISTER, phys, symbol, textOperand, type Operand } from "../../mir/operands.js";
import type { RegisterBank, RegisterClass } from "../../mir/target/registers.js";
import type { Subtarget } from "../../mir/target/subtarget.js";
import { NO_TYPE, type LLT } from "../../mir/types.js";
import { compileExpr, compileOrCompute, type Evaluator } from "../expr/compile.js";
import { misuse, registerIn } from "../expr/operators/instructions.js";
import type { MatchState } from "./state.js";
import { TEMP_SLOT, type Arg } from "./tables.js";

/** Makes one operand of a result from matched ones. It may build instructions, which come before that result. */
export type OperandHook = (builder: Builder, ...operands: Operand[]) => Operand;

interface FixedArg {
  readonly kind: "fixed";
  readonly operand: Operand;
}

type Render = (state: MatchState, builder: Builder) => Operand;

// prettier-ignore
enum Kind { Matched, Fixed, Temporary, Other }

/** An `Arg`, linked. The common kinds are made without a call. */
export class Argument {
  private readonly kind: Kind = Kind.Other;
  private next: Argument | null = null;
  private readonly slot: number = 0;
  private readonly index: number = 0;
  private readonly fixed: Operand = NO_REGISTER;
  private readonly render: Render | null = null;
  private readonly type: LLT = NO_TYPE;
  private readonly typeOf: Evaluator<"type"> | null = null;
  private readonly regClass: RegisterClass | null = null;
  private readonly bank: RegisterBank | null = null;
  /** Whether making it needs a builder. */
  readonly builds: boolean = false;

  constructor(arg: Arg | FixedArg, subtarget: Subtarget) {
    const fixed = fixedOperand(arg);
    if (fixed) {
      this.kind = Kind.Fixed;
      this.fixed = fixed;
    } else if (arg.kind === "operand") {
      this.kind = Kind.Matched;
      this.slot = arg.slot;
      this.index = arg.index;
    } else if (arg.kind === "imm") {
      const value = compileOrCompute<"int">(arg.value, subtarget);
      if (typeof value !== "function") {
        this.kind = Kind.Fixed;
        this.fixed = imm(value);
        return;
      }
      this.render = (state) => imm(value(state));
    } else if (arg.kind === "temp") {
      const { index, type, regClass, bank } = arg;
      const { registers } = subtarget.target;
      this.kind = Kind.Temporary;
      this.builds = true;
      this.index = index;
      const compiled = type === undefined ? NO_TYPE : compileOrCompute<"type">(type, subtarget);
      if (typeof compiled === "function") this.typeOf = compiled;
      else this.type = compiled;
      this.regClass = regClass === undefined ? null : registers.class(regClass);
      this.bank = bank === undefined ? (this.regClass?.bank ?? null) : registers.bank(bank);
    } else {
      this.builds = arg.kind === "constant" || arg.kind === "hook";
      this.render = renderer(arg, subtarget);
    }
  }

  get isFixed(): boolean {
    return this.kind === Kind.Fixed;
  }

  /** Whether making it looks into matched operands. */
  get computes(): boolean {
    return this.kind !== Kind.Matched && this.kind !== Kind.Fixed;
  }

  make(state: MatchState, builder: Builder): Operand {
    if (this.kind === Kind.Matched) return state.operands[this.slot][this.index];
    return this.kind === Kind.Fixed ? this.fixed : this.makeNew(state, builder);
  }

  private makeNew(state: MatchState, builder: Builder): Operand {
    if (this.render !== null) return this.render(state, builder);
    const reg = builder.newReg(this.typeOf === null ? this.type : this.typeOf(state));
    reg.regClass = this.regClass;
    if (this.bank !== null) reg.bank = this.bank;
    return (state.operands[TEMP_SLOT][this.index] = reg);
  }

  /** Links the arguments, for `makeAll`. */
  static chain(args: readonly Argument[]): Argument | null {
    for (let i = 1; i < args.length; i++) args[i - 1].next = args[i];
    return args.length > 0 ? args[0] : null;
  }

  /** Makes a chain's operands. A literal array is allocated in line and at its final size. */
  static makeAll(first: Argument | null, state: MatchState, builder: Builder): Operand[] {
    if (first === null) return [];
    const a = first.make(state, builder);
    const second = first.next;
    if (second === null) return [a];
    const b = second.make(state, builder);
    const third = second.next;
    if (third === null) return [a, b];
    const c = third.make(state, builder);
    const fourth = third.next;
    if (fourth === null) return [a, b, c];
    const ops = [a, b, c, fourth.make(state, builder)];
    for (let arg = fourth.next; arg !== null; arg = arg.next) ops.push(arg.make(state, builder));
    return ops;
  }
}

function fixedOperand(arg: Arg | FixedArg): Operand | undefined {
  if (arg.kind === "fixed") return arg.operand;
  if (arg.kind === "phys") return phys(arg.value);
  if (arg.kind === "text") return textOperand(arg.value);
  return arg.kind === "intpred" || arg.kind === "floatpred" || arg.kind === "intrinsic"
    ? named(arg.kind, arg.value)
    : undefined;
}

function renderer(arg: Arg | FixedArg, subtarget: Subtarget): Render {
  switch (arg.kind) {
    case "part":
      return (state) => marked(registerIn(state, state.operand(arg.operand)), 0, arg.subRegister);
    case "constant": {
      const [value, type] = [compileExpr<"int">(arg.value, subtarget), compileExpr<"type">(arg.type, subtarget)];
      return (state, builder) => builder.constant(type(state), value(state));
    }
    case "symbol": {
      const more = compileExpr<"int">(arg.offset, subtarget);
      return (state) => {
        const operand = state.operand(arg.operand);
        const { kind, base, offset } = operand.kind === "symbol" ? operand.value : misuse(state, "a symbol");
        return symbol(kind, base, offset + more(state), arg.targetFlags);
      };
    }
    case "hook": {
      const hook = subtarget.target.hook<OperandHook>(arg.name);
      return (state, builder) => hook(builder, ...arg.args.map((ref) => state.operand(ref)));
    }
    default:
      throw new Error(`the tables have an argument '${arg.kind}' that this runtime lacks`);
  }
}
