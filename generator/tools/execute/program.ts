/** A function as the executors see it: each instruction is a step, which is prepared when it is first reached. */
import {
  entryOf,
  flagBits,
  instructionsOf,
  isMarkedDef,
  NO_TYPE,
  Op,
  Property,
  regOf,
  scalar,
} from "../../../runtime/mir/index.js";
import type { Block, Instr, LLT, MachineFunction, Operand, SymbolReference, VReg } from "../../../runtime/mir/index.js";
import { conventionOf } from "../../../runtime/passes/legalize/frame.js";
import type { RoutineRow } from "../../../runtime/passes/legalize/tables.js";
import { hasGenericMeaning } from "../prove/semantics/generic.js";
import { unspecified } from "../prove/semantics/obstacles.js";
import { addressMapOf, type AddressMap } from "./address-map.js";
import { ReadOnlyObjects } from "./addresses.js";
import type { Place, Summaries } from "./summaries.js";
import type { Summary } from "./summary.js";

/** For a register whose class the description lacks. */
const UNKNOWN_WIDTH = 512;
const RELAXING_FLAGS = flagBits("arcp", "contract", "afn", "reassoc");
const BLOCK_OPERATIONS: ReadonlySet<Op> = new Set([
  Op.G_MEMCPY,
  Op.G_MEMCPY_INLINE,
  Op.G_MEMMOVE,
  Op.G_MEMSET,
  Op.G_BZERO,
]);
/** LLVM's own, which compute nothing. */
const MARKERS = /^(?:LIFETIME_|FAKE_USE$|MEMBARRIER$|JUMP_TABLE_DEBUG_INFO$|CFI_INSTRUCTION$|PSEUDO_PROBE$|EH_LABEL$)/;
const REGISTER_MASK = /^(?:csr_|CustomRegMask)/;

export interface CallStep {
  readonly kind: "call";
  /** As MIR writes it, or the register that holds its address. */
  readonly callee: string | VReg;
  readonly arguments: readonly Place[];
  readonly results: readonly Place[];
  readonly isTail: boolean;
  /** The library routine that it calls, if that computes an opcode. */
  readonly routine: RoutineRow | undefined;
}

export type Step =
  | { readonly kind: "marker"; readonly clobbers: readonly Place[] }
  | { readonly kind: "constant"; readonly bits: bigint }
  /** `to` takes the low bits of `from`. */
  | { readonly kind: "move"; readonly to: VReg | Place; readonly from: VReg | Place }
  | { readonly kind: "compute"; readonly summaries: [plain?: Summary, withPoison?: Summary] }
  | { readonly kind: "block operation" }
  | { readonly kind: "jump table"; readonly destinations: readonly Block[] }
  | { readonly kind: "return"; readonly results: readonly Place[] }
  | CallStep;

export function isPlace(register: VReg | Place): register is Place {
  return "root" in register;
}

/** What the instructions say of a register whose class the description lacks; 0 if nothing. */
function widthExpectedOf(reg: VReg): number {
  for (const { ops, desc } of [...(reg.def ? [reg.def] : []), ...reg.users()]) {
    const bits = desc.classes[ops.indexOf(reg)]?.bits;
    if (bits) return bits;
  }
  const source = reg.def?.opcode === Op.COPY ? reg.def.ops[1] : undefined;
  return source?.kind === "vreg" ? source.regClass?.bits || source.type.size : 0;
}

export class Program {
  readonly isOnMachine: boolean;
  readonly map: AddressMap;
  readonly readOnly: ReadOnlyObjects;
  /** The functions that its steps apply without knowing what they compute. */
  readonly opaque = new Set<string>();
  /** What keeps a proof about its values from saying all. */
  readonly doubts = new Set<string>();
  /** What allows results that the generic opcodes do not describe. */
  private latitude: string | undefined;
  /** The family of the stack pointer, which is the first register that a call's frame both reads and sets. */
  readonly stackPointer: Place | undefined;
  private readonly places: Map<string, Place>;
  private readonly steps = new Map<Instr, Step>();
  private readonly heldTypes: LLT[] = [];

  constructor(
    readonly fn: MachineFunction,
    readonly summaries: Summaries,
  ) {
    if (fn.subtarget.isBigEndian) unspecified("big-endian memory has no meaning");
    if (fn.blocks.length === 0) unspecified("it has no blocks");
    this.places = summaries.placesOn(fn.subtarget);
    this.isOnMachine = fn.header.is("selected");
    this.map = addressMapOf(fn.subtarget);
    this.readOnly = new ReadOnlyObjects(fn, summaries.jumpTableKind);
    const stated = conventionOf(fn.subtarget)?.stackPointer;
    const setup = stated ? undefined : instructionsOf(fn.blocks).find((instr) => this.adjustsStack(instr));
    this.stackPointer = stated ? this.placeOf(stated) : setup && this.placesIn(setup, false)[0];
    // The reader has guessed that a return which it does not know falls into the next block.
    for (const block of fn.blocks.filter((it) => it.hasUnknownSuccessors && this.isReturn(it.last as Instr))) {
      for (const { block: next } of block.successors.splice(0))
        next.predecessors.splice(next.predecessors.indexOf(block), 1);
    }
  }

