/** Reads the blocks and instructions under `body:`. */
import {
  blockOperand,
  CLOSES_BUNDLE,
  FLAG_NAMES,
  FLOAT_WIDTHS,
  Instr,
  MirError,
  NO_REGISTER,
  NO_TYPE,
  Op,
  OPENS_BUNDLE,
  Property,
  regOf,
} from "../mir/index.js";
import type { Block, MachineFunction, MemOperand, Operand } from "../mir/index.js";
import { Char, isDigit, type Cursor } from "./cursor.js";
import { readMemOperand, readPlainOperand } from "./plain-operands.js";
import type { RegisterReader } from "./register-reader.js";
import { jumpTargets, Symbols } from "./symbols.js";

const TRAILER =
  /^(?:debug-location|debug-instr-number|(?:pre|post)-instr-symbol|heap-alloc-marker|pcsections|mmra|cfi-type|deactivation-symbol) /;
/** llc prints it but cannot read it. It only relaxes the memory model, so the code is right without it. */
const UNREADABLE_TRAILER = "mmra ";
const MAX_CACHED_OPERANDS = 4096;

function noOperands(): Map<string, Operand> {
  return new Map();
}

export class BodyReader {
  private readonly blocks = new Map<number, Block>();
  /** By block id: the line on which each was first named, in case it is never defined. */
  private readonly firstNamed: number[] = [];
  private readonly withStatedSuccessors = new Set<Block>();
  private readonly plainOperands: Map<string, Operand>;
  private readonly symbols: Symbols;
  private block: Block | null = null;
  /** It starts with an operand, so that V8 need never change its kind of array. */
  private readonly scratch: Operand[] = [NO_REGISTER];

  constructor(
    private readonly fn: MachineFunction,
    private readonly cursor: Cursor,
    private readonly registers: RegisterReader,
    private readonly isSsa: boolean,
  ) {
    this.symbols = new Symbols(fn);
    this.plainOperands = fn.subtarget.state(noOperands);
    if (this.plainOperands.size > MAX_CACHED_OPERANDS) this.plainOperands.clear();
  }

  read(): void {
    const { cursor } = this;
    for (; cursor.at < cursor.end; cursor.nextLine()) {
      const char = cursor.skipBlanks();
      if (char === Char.Newline || char === Char.Semicolon) continue;
      if (char === Char.Percent || (char < Char.LowerA && char > Char.Hash) || !this.readOtherLine()) this.readInstr();
      if (!cursor.atLineEnd()) throw cursor.error("expected a comma or the end of the line");
    }
    for (const { id, line, number } of this.blocks.values()) {
      if (line === 0) throw new MirError("undefined-block", `there is no block bb.${number}`, this.firstNamed[id]);
    }
    const lost = jumpTargets(this.fn).find((number) => !this.blocks.has(number));
    if (lost !== undefined)
      throw new MirError("undefined-block", `a jump table names bb.${lost}, but there is no such block`, this.fn.line);
    this.fn.blocks.forEach((block, index, all) => {
      if (!this.withStatedSuccessors.has(block)) guessSuccessors(block, all[index + 1]);
    });
  }

  private readOtherLine(): boolean {
    const { cursor } = this;
    if (cursor.takeText("bb.")) this.readLabel();
    else if (cursor.takeText("successors:")) this.readSuccessors();
    else if (cursor.takeText("liveins:")) this.readList(() => this.currentBlock().liveIns.push(cursor.item()));
    else if (cursor.peek() === Char.Hash) cursor.restOfLine();
    else if (this.block?.last && cursor.takeText("}")) this.block.last.flags |= CLOSES_BUNDLE;
    else return false;
    return true;
  }

  private readLabel(): void {
    const { cursor } = this;
    const block = this.blockNumbered(cursor.number());
    if (block.line !== 0) throw cursor.error(`bb.${block.number} is defined twice`, cursor.at, "duplicate-block");
    const rest = cursor.restOfLine();
    const label = /^(?:\.[\w.$-]+)?:$/.test(rest) ? rest.slice(0, -1) : readableLabel(rest);
    if (label === undefined) throw cursor.error("expected ':' after the block's name");
    block.label = label;
    block.line = cursor.line;
    this.fn.blocks.push((this.block = block));
  }

