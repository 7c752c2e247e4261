/**
 * Runs a function without loops on symbolic inputs. Generic instructions have their own meaning, and the target's their
 * Meaning. On a machine, a register holds raw bits of any width and nothing is poison.
 */
import { NO_TYPE, Op, Property, regOf, reversePostOrder, scalar } from "../../../../runtime/mir/index.js";
import type { Block, Instr, Operand, SymbolOperand, VReg } from "../../../../runtime/mir/index.js";
import { INPUT, OUTPUT, type Situation } from "../situation/situation.js";
import { asInteger, asTest, fixed, immediate, type Datum } from "./datum.js";
import { evaluateField, intrinsicResults } from "./evaluator.js";
import { MeaningRun, type OperandAccess } from "./instruction.js";
import { Machine } from "./machine.js";
import { concat, eq, extract, or, sext } from "../terms/build.js";
import { constant, FALSE, TRUE, variable, variablesOf, type Term } from "../terms/term.js";
import { hasGenericMeaning, operationOf, perform, performOnMachine } from "../semantics/generic.js";
import { malformed, stop, unspecified } from "../semantics/obstacles.js";
import type { GenericOperation } from "../semantics/operation.js";
import { moveParts, SUB_REGISTER_OPCODES } from "./sub-registers.js";
import { integer, plus } from "../semantics/unbounded.js";
import { bitsIn, choose, isAnyPoison, regroup, valueFrom, type Contents } from "../semantics/contents.js";
import type { World } from "../semantics/world.js";

export class Execution implements OperandAccess {
  /** What the `OUTPUT` instruction reads. */
  outputs: Contents[] = [];
  protected readonly registers = new Map<VReg, Contents>();
  /** For each block, when control comes to it from each other. */
  private readonly edges = new Map<Block, Map<Block, Term>>();

  constructor(
    protected readonly situation: Situation,
    readonly world: World,
    private readonly isOnMachine: boolean,
    readonly machine = new Machine(situation, world),
  ) {}

  runInstructions(instrs: readonly Instr[]): this {
    for (const instr of instrs) this.step(instr);
    return this;
  }

  run(): this {
    const { world, situation } = this;
    const { blocks } = situation.fn;
    const goesOn = world.exit;
    const order = reversePostOrder(blocks).filter((block) => !situation.exits.includes(block));
    order.forEach((block, position) => {
      world.guard = position === 0 ? TRUE : or(...(this.edges.get(block)?.values() ?? []));
      if (order.length > 1) world.exit = goesOn;
      this.runInstructions(block.instructions());
      for (const { block: next } of order.length > 1 ? block.successors : []) {
        if (order.indexOf(next) <= position) unspecified("the replacement has a loop or leaves its blocks");
        const fallsThrough = blocks[blocks.indexOf(block) + 1] === next ? world.guard : FALSE;
        const isTaken = or(fallsThrough, eq(world.exit, sext(addressOf(next), goesOn.width)));
        this.edges.set(next, (this.edges.get(next) ?? new Map<Block, Term>()).set(block, isTaken));
      }
    });
    return this;
  }

  private step(instr: Instr): void {
    const { name } = instr.desc;
    const { ops } = instr;
    this.world.manner = this.situation.mannerOf(instr);
    if (name === INPUT) this.writeTyped(instr.reg(0), this.situation.inputValue(instr.reg(0)));
    else if (name === OUTPUT) this.outputs = ops.map((operand) => this.typed(operand));
    else if (instr.isPhi) this.phi(instr);
    else if (instr.opcode === Op.COPY) this.copy(ops[0], ops[1]);
    else if (instr.opcode === Op.IMPLICIT_DEF) this.write(ops[0], valueFrom(this.world.arbitrary(1)));
    else if (SUB_REGISTER_OPCODES.has(instr.opcode)) this.write(ops[0], valueFrom(moveParts(instr, this)));
    else if (hasGenericMeaning(name)) this.generic(instr);
    else if (!instr.has(Property.Debug)) this.byMeaning(instr);
  }

  private copy(to: Operand, from: Operand): void {
    const { catalogue } = this.machine;
    const [result, source] = [to, from].map((operand) => {
      const reg = regOf(operand);
      const registers = reg?.regClass && catalogue.named("RegisterClass", reg.regClass.name);
      return registers && catalogue.about("OneFloatFormat", "Classes", registers) ? reg.type : NO_TYPE;
    });
    if (source === NO_TYPE || result.size <= source.size) return this.write(to, this.contents(from, regOf(to)));
    this.write(to, perform({ opcode: "FPEXT", types: [result], args: [this.typed(from)], world: this.world })[0]);
  }

