/** Reads register operands, and keeps the function's virtual registers by name. */
import { marked, MAX_TYPE_BITS, NO_TYPE, phys, RegFlag, scalar, TIED_SHIFT } from "../mir/index.js";
import type { LLT, MachineFunction, Operand, VReg } from "../mir/index.js";
import { Char, isDigit, type Cursor } from "./cursor.js";

export const REGISTER_FLAGS: ReadonlyMap<string, number> = new Map([
  ["implicit-def", RegFlag.Implicit | RegFlag.Def],
  ["implicit", RegFlag.Implicit],
  ["def", RegFlag.Def],
  ["internal", RegFlag.Internal],
  ["dead", RegFlag.Dead],
  ["killed", RegFlag.Killed],
  ["undef", RegFlag.Undef],
  ["early-clobber", RegFlag.EarlyClobber],
  ["renamable", RegFlag.Renamable],
  ["debug-use", RegFlag.DebugUse],
]);

/** Higher numbers are kept in a map, so that one absurd number costs no memory. */
const DENSE_NUMBERS = 1 << 22;
/** Flags that only restate what the def-use chains say, and that an edit would make untrue. */
const LIVENESS = RegFlag.Killed | RegFlag.Dead | RegFlag.DebugUse;

const enum Plain {
  Limit = 1 << 24,
}

export class RegisterReader {
  private readonly numbered: (VReg | undefined)[] = [];
  private readonly others = new Map<number | string, VReg>();
  private readonly pointer: LLT;

  constructor(
    private readonly fn: MachineFunction,
    private readonly isSelected: boolean,
  ) {
    this.pointer = fn.subtarget.type("p0");
  }

  named(name: number | string): VReg {
    if (typeof name === "number" && name < DENSE_NUMBERS) {
      const { numbered } = this;
      while (numbered.length <= name) numbered.push(undefined);
      return (numbered[name] ??= this.fn.namedReg(name));
    }
    let reg = this.others.get(name);
    if (!reg) this.others.set(name, (reg = this.fn.namedReg(name)));
    return reg;
  }

  /** `name` is a class or a bank; a class wins if both have it, unless the register is generic. */
  constrain(reg: VReg, name: string, isGeneric: boolean): void {
    if (name === "_") return;
    const { registers } = this.fn.target;
    const bank = registers.findBank(name);
    if (bank && (isGeneric || !registers.findClass(name))) {
      reg.bank = bank;
      reg.regClass = null;
    } else {
      reg.regClass = registers.class(name);
      reg.bank = reg.regClass.bank;
    }
  }

  /** Reads flags and a register. Returns null, and stays where it was, if the operand is something else. */
  read(cursor: Cursor): Operand | null {
    return this.readPlain(cursor) ?? this.readAny(cursor);
  }

  /** Reads `%1`, `%1(s32)` or `%1:_(p0)`, as most are, in one go. Anything else, or any fault, is left alone. */
  readPlain(cursor: Cursor): VReg | null {
    const { bytes, at: start } = cursor;
    if (bytes[start] !== Char.Percent) return null;
    let at = start + 1;
    let char = bytes[at];
    let name = 0;
    for (; char >= Char.Zero && char <= Char.Nine && name < Plain.Limit; char = bytes[++at])
      name = 10 * name + char - Char.Zero;
    if (at === start + 1) return null;
    if (char === Char.Colon && bytes[at + 1] === Char.Underscore && bytes[at + 2] === Char.Open)
      char = bytes[(at += 2)];
    let type = NO_TYPE;
    if (char === Char.Open && bytes[at + 1] === Char.LowerS) {
      let bits = 0;
      for (char = bytes[(at += 2)]; char >= Char.Zero && char <= Char.Nine && bits < Plain.Limit; char = bytes[++at])
        bits = 10 * bits + char - Char.Zero;
      if (char !== Char.Close || bits === 0 || bits > MAX_TYPE_BITS) return null;
      type = scalar(bits);
      at++;
    } else if (char === Char.Open && cursor.sees("p0)", at + 1)) {
      type = this.pointer;
      at += "(p0)".length;
    } else if (char !== Char.Comma && char !== Char.Newline) return null;
    const reg = (name < this.numbered.length ? this.numbered[name] : undefined) ?? this.named(name);
    if (type !== NO_TYPE && reg.type !== type) {
      if (reg.type !== NO_TYPE) return null;
      reg.type = type;
    }
    cursor.at = at;
    return reg;
  }

