/** One instruction apart from any function, so that it can be built again and again. */
import { constantOf, regOf, textOperand } from "../../../../runtime/mir/index.js";
import type { Instr, InstrDesc, LLT, MemOperand, Operand } from "../../../../runtime/mir/index.js";
import { printOperand } from "../../../../runtime/text/instr-printer.js";

/** A register, of which only the type is known unless it holds a constant. */
export interface SampleRegister {
  readonly kind: "value";
  readonly type: LLT;
  readonly constant?: bigint;
}

export interface Sample {
  readonly desc: InstrDesc;
  readonly results: readonly LLT[];
  readonly operands: readonly (SampleRegister | Operand)[];
  readonly memory: readonly MemOperand[];
}

/** Stands for a block of the function in which the sample is built. */
export const SOME_BLOCK: Operand = textOperand("%bb");

export function value(type: LLT, constant?: bigint): SampleRegister {
  return { kind: "value", type, constant };
}

/** An intrinsic's name, or the opcode. */
export function nameOf({ desc, operands: [first] }: Sample): string {
  return first?.kind === "intrinsic" ? first.value : desc.name;
}

export function sampleOf(instr: Instr, keepsConstants: boolean): Sample {
  const operands = instr.ops.slice(instr.numDefs, instr.isPhi ? 3 : instr.numExplicit).map((op) => {
    const reg = regOf(op);
    if (!reg) return op.kind === "block" ? SOME_BLOCK : op;
    return value(reg.type, keepsConstants ? constantOf(reg) : undefined);
  });
  const results = Array.from({ length: instr.numDefs }, (_, i) => instr.reg(i).type);
  return { desc: instr.desc, results, operands, memory: instr.memory };
}

/** Such as `s1 = G_ICMP intpred(eq), s32, s32`. It tells any two samples apart. */
export function describeSample({ desc, results, operands, memory }: Sample): string {
  const shown = operands.map((op) => {
    if (op.kind !== "value") return printOperand(op);
    return op.constant === undefined ? op.type.text : `${op.type.text} ${op.constant}`;
  });
  const head = results.length > 0 ? `${results.join(", ")} = ` : "";
  return `${head}${desc.name} ${shown.join(", ")}${memory.length > 0 ? ` :: ${memory.join(", ")}` : ""}`.trimEnd();
}