  /** A Meaning knows no poison. Before selection, that of an instruction's operands passes to its results. */
  private byMeaning(instr: Instr): void {
    new MeaningRun(instr, this.machine, this).run();
    // What an update gives back was in memory before it.
    if (this.isOnMachine || (instr.has(Property.MayLoad) && instr.has(Property.MayStore))) return;
    const [results, operands] = [instr.ops.slice(0, instr.numDefs), instr.ops.slice(instr.numDefs)];
    const given = operands.flatMap((operand) => (operand.kind === "vreg" ? [this.held(operand)] : []));
    for (const result of results) {
      this.write(result, poisonedBy(given, this.typed(result)));
    }
  }

  private phi({ ops, block }: Instr): void {
    let merged: Contents | undefined;
    for (let i = 1; i < ops.length; i += 2) {
      const from = ops[i + 1];
      const isTaken = (block && from.kind === "block" && this.edges.get(block)?.get(from.value)) || FALSE;
      const value =
        this.isOnMachine && regOf(ops[0])?.type === NO_TYPE
          ? this.contents(ops[i], null)
          : this.typed(ops[i], regOf(ops[0]));
      merged = merged ? choose(isTaken, value, merged) : value;
    }
    if (merged) this.writeTyped(ops[0], merged);
  }

  private generic(instr: Instr): void {
    const { ops } = instr;
    const operation = operationOf(instr, this.world, (operand) => {
      const value =
        instr.opcode === Op.G_GLOBAL_VALUE && operand.kind === "symbol"
          ? this.symbol(operand, true)
          : this.integer(operand);
      return value ? valueFrom(sext(value, Math.max(64, value.width))) : this.typed(operand);
    });
    const results =
      this.intrinsic(operation, ops.slice(instr.numDefs + 1)) ??
      (this.isOnMachine ? performOnMachine(operation, true) : perform(operation));
    results.forEach((value, i) => this.writeTyped(ops[i], value));
  }

  /** Undefined unless it is an intrinsic that has a meaning. */
  private intrinsic(
    { opcode, name = "", types, args }: GenericOperation,
    operands: readonly Operand[],
  ): Contents[] | undefined {
    const meaning = opcode.startsWith("INTRINSIC") ? this.machine.catalogue.intrinsicMeaning(name) : undefined;
    if (!meaning) return undefined;
    const data = args.map((arg, i) => (operands[i].kind === "imm" ? immediate(bitsIn(arg)) : fixed(arg)));
    const values = intrinsicResults(this.machine, meaning, data, types);
    return values.map((value) => poisonedBy(args, value));
  }

  integer(operand: Operand): Term | null {
    if (this.situation.isPart(operand)) stop({ kind: "needs-values" });
    if (operand.kind === "imm") return this.situation.symbolic.get(operand) ?? integer(operand.value);
    if (operand.kind === "block") return addressOf(operand.value);
    if (operand.kind === "symbol") return this.symbol(operand);
    return operand.kind === "phys" && operand.value === "noreg" ? integer(0) : null;
  }

  /** Only G_GLOBAL_VALUE gives the address that a thread-local variable has in this thread. */
  protected addressOfSymbol(operand: SymbolOperand, isOfThread: boolean): Term {
    const { base, offset } = operand.value;
    const { pointerBits } = this.machine;
    const name = isOfThread && this.situation.isThreadLocal(base) ? `${base} in this thread` : base;
    const whole = plus(variable(name, pointerBits), this.situation.symbolic.get(operand) ?? integer(offset));
    return sext(whole, pointerBits);
  }

  /** Whether `addressOfSymbol` gives a slot's address for these flags. The proof of a rule lays out no slots. */
  protected hasSlotFor(_flags: string): boolean {
    return false;
  }

  private symbol(operand: SymbolOperand, isOfThread = false): Term {
    const { targetFlags } = operand.value;
    const { pointerBits, catalogue } = this.machine;
    const address = this.addressOfSymbol(operand, isOfThread);
    const meaning = this.isOnMachine || targetFlags ? catalogue.symbolMeaning(targetFlags) : undefined;
    const isKnown = !targetFlags || this.hasSlotFor(targetFlags);
    if (!meaning) return isKnown ? address : unspecified(`the flag ${targetFlags} has no SymbolMeaning`);
    const names = new Map([["address", (): Datum => immediate(address, scalar(pointerBits))]]);
    this.situation.assume(asTest(evaluateField(this.machine, meaning, "Assuming", names)));
    return asInteger(evaluateField(this.machine, meaning, "Value", names));
  }

  /** All that an operand holds, for a copy into `to`. */
  private contents(operand: Operand, to: VReg | null): Contents {
    if (!this.isOnMachine || (operand.kind === "vreg" && !this.isLaneMask(operand))) {
      if (operand.kind === "vreg") return this.held(operand);
    }
    const otherwise = to?.type.size || (operand.kind === "phys" ? this.machine.pointerBits : 64);
    return valueFrom(this.bits(operand, this.widthHeldBy(operand) || otherwise));
  }

