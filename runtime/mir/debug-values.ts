/** Describes a variable whose value lies in several places, by one `DBG_VALUE` for each fragment. */
import { Builder } from "./builder.js";
import type { MachineFunction } from "./function.js";
import type { Instr } from "./instr.js";
import { Op } from "./opcodes.js";
import { textOperand, type Operand } from "./operands.js";

/** The next `bits` of a value are the low bits of `source`: a register, a constant or `$noreg`. */
export interface ValuePiece {
  readonly source: Operand;
  readonly bits: number;
}

/** An expression that computes nothing. One that does cannot be applied to each piece. */
const PLAIN_EXPRESSION = /^!DIExpression\((DW_OP_stack_value)?(?:,? *DW_OP_LLVM_fragment, *(\d+), *(\d+))?\)$/;

function noWidths(): Map<Instr, number> {
  return new Map();
}

/** How many low bits of its operand a debug instruction speaks of, as far as is known. */
export function describedBits(fn: MachineFunction, debug: Instr): number {
  return fn.state(noWidths).get(debug) ?? Infinity;
}

/** Notes that a `DBG_VALUE` speaks of no more than these bits, even when it comes to name a wider register. */
export function narrowDescription(fn: MachineFunction, debug: Instr, bits: number): void {
  const limit = Math.min(bits, Number(plainExpressionOf(debug)?.[3] ?? bits), describedBits(fn, debug));
  fn.state(noWidths).set(debug, debug.opcode === Op.DBG_VALUE ? limit : bits);
}

/** Null also for a `DBG_VALUE` whose operand is the variable's address. */
function plainExpressionOf({ opcode, ops }: Instr): RegExpExecArray | null {
  const isDirect = opcode === Op.DBG_VALUE && ops.length === 4 && ops[1].kind === "phys";
  return isDirect && ops[3].kind === "text" ? PLAIN_EXPRESSION.exec(ops[3].value) : null;
}

/** Changes nothing if the description cannot be split, or a piece would not start at a byte. */
export function describeInPieces(fn: MachineFunction, debug: Instr, pieces: readonly ValuePiece[]): void {
  const expression = plainExpressionOf(debug);
  if (!expression || pieces[0].bits % 8 !== 0) return;
  const [, stackValue, start = 0] = expression;
  const [, directness, variable] = debug.ops;
  const total = describedBits(fn, debug);
  const builder = new Builder(fn).after(debug);
  let offset = 0;
  for (const { source, bits } of pieces) {
    const fragment = `DW_OP_LLVM_fragment, ${Number(start) + offset}, ${Math.min(bits, total - offset)}`;
    const ops = [
      source,
      directness,
      variable,
      textOperand(`!DIExpression(${stackValue ? `${stackValue}, ` : ""}${fragment})`),
    ];
    if (offset === 0) fn.rewrite(debug, debug.desc, ops, 0);
    else builder.insert(debug.desc, ops, 0);
    offset += bits;
    if (offset >= total) return;
  }
}
