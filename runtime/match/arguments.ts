/** Makes the operands of the instructions that a rule builds. */
import { compileExpr } from "../expr/compile.js";
import { misuse, registerIn } from "../expr/operators/instructions.js";
import { remembering } from "../expr/remember.js";
import type { Builder } from "../mir/builder.js";
import { imm, marked, named, phys, symbol, textOperand, type Operand } from "../mir/operands.js";
import { NO_TYPE } from "../mir/types.js";
import type { Subtarget } from "../target/subtarget.js";
import type { MatchState } from "./state.js";
import { indexOfRef, slotOfRef, type Arg } from "./tables.js";

/** Makes one operand of a result from matched ones. It may build instructions, which come before that result. */
export type OperandHook = (builder: Builder, ...operands: Operand[]) => Operand;

type Render = (state: MatchState, builder: Builder) => Operand;

/** An `Arg`, linked. Most are a matched operand, which needs no call. */
export class Argument {
  private readonly slot: number = 0;
  private readonly index: number = 0;
  private readonly render: Render | null = null;
  /** Whether making it needs a builder. */
  readonly builds: boolean;

  constructor(arg: Arg, subtarget: Subtarget) {
    this.builds = arg[0] === "constant" || arg[0] === "hook" || arg[0] === "temp";
    if (arg[0] === "use") {
      this.slot = slotOfRef(arg[1]);
      this.index = indexOfRef(arg[1]);
    } else {
      this.render = renderer(arg, subtarget);
    }
  }

  make(state: MatchState, builder: Builder): Operand {
    return this.render === null ? state.operands[this.slot][this.index] : this.render(state, builder);
  }
}

function renderer(arg: Exclude<Arg, { 0: "use" }>, subtarget: Subtarget): Render {
  const reader = (ref: number): ((state: MatchState) => Operand) => compileExpr<"operand">(["ref", ref], subtarget);
  const fixed =
    (operand: Operand): Render =>
    () =>
      operand;
  switch (arg[0]) {
    case "part": {
      const whole = reader(arg[1]);
      return (state) => marked(registerIn(state, whole(state)), 0, arg[2]);
    }
    case "imm": {
      if (typeof arg[1] === "number") return fixed(imm(arg[1]));
      const value = compileExpr<"int">(arg[1], subtarget);
      return remembering(arg[1], (state) => imm(value(state)));
    }
    case "constant": {
      const [value, type] = [compileExpr<"int">(arg[1], subtarget), compileExpr<"type">(arg[2], subtarget)];
      return (state, builder) => builder.constant(type(state), value(state));
    }
    case "phys":
      return fixed(phys(arg[1]));
    case "text":
      return fixed(textOperand(arg[1]));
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
    case "temp":
      return temporary(arg, subtarget);
    default:
      return fixed(named(arg[0], arg[1]));
  }
}

function temporary([, index, typeExpr, className, bankName]: Arg & { 0: "temp" }, subtarget: Subtarget): Render {
  const { registers } = subtarget.target;
  const type = typeExpr === null ? null : compileExpr<"type">(typeExpr, subtarget);
  const regClass = className === null ? null : registers.class(className);
  const bank = bankName === null ? (regClass?.bank ?? null) : registers.bank(bankName);
  return (state, builder) => {
    const reg = builder.newReg(type ? type(state) : NO_TYPE);
    reg.regClass = regClass;
    if (bank) reg.bank = bank;
    return (state.temps[index] = reg);
  };
}