  /** 0 if nothing says. */
  widthHeldBy(operand: Operand): number {
    const { catalogue } = this.machine;
    if (operand.kind === "marked" && operand.text) return this.subRegister(operand.text).size;
    const physical = operand.kind === "phys" ? catalogue.named("Register", operand.value) : undefined;
    const reg = regOf(operand);
    return physical ? this.machine.sizeOf(physical) : reg ? this.held(reg).type.size : 0;
  }

  subRegister(name: string): { offset: number; size: number } {
    const index = this.machine.catalogue.named("SubRegIndex", name.replace("%subreg.", ""));
    if (!index) return unspecified(`there is no sub-register index ${name}`);
    return { offset: index.int("Offset"), size: index.int("Size") };
  }

  bits(operand: Operand, width: number): Term {
    const value = this.integer(operand);
    if (value) return sext(value, width);
    if (operand.kind === "phys") {
      const register = this.machine.catalogue.named("Register", operand.value);
      return this.machine.read(register ?? unspecified(`$${operand.value} has no known value`), width);
    }
    const reg = regOf(operand) ?? unspecified(`an operand of the kind '${operand.kind}' has no value`);
    const part =
      operand.kind === "marked" && operand.text ? this.subRegister(operand.text) : { offset: 0, size: width };
    const held = bitsIn(this.held(reg));
    const end = part.offset + part.size;
    // What lies above a value is undefined, but the same for each reader.
    if (end > held.width) this.registers.set(reg, valueFrom(concat([held, this.world.arbitrary(end - held.width)])));
    return this.world.resize(extract(bitsIn(this.held(reg)), part.offset, part.size), width);
  }

  typed(operand: Operand, like = regOf(operand)): Contents {
    const type = like && like.type !== NO_TYPE ? like.type : null;
    if (!type || (operand.kind === "marked" && operand.text)) return this.contents(operand, null);
    if (like && this.isLaneMask(like))
      return valueFrom(this.machine.lanes.bitOf(this.bits(operand, this.machine.lanes.count)));
    const held = operand.kind === "vreg" ? this.held(operand) : null;
    return held && held.type.size >= type.size ? regroup([held], type) : valueFrom(this.bits(operand, type.size), type);
  }

  write(operand: Operand, value: Contents): void {
    const reg = regOf(operand);
    const physical = operand.kind === "phys" ? this.machine.catalogue.named("Register", operand.value) : undefined;
    if (reg) this.registers.set(reg, value);
    if (physical) this.machine.noteNamedWrite(physical);
    if (physical) this.machine.write(physical, bitsIn(value));
  }

  private writeTyped(operand: Operand, value: Contents): void {
    const reg = regOf(operand);
    if (!reg || !this.isLaneMask(reg)) return this.write(operand, value);
    const { lanes } = this.machine;
    this.write(
      operand,
      valueFrom(this.situation.isUniform ? lanes.uniformMaskOf(bitsIn(value)) : lanes.maskOf(bitsIn(value))),
    );
  }

  private isLaneMask({ type, bank }: VReg): boolean {
    const masks = this.isOnMachine && type.size === 1 ? this.machine.catalogue.laneMasks : undefined;
    return masks !== undefined && masks.def("Bank").string("Name").toLowerCase() === bank?.name;
  }

  private held(reg: VReg): Contents {
    return this.registers.get(reg) ?? malformed(`%${reg.name} is read before anything defines it`);
  }
}

const FIRST_BLOCK = 0x1000;

function addressOf({ id }: Block): Term {
  return constant(64, FIRST_BLOCK + id);
}

/** For a value of `World.exit`. */
export function describeExit(address: bigint): string {
  const id = Number(address) - FIRST_BLOCK;
  if (address === 0n) return "no branch";
  return `a branch to ${id >= 0 && id < FIRST_BLOCK ? `%bb.${id}` : `0x${address.toString(16)}`}`;
}

function poisonedBy(operands: readonly Contents[], value: Contents): Contents {
  const poison = value.lanes.map((lane, i) =>
    or(...operands.map((operand) => poisonReaching(operand, value, lane, i))),
  );
  return { ...value, poison };
}

/** Between vectors, a lane gets the poison of the lanes that it is computed from, and at one length that of its own position. */
function poisonReaching(operand: Contents, result: Contents, lane: Term, position: number): Term {
  if (!operand.type.isVector || !result.type.isVector) return isAnyPoison(operand);
  const isAlike = operand.lanes.length === result.lanes.length;
  const read = variablesOf(lane);
  const reaches = (i: number): boolean =>
    (isAlike && i === position) || variablesOf(operand.lanes[i]).some((it) => read.includes(it));
  return or(...operand.poison.filter((_, i) => reaches(i)));
}