  private readSuccessors(): void {
    const { cursor } = this;
    const block = this.currentBlock();
    this.withStatedSuccessors.add(block);
    this.readList(() => {
      if (!cursor.takeText("%bb.")) throw cursor.error("expected a block");
      const successor = this.blockNumbered(cursor.number());
      const rest = cursor.item();
      block.addSuccessor(successor, rest.endsWith(")") ? rest.slice(rest.lastIndexOf("(") + 1, -1) : "");
    });
  }

  private readList(readItem: () => unknown): void {
    if (this.cursor.atLineEnd()) return;
    do {
      this.cursor.skipBlanks();
      readItem();
    } while (this.cursor.take(Char.Comma));
  }

  private readInstr(): void {
    const { cursor, scratch } = this;
    const block = this.currentBlock();
    let count = 0;
    for (let def; (def = this.registers.read(cursor)) !== null;) {
      const reg = regOf(def);
      if (this.isSsa && reg && (reg.def || (count > 0 && scratch.lastIndexOf(reg, count - 1) >= 0))) {
        throw cursor.error(`%${reg.name} is defined twice`, cursor.at - 1, "duplicate-definition");
      }
      scratch[count++] = def;
      if (!cursor.take(Char.Comma)) break;
      cursor.skipBlanks();
    }
    const numDefs = count;
    if (numDefs > 0) cursor.expect(Char.Equals);

    let flags = 0;
    let name = "";
    for (let flag = 0; flag >= 0;) {
      const isLower = cursor.skipBlanks() >= Char.LowerA;
      name = cursor.word();
      flag = isLower ? FLAG_NAMES.indexOf(name) : -1;
      if (flag >= 0) flags |= 1 << flag;
    }
    if (name === "" || isDigit(name.charCodeAt(0))) throw cursor.error("expected an opcode", cursor.at - name.length);

    let trailer = "";
    for (let char; (char = cursor.skipBlanks()) !== Char.Newline;) {
      if (char === Char.Semicolon || char === Char.Colon || char === Char.OpenBrace) break;
      const operand = this.registers.readPlain(cursor) ?? this.readOperand();
      if (typeof operand !== "string") scratch[count++] = operand;
      else if (!operand.startsWith(UNREADABLE_TRAILER)) trailer += trailer ? `, ${operand}` : operand;
      if (!cursor.take(Char.Comma)) break;
    }
    const instr = new Instr(this.fn.target.desc(name), firstOf(scratch, count), numDefs, cursor.line, trailer);
    instr.flags = flags;
    if (cursor.peek() !== Char.Newline) {
      if (cursor.takeText("::")) instr.memory = this.readMemory();
      if (cursor.take(Char.OpenBrace)) instr.flags |= OPENS_BUNDLE;
    }
    if (instr.opcode === Op.G_CONSTANT || instr.opcode === Op.G_FCONSTANT) this.checkLiteral(instr);
    this.fn.insert(instr, block, null);
  }

  /** Only the text says what type a literal has. A register with a class may have been given another width since. */
  private checkLiteral({ opcode, ops: [result, literal] }: Instr): void {
    if (result?.kind !== "vreg" || result.regClass || result.type === NO_TYPE || literal?.kind !== "imm") return;
    const name = literal.text.slice(0, literal.text.indexOf(" "));
    const { bits } = result.type;
    if (name === "" || (opcode === Op.G_CONSTANT ? name === `i${bits}` : FLOAT_WIDTHS.get(name) === bits)) return;
    throw this.cursor.error(
      `${Op[opcode]} cannot give %${result.name}, of type ${result.type.text}, a literal of type ${name}`,
      this.cursor.at - 1,
      "type-clash",
    );
  }