  placeOf(name: string): Place {
    return (
      this.places.get(name) ?? entryOf(this.places, name, () => this.summaries.findPlace(name.toLowerCase(), this.fn))
    );
  }

  isKeptByCalls(root: string): boolean {
    return root === this.stackPointer?.root || this.placeOf(root).isReserved;
  }

  /** On a machine, a register holds as many bits as its class has. */
  readonly typeHeldBy = (reg: VReg): LLT => {
    let held = this.heldTypes[reg.id];
    if (held === undefined) {
      const bits = reg.regClass?.bits ?? 0;
      if (reg.type === NO_TYPE) reg.type = scalar(bits || widthExpectedOf(reg) || UNKNOWN_WIDTH);
      held = this.heldTypes[reg.id] = this.isOnMachine ? scalar(Math.max(bits, reg.type.size)) : reg.type;
    }
    return held;
  };

  stepOf(instr: Instr): Step {
    let step = this.steps.get(instr);
    if (step === undefined) this.steps.set(instr, (step = this.prepare(instr)));
    return step;
  }

  summaryOf(instr: Instr, step: Step & { kind: "compute" }, hasPoison: boolean): Summary {
    return (step.summaries[Number(hasPoison)] ??= this.summarize(instr, hasPoison));
  }

  /** Stops at the first instruction that has no meaning, whether or not a run would reach it. */
  prepareAll(): this {
    for (const instr of instructionsOf(this.fn.blocks)) {
      const step = instr.isPhi ? undefined : this.stepOf(instr);
      if (step?.kind === "compute") this.summaryOf(instr, step, false);
    }
    return this;
  }

  /** Why it would show nothing if this and `source` were seen to differ, if it would not. */
  excuseAgainst(source: Program): string | undefined {
    const unmatched = [...source.opaque, ...this.opaque].find(
      (name) => source.opaque.has(name) !== this.opaque.has(name),
    );
    if (unmatched) return `${unmatched} has no meaning`;
    return source.latitude && `${source.latitude} may round otherwise than its meaning does`;
  }

  /** Undefined if the end of the block is never meant to be reached. */
  fallThroughOf(block: Block): Block | undefined {
    const next = this.fn.blocks[this.fn.blocks.indexOf(block) + 1];
    return block.successors.some((edge) => edge.block === next) ? next : undefined;
  }

  /** Undefined for a symbol that lies outside the function. */
  ownAddressOf(symbol: SymbolReference): number | undefined {
    const { readOnly } = this;
    if (symbol.kind === "constantPool") return readOnly.pooled(symbol).address;
    if (symbol.kind === "jumpTable") return readOnly.jumpTable(symbol).address;
    if (symbol.kind === "blockAddress") return this.map.addressOfBlock(readOnly.blockNamed(symbol));
    return this.summaries.catalogue.hasSlot(symbol.targetFlags) ? readOnly.slotOf(symbol).address : undefined;
  }

  private summarize(instr: Instr, hasPoison: boolean): Summary {
    const { isOnMachine, typeHeldBy } = this;
    const summary = this.summaries.of(instr, this.fn, { isOnMachine, hasPoison, typeHeldBy });
    if (summary.opaque.length > 0) for (const name of summary.opaque) this.opaque.add(name);
    if (summary.hasFence || (summary.accesses.length > 0 && instr.memory.some((it) => it.isVolatile || it.isAtomic)))
      this.doubts.add("the order of volatile and atomic accesses is not proved");
    for (let i = 0; i < summary.physical.length; i++) this.noteWrite(this.placeOf(summary.physical[i][0]));
    if (instr.flags & RELAXING_FLAGS) this.latitude = "an operation with a fast-math flag";
    if (summary.isApproximate) this.latitude = instr.name;
    return summary;
  }

  private noteWrite({ name, root, isReserved }: Place): void {
    if (isReserved || root === this.stackPointer?.root)
      this.doubts.add(`what it leaves in the reserved register $${name} is not compared`);
  }

  private prepare(instr: Instr): Step {
    const { opcode, ops } = instr;
    if (opcode === Op.G_CONSTANT || opcode === Op.G_FCONSTANT)
      return { kind: "constant", bits: BigInt.asUintN(this.typeHeldBy(instr.reg(0)).size, instr.imm(1)) };
    if (opcode === Op.COPY) return this.move(ops[0], ops[1]) ?? { kind: "compute", summaries: [] };
    if (BLOCK_OPERATIONS.has(opcode)) {
      const isBased = ops.some((op) => op.isVReg && this.summaries.catalogue.bases.has(op.type.addressSpace));
      return isBased ? unspecified(`${instr.name} has no meaning in a segment`) : { kind: "block operation" };
    }
    if (!instr.has(Property.Terminator | Property.Call | Property.HasSideEffects) && instr.numDefs > 0)
      return { kind: "compute", summaries: [] };
    if (opcode === Op.G_BRJT)
      return { kind: "jump table", destinations: this.readOnly.destinationsOf(instr.operand(1, "symbol").value) };
    if (instr.has(Property.Call) || ops.some((op) => op.kind === "text" && REGISTER_MASK.test(op.value)))
      return this.call(instr);
    if (this.hasMeaning(instr)) return { kind: "compute", summaries: [] };
    if (this.isReturn(instr)) return { kind: "return", results: this.placesIn(instr, false) };
    if (instr.has(Property.Debug) || MARKERS.test(instr.desc.name)) return { kind: "marker", clobbers: [] };
    if (!this.adjustsStack(instr)) return { kind: "compute", summaries: [] };
    const kept = this.placesIn(instr, false);
    return { kind: "marker", clobbers: this.placesIn(instr, true).filter((place) => !kept.includes(place)) };
  }