  private readAny(cursor: Cursor): Operand | null {
    const start = cursor.at;
    let flags = 0;
    let char = cursor.peek();
    while (char >= Char.LowerA && char <= Char.LowerZ) {
      const flag = REGISTER_FLAGS.get(cursor.word());
      if (flag === undefined) break;
      flags |= flag;
      char = cursor.skipBlanks();
    }
    if (char === Char.Percent && (isDigit(cursor.peek(1)) || !isOtherPercent(cursor)))
      return this.virtual(cursor, flags);
    if (char === Char.Dollar || char === Char.Underscore) {
      cursor.at++;
      const name = cursor.word();
      if (char === Char.Dollar && name === "") throw cursor.error("expected a register's name");
      if (char === Char.Dollar || name === "") return phys(name || "noreg", flags | readTie(cursor));
    }
    if (flags !== 0) throw cursor.error("expected a register after its flags");
    cursor.at = start;
    return null;
  }

  private virtual(cursor: Cursor, flags: number): Operand {
    const start = cursor.at++;
    const name = isDigit(cursor.peek()) ? cursor.number() : cursor.word();
    if (name === "") throw cursor.error("expected a register's number or name");
    const reg = this.named(name);
    let subRegister = "";
    if (cursor.peek() === Char.Dot) {
      cursor.at++;
      subRegister = cursor.word();
    }
    if (cursor.peek() === Char.Colon && cursor.peek(1) !== Char.Colon) {
      cursor.at++;
      if (cursor.peek() === Char.Underscore && cursor.peek(1) === Char.Open) cursor.at++;
      else this.constrain(reg, cursor.word(), cursor.peek() === Char.Open && !this.isSelected);
    }
    flags |= readTie(cursor);
    if (cursor.peek() === Char.Open) {
      const type = this.type(cursor);
      if (reg.type !== NO_TYPE && reg.type !== type) {
        throw cursor.error(`%${name} is ${type.text} here, but ${reg.type.text} elsewhere`, start, "type-clash");
      }
      reg.type = type;
    }
    if (!this.isSelected) flags &= ~LIVENESS;
    return flags === 0 && subRegister === "" ? reg : marked(reg, flags, subRegister);
  }

  private type(cursor: Cursor): LLT {
    const start = ++cursor.at;
    if (cursor.peek() === Char.LowerS && isDigit(cursor.peek(1))) {
      cursor.at++;
      const bits = cursor.number();
      if (bits <= MAX_TYPE_BITS && cursor.take(Char.Close)) return scalar(bits);
    }
    cursor.at = start;
    const text = cursor.until(Char.Close);
    const type = this.fn.subtarget.findType(text);
    if (!type) {
      const help = `a type is sN, pN or <N x T>, of at most ${MAX_TYPE_BITS} bits`;
      throw cursor.error(`cannot read the type '${text}': ${help}`, start, "bad-type");
    }
    cursor.expect(Char.Close);
    return type;
  }
}

const OTHER_PERCENT = "bb stack fixed-stack const jump-table subreg ir ir-block".split(" ").map((word) => `%${word}.`);

function isOtherPercent(cursor: Cursor): boolean {
  for (const prefix of OTHER_PERCENT) if (cursor.sees(prefix)) return true;
  return false;
}

function readTie(cursor: Cursor): number {
  if (cursor.peek() !== Char.Open || cursor.peek(1) === Char.LowerS || !cursor.takeText("(tied-def ")) return 0;
  const index = cursor.number();
  cursor.expect(Char.Close);
  return (index + 1) << TIED_SHIFT;
}
