/** Makes the operands of the instructions that a rule builds. */
import { compileExpr, compileOrCompute, type Evaluator } from "../expr/compile.js";
import { misuse, registerIn } from "../expr/operators/instructions.js";
import type { Builder } from "../../mir/builder.js";
import { imm, marked, named, NO_REGISTER, phys, symbol, textOperand, type Operand } from "../../mir/operands.js";
import { NO_TYPE, type LLT } from "../../mir/types.js";
import type { RegisterBank, RegisterClass } from "../../mir/target/registers.js";
import type { Subtarget } from "../../mir/target/subtarget.js";
import type { MatchState } from "./state.js";
import { indexOfRef, slotOfRef, TEMP_SLOT, type Arg } from "./tables.js";

/** Makes one operand of a result from matched ones. It may build instructions, which come before that result. */
export type OperandHook = (builder: Builder, ...operands: Operand[]) => Operand;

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

  /** An operand stands for itself. */
  constructor(arg: Arg | Operand, subtarget: Subtarget) {
    const fixed = "kind" in arg ? arg : fixedOperand(arg);
    if (fixed || "kind" in arg) {
      this.kind = Kind.Fixed;
      this.fixed = fixed ?? NO_REGISTER;
    } else if (arg[0] === "use") {
      this.kind = Kind.Matched;
      this.slot = slotOfRef(arg[1]);
      this.index = indexOfRef(arg[1]);
    } else if (arg[0] === "imm") {
      const value = compileOrCompute<"int">(arg[1], subtarget);
      if (typeof value !== "function") {
        this.kind = Kind.Fixed;
        this.fixed = imm(value);
        return;
      }
      this.render = (state) => imm(value(state));
    } else if (arg[0] === "temp") {
      const [, index, type, className, bankName] = arg;
      const { registers } = subtarget.target;
      this.kind = Kind.Temporary;
      this.builds = true;
      this.index = index;
      const compiled = type === null ? NO_TYPE : compileOrCompute<"type">(type, subtarget);
      if (typeof compiled === "function") this.typeOf = compiled;
      else this.type = compiled;
      this.regClass = className === null ? null : registers.class(className);
      this.bank = bankName === null ? (this.regClass?.bank ?? null) : registers.bank(bankName);
    } else {
      this.builds = arg[0] === "constant" || arg[0] === "hook";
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

function fixedOperand(arg: Arg): Operand | undefined {
  if (arg[0] === "phys") return phys(arg[1]);
  if (arg[0] === "text") return textOperand(arg[1]);
  return arg[0] === "intpred" || arg[0] === "floatpred" || arg[0] === "intrinsic" ? named(arg[0], arg[1]) : undefined;
}

function renderer(arg: Arg, subtarget: Subtarget): Render {
  const reader = (ref: number): ((state: MatchState) => Operand) => compileExpr<"operand">(["ref", ref], subtarget);
  switch (arg[0]) {
    case "part": {
      const [slot, index] = [slotOfRef(arg[1]), indexOfRef(arg[1])];
      return (state) => marked(registerIn(state, state.operands[slot][index]), 0, arg[2]);
    }
    case "constant": {
      const [value, type] = [compileExpr<"int">(arg[1], subtarget), compileExpr<"type">(arg[2], subtarget)];
      return (state, builder) => builder.constant(type(state), value(state));
    }
    case "symbol": {
      const [matched, more] = [reader(arg[1]), compileExpr<"int">(arg[3], subtarget)];
      return (state) => {
        const operand = matched(state);
        const { kind, base, offset } = operand.kind === "symbol" ? operand.value : misuse(state, "a symbol");
        return symbol(kind, base, offset + more(state), arg[2]);
      };
    }
    case "hook": {
      const [, name, ...refs] = arg;
      const [hook, operands] = [subtarget.target.hook<OperandHook>(name), refs.map(reader)];
      return (state, builder) => hook(builder, ...operands.map((operand) => operand(state)));
    }
    default:
      throw new Error(`the tables have an argument '${arg[0]}' that this runtime lacks`);
  }
}
