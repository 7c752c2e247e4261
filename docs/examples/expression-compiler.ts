/** A compiler for arithmetic over two arguments. It builds generic MIR in memory and has tdsel select it for RV64. */
import { Builder, MachineFunction, MachineModule, Op, PassRunner, phys, printInstr, RegFlag, s64 } from "tdsel/runtime";
import type { VReg } from "tdsel/runtime";
import { target } from "tdsel/targets/riscv";

export type Expression = "x" | "y" | number | [operator: keyof typeof OPCODES, left: Expression, right: Expression];

const OPCODES = { "+": Op.G_ADD, "-": Op.G_SUB, "*": Op.G_MUL, max: Op.G_SMAX };

const subtarget = target.subtarget({ triple: "riscv64", features: "+m,+zba,+zbb" });
const passes = new PassRunner(target, { verify: true });

export function compile(name: string, expression: Expression): MachineFunction {
  const fn = new MachineFunction(name, subtarget, new MachineModule());
  const entry = fn.addBlock();
  const builder = new Builder(fn).atEnd(entry);

  // The calling convention is the embedding compiler's to lower.
  entry.liveIns.push("$x10", "$x11");
  const args = { x: builder.copy(s64, phys("x10")), y: builder.copy(s64, phys("x11")) };
  const build = (node: Expression): VReg => {
    if (typeof node === "string") return args[node];
    if (typeof node === "number") return builder.constant(s64, node);
    return builder.op(OPCODES[node[0]], s64, build(node[1]), build(node[2]));
  };
  builder.instr(Op.COPY, [phys("x10")], [build(expression)]);
  builder.instr("PseudoRET", [], [phys("x10", RegFlag.Implicit)]);

  passes.run(fn);
  return fn;
}

/** A real compiler would go on to allocate registers, reading each instruction's `desc.name` and `ops`. */
export function listing(fn: MachineFunction): string[] {
  return fn.blocks.flatMap((block) => block.instructions().map((instr) => printInstr(instr, false)));
}
