/** `llvm.spv.gep`, whose source type is what its base is said to point to. */
import { ir, constantOf, flagBits, Op, PassError, s32, scalar, type Instr, type LLT, type VReg } from "tdsel/runtime";
import { existsInMemory, type Type } from "../types/type.js";
import type { Recovery } from "./recovery.js";

const IN_BOUNDS = flagBits("inbounds");
const FIRST_INDEX = 4;

interface Step {
  readonly index: VReg;
  /** The composite that the index goes into; none for the first, which steps over whole pointees. */
  readonly outer?: Type;
  readonly inner: Type;
}

export function translateElementAddress(recovery: Recovery, instr: Instr): void {
  const base = instr.reg(FIRST_INDEX - 1);
  if (instr.reg(0).type.isVector)
    throw new PassError(instr, "unsupported-type", "SPIR-V has no vectors of pointers; scalarize this getelementptr");
  const type = recovery.typeOf(base, instr);
  if (type.kind !== "pointer") throw new PassError(instr, "type-clash", `the base is ${type.text}, not a pointer`);
  const steps = stepsOf(instr, type.pointee);
  const flags = instr.imm(2) === 0n ? 0 : IN_BOUNDS;
  if (steps.length === 0) return recovery.replace(instr, Op.COPY, [base]);
  if (existsInMemory(type.pointee) && steps.every(({ outer }) => !outer || ir.memberOf(outer, 0))) {
    recovery.builder.before(instr);
    const indices = steps.map((step) => indexOperand(recovery, step));
    recovery.replace(instr, "G_SPV_ACCESS_CHAIN", [recovery.pin(base, type, instr), ...indices]);
    recovery.settle(instr, ir.pointerType(steps[steps.length - 1].inner, type.space));
  } else {
    recovery.builder.before(instr);
    recovery.replace(instr, Op.G_PTR_ADD, [base, byteOffset(recovery, steps, scalar(base.type.bits))]);
  }
  instr.flags = flags;
}

function stepsOf(instr: Instr, pointee: Type): Step[] {
  const steps: Step[] = [];
  for (let position = FIRST_INDEX; position < instr.ops.length; position++) {
    const index = instr.reg(position);
    const outer = steps.at(-1)?.inner;
    // The last index may go into a vector of one lane, which is a scalar by now.
    const isLane = outer && "bits" in outer && position === instr.ops.length - 1;
    const inner = !outer || isLane ? (outer ?? pointee) : ir.memberOf(outer, Number(constantOf(index) ?? -1));
    if (!inner) throw new PassError(instr, "type-clash", `operand ${position} names no part of ${outer?.text}`);
    steps.push({ index, outer, inner });
  }
  return steps;
}

function indexOperand(recovery: Recovery, { index, outer }: Step): VReg {
  if (outer?.kind === "struct") return index.type === s32 ? index : resized(recovery, index, s32);
  const exists = existsInMemory(ir.intType(index.type.bits));
  return exists ? index : resized(recovery, index, scalar(recovery.source.layout.pointerBits()));
}

function byteOffset(recovery: Recovery, steps: readonly Step[], type: LLT): VReg {
  const { builder, source } = recovery;
  const terms = steps.map(({ index, outer, inner }) =>
    outer?.kind === "struct"
      ? builder.constant(type, source.layout.offsetOf(outer, Number(constantOf(index))))
      : builder.op(Op.G_MUL, type, resized(recovery, index, type), builder.constant(type, source.layout.sizeOf(inner))),
  );
  return terms.reduce((sum, term) => builder.op(Op.G_ADD, type, sum, term));
}

function resized({ builder }: Recovery, index: VReg, type: LLT): VReg {
  const value = constantOf(index);
  if (value !== undefined) return builder.constant(type, value);
  return index.type === type ? index : builder.op(index.type.bits < type.bits ? Op.G_SEXT : Op.G_TRUNC, type, index);
}
