/** Lowerings that need the calling convention's stack, which grows down. */
import { MemOperand, Op, phys, type Instr, type VReg } from "../../../mir/index.js";
import { Extension } from "../artifacts.js";
import { conventionOf } from "../frame.js";
import type { Rewriter } from "../rewriter.js";

function alignDown(b: Rewriter, address: VReg, alignment: number): VReg {
  const bits = b.binary(Op.G_AND, b.op(Op.G_PTRTOINT, address.type.shape, address), -alignment);
  return b.op(Op.G_INTTOPTR, address.type, bits);
}

export function lowerStackOperation(b: Rewriter, instr: Instr): boolean {
  const convention = conventionOf(b.fn.subtarget);
  if (!convention) return false;
  const stackPointer = phys(convention.stackPointer);
  const { type } = instr.reg(0);
  if (instr.opcode === Op.G_STACKSAVE) return b.finish(instr, b.copy(type, stackPointer));
  let top = instr.reg(0);
  if (instr.opcode === Op.G_DYN_STACKALLOC) {
    const old = b.op(Op.G_PTRTOINT, type.shape, b.copy(type, stackPointer));
    const moved = b.binary(Op.G_SUB, old, b.resize(instr.reg(1), type.shape, Extension.Zero));
    const alignment = instr.imm(2);
    top = b.op(Op.G_INTTOPTR, top, alignment > 1n ? b.binary(Op.G_AND, moved, -alignment) : moved);
  }
  b.instr(Op.COPY, [stackPointer], [top]);
  return b.finish(instr);
}

/** For a `va_list` that is a pointer to the next argument, each of which takes whole words. */
export function lowerVariableArgument(b: Rewriter, instr: Instr): true {
  const list = instr.reg(1);
  const type = instr.typeAt(0);
  const word = list.type.bits / 8;
  const align = Math.max(word, Number(instr.imm(2)));
  let next = b.load(list.type, list, new MemOperand({ words: "load", type: list.type, align: word }));
  if (align > word) next = alignDown(b, b.offset(next, align - 1), align);
  const after = b.offset(next, Math.ceil(type.size / 8 / word) * word);
  b.store(after, list, new MemOperand({ words: "store", type: list.type, align: word }));
  return b.finish(instr, b.load(type, next, new MemOperand({ words: "load", type, align })));
}