  private hasMeaning({ desc }: Instr): boolean {
    return (desc.properties & Property.Generic) !== 0 || this.summaries.catalogue.meaningsOf(desc.name).length > 0;
  }

  private adjustsStack({ desc: { name } }: Instr): boolean {
    const convention = conventionOf(this.fn.subtarget);
    return name === convention?.frameSetup || name === convention?.frameDestroy || name.startsWith("ADJCALLSTACK");
  }

  /** It ends a block from which control goes nowhere else. */
  private isReturn(instr: Instr): boolean {
    const block = instr.block as Block;
    if (instr !== block.last || !instr.has(Property.Terminator | Property.Undeclared)) return false;
    const mayGoOn = block.successors.length > 0 && !block.hasUnknownSuccessors;
    return (
      !mayGoOn && !this.hasMeaning(instr) && !this.adjustsStack(instr) && instr.ops.every((op) => op.kind !== "block")
    );
  }

  private placesIn({ ops, numDefs }: Instr, areWritten: boolean): Place[] {
    return ops.flatMap((op, i) =>
      op.kind === "phys" && op.value !== "noreg" && (i < numDefs || isMarkedDef(op)) === areWritten
        ? this.placeOf(op.value)
        : [],
    );
  }

  /** Undefined if the copy does more than move bits. */
  private move(...operands: [Operand, Operand]): Step | undefined {
    const [to, from] = operands.map((op) =>
      op.kind === "phys" ? this.placeOf(op.value) : op.kind === "marked" && op.text ? null : regOf(op),
    );
    if (!to || !from || (isPlace(from) && from.isSpecial)) return undefined;
    if (isPlace(to)) this.noteWrite(to);
    const isPlain = isPlace(to) || isPlace(from) || this.typeHeldBy(to) === this.typeHeldBy(from);
    return isPlain ? { kind: "move", to, from } : undefined;
  }

  /** The routine whose address an instruction loads from its slot. */
  private routineInSlot(instr: Instr | null | undefined): string | undefined {
    if (instr?.opcode === Op.COPY) return this.routineInSlot(regOf(instr.ops[1])?.def);
    const symbol = instr?.ops.find((op) => op.kind === "symbol")?.value;
    return symbol?.kind === "external" && this.summaries.catalogue.hasSlot(symbol.targetFlags)
      ? symbol.base
      : undefined;
  }

  private call(instr: Instr): CallStep {
    const named = instr.ops.slice(instr.numDefs).find((op) => op.kind === "symbol" || regOf(op));
    const inSlot = this.routineInSlot(instr) ?? this.routineInSlot(named && regOf(named)?.def);
    const callee = inSlot ?? (named?.kind === "symbol" ? named.value.base : named && regOf(named));
    const isThroughMemory =
      instr.memory.length > 0 || instr.ops.some((op) => op.kind === "text" && !REGISTER_MASK.test(op.value));
    if (!callee || (isThroughMemory && !inSlot)) return unspecified(`${instr.name} has no meaning`);
    const own = instr.desc.implicit.flatMap((op) => (op.kind === "phys" ? op.value : []));
    const isPassed = ({ name, root }: Place): boolean => !own.includes(name) && root !== this.stackPointer?.root;
    const isExternal = typeof callee === "string" && callee[0] === "&";
    const routines = isExternal
      ? this.fn.target.tables.legalizer.routines.filter(({ name }) => `&${name}` === callee)
      : [];
    const routine = routines.find(({ opcode }) => hasGenericMeaning(opcode));
    if (routines.length > 0 && !routine) unspecified(`the routine ${routines[0].name} has no meaning`);
    // An instruction that the description lacks lists its own implicit operands first: the link, and the stack pointer.
    const first = instr.has(Property.Undeclared)
      ? instr.ops.findIndex((op) => op.kind === "phys" && !isMarkedDef(op))
      : 0;
    return {
      kind: "call",
      callee,
      arguments: this.placesIn(instr, false).filter(isPassed),
      results: this.placesIn(
        Object.assign(instr.snapshot(), { ops: instr.ops.slice(Math.max(0, first)) }),
        true,
      ).filter(isPassed),
      isTail: instr.has(Property.Terminator) || (instr.has(Property.Undeclared) && this.isReturn(instr)),
      routine,
    };
  }
}
