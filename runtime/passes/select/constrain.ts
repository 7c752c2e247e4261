/** Gives registers the classes that selected instructions need, with a copy where one register cannot serve both. */
import { ALWAYS, compileCondition, DecisionTable } from "../../engine/index.js";
import { marked, Op, PassError, regOf, subRegisterName } from "../../mir/index.js";
import type { Builder, Instr, LLT, RegisterBank, RegisterClass, Registers, Subtarget, VReg } from "../../mir/index.js";

export class Constrainer {
  private readonly registers: Registers;
  /** By the ids of the bank and the type. */
  private readonly defaults = new DecisionTable<RegisterClass>();

  constructor(private readonly subtarget: Subtarget) {
    this.registers = subtarget.target.registers;
  }

  /** The class that a register has, or would get if nothing asked for another. */
  classOf(reg: VReg): RegisterClass | null {
    if (reg.regClass !== null || reg.bank === null) return reg.regClass;
    return (this.defaults.at(reg.bank.id).at(reg.type.id).entry ??= this.defaultClass(reg.bank, reg.type));
  }

  constrain(instr: Instr, builder: Builder): void {
    const { ops } = instr;
    const { classes } = instr.desc;
    let isComplete = true;
    for (let i = 0; i < ops.length; i++) {
      const op = ops[i];
      const wanted = i < classes.length ? classes[i] : null;
      if (op.isVReg !== true) {
        if (op.kind !== "marked") continue;
        isComplete = false;
        if (op.text !== "") this.requireSubRegister(instr, i, op.text, builder);
        else if (wanted !== null) this.require(instr, i, wanted, builder);
      } else if (wanted === null) {
        isComplete = false;
      } else if (op.regClass === null && op.bank === wanted.bank) {
        op.regClass = wanted;
      } else if (op.regClass !== wanted) {
        this.require(instr, i, wanted, builder);
      }
    }
    if (!isComplete) this.constrainResults(instr, builder);
  }

  /** For an instruction whose declaration leaves some classes open. */
  private constrainResults(instr: Instr, builder: Builder): void {
    if (instr.opcode === Op.INSERT_SUBREG || instr.opcode === Op.SUBREG_TO_REG) {
      this.requireSubRegister(instr, 0, instr.operand(3, "text").value, builder);
    }
    // The walk is bottom-up, so by now every user but a phi has had its say.
    for (let i = 0; i < instr.numDefs; i++) {
      const def = regOf(instr.ops[i]);
      if (def !== null && def.regClass === null) def.regClass = this.neededClassOf(instr, def);
    }
  }

  private neededClassOf(instr: Instr, reg: VReg): RegisterClass {
    const found = this.classOf(reg);
    if (found) return found;
    const why = reg.bank
      ? `the bank ${reg.bank.name} has no class for ${reg.type.text || "a value of no type"}`
      : "it has no bank";
    throw new PassError(instr, "cannot-select", `cannot choose a class for %${reg.name}: ${why}`);
  }

  private requireSubRegister(instr: Instr, index: number, spelling: string, builder: Builder): void {
    const reg = instr.reg(index);
    const regClass = this.neededClassOf(instr, reg);
    const whole = regClass.bits === 0 ? regClass : this.registers.withSubRegister(regClass, spelling);
    if (whole === null) {
      throw new PassError(
        instr,
        "cannot-select",
        `the class ${regClass.name} has no sub-register ${subRegisterName(spelling)}`,
      );
    }
    if (regClass.bits > 0 && reg.regClass !== whole) this.require(instr, index, whole, builder);
  }

  private require(instr: Instr, index: number, wanted: RegisterClass, builder: Builder): void {
    const reg = instr.reg(index);
    if (!reg.regClass && (!reg.bank || reg.bank === wanted.bank)) {
      reg.regClass = wanted;
      reg.bank = wanted.bank;
      return;
    }
    const current = this.classOf(reg);
    const common = current && this.registers.commonSubclass(current, wanted);
    if (common) {
      reg.regClass = common;
      return;
    }
    const { fn } = builder;
    const other = fn.newReg(reg.type);
    other.regClass = wanted;
    other.bank = wanted.bank;
    const op = instr.ops[index];
    fn.setOperand(instr, index, op.kind === "marked" ? marked(other, op.flags, op.text) : other);
    if (index >= instr.numDefs) {
      builder.before(instr).copy(other, reg);
    } else {
      builder.after(instr).copy(reg, other);
      reg.regClass = this.neededClassOf(instr, reg);
    }
  }

  private defaultClass(bank: RegisterBank, type: LLT): RegisterClass | null {
    const row = bank.row.classes.find(({ name, types, when }) => {
      const suits = types
        ? types.includes(type.shape.text)
        : type.size > 0 && this.registers.class(name).bits >= type.size;
      return suits && compileCondition(when ?? ALWAYS, this.subtarget) !== false;
    });
    return row ? this.registers.class(row.name) : null;
  }
}