  /** A string is an item of the trailer. */
  private readOperand(): Operand | string {
    const { cursor } = this;
    const start = cursor.at;
    if (cursor.peek() === Char.Percent && cursor.takeText("%bb.")) {
      const block = this.blockNumbered(cursor.number());
      if (cursor.peek() === Char.Dot) cursor.item();
      return blockOperand(block);
    }
    const reg = cursor.peek() === Char.Percent ? this.registers.read(cursor) : null;
    if (reg) return reg;
    const text = cursor.item();
    const operand = this.plainOperands.get(text) ?? this.readNewOperand(text, start);
    if (typeof operand !== "string" && operand.kind === "symbol") this.checkSymbol(operand.value.base, start);
    return operand;
  }

  private checkSymbol(text: string, at: number): void {
    const fault = this.symbols.fault(text);
    if (fault) throw this.cursor.error(fault, at, "undefined-symbol");
  }

  private readNewOperand(text: string, start: number): Operand | string {
    if (TRAILER.test(text)) return text;
    const { cursor } = this;
    const end = cursor.at;
    cursor.at = start;
    const reg = this.registers.read(cursor);
    if (reg?.kind === "phys" && cursor.at === end) this.plainOperands.set(text, reg);
    if (reg) return reg;
    cursor.at = end;
    const operand = text === "" ? "expected an operand" : readPlainOperand(text);
    if (typeof operand === "string") throw this.cursor.error(operand, start);
    this.plainOperands.set(text, operand);
    return operand;
  }

  private readMemory(): MemOperand[] {
    const { cursor } = this;
    const accesses: MemOperand[] = [];
    this.readList(() => {
      const start = cursor.at;
      const access = readMemOperand(cursor.uniqueItem(), this.fn.subtarget);
      if (!access) throw cursor.error("expected a memory operand such as '(load (s32), align 2)'", start);
      if (access.place !== "" && !access.place.includes("%ir.")) this.checkSymbol(access.place, start);
      accesses.push(access);
    });
    return accesses;
  }

  private currentBlock(): Block {
    if (!this.block) throw this.cursor.error("expected a block's label, such as 'bb.0:'");
    return this.block;
  }

  private blockNumbered(number: number): Block {
    let block = this.blocks.get(number);
    if (!block) {
      this.blocks.set(number, (block = this.fn.newBlock(number)));
      this.firstNamed[block.id] = this.cursor.line;
    }
    return block;
  }
}

/** The commonest lengths are literals, which are allocated in line. */
function firstOf(ops: readonly Operand[], count: number): Operand[] {
  return count === 3 ? [ops[0], ops[1], ops[2]] : count === 2 ? [ops[0], ops[1]] : ops.slice(0, count);
}

/** llc prints any name unquoted, but reads an unusual one only as an attribute. */
function readableLabel(text: string): string | undefined {
  const label = /^(?:\.(.*?))?\s*(?:(?<!\S)\((.*)\))?\s*:\s*(?:;.*)?$/.exec(text);
  if (!label) return undefined;
  const [, name, attributes] = label;
  const isPlain = name === undefined || /^[\w.$-]+$/.test(name);
  const all = [isPlain ? "" : `%ir-block."${escapeName(name)}"`, attributes].filter(Boolean);
  return (isPlain && name ? `.${name}` : "") + (all.length > 0 ? ` (${all.join(", ")})` : "");
}

function escapeName(name: string): string {
  return name.replaceAll(/["\\]/g, (char) => `\\${char.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** MIR may leave out the successors that a block's instructions and its place imply. */
function guessSuccessors(block: Block, following: Block | undefined): void {
  const targets = new Set<Block>();
  let last: Instr | null = null;
  for (let instr = block.firstNonPhi(); instr; instr = instr.next) {
    for (const op of instr.ops) if (op.kind === "block") targets.add(op.value);
    if (!instr.has(Property.Debug)) last = instr;
  }
  // Whether an undeclared instruction ends the block is unknown, so llc is left to guess for itself.
  block.hasUnknownSuccessors = last?.has(Property.Undeclared) ?? false;
  // A phi has a value for each block that falls into its own.
  const phi = block.hasUnknownSuccessors && following?.first?.isPhi ? following.first : null;
  const isShutOut = phi !== null && !phi.ops.some((op) => op.kind === "block" && op.value === block);
  if (following && !last?.has(Property.Barrier) && !isShutOut) targets.add(following);
  for (const target of targets) block.addSuccessor(target);
}
