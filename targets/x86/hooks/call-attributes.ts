/** What the IR says of calls and returns, and llc's translator passes over. */
import {
  imm,
  type Instr,
  instructionsOf,
  ir,
  type IrCall,
  irCallsOf,
  type MachineFunction,
  MirError,
  NOT_HANDED_OVER,
  Op,
  PassError,
  type PassHook,
  RegFlag,
} from "tdsel/runtime";
import { callSequence, stackStores } from "./call-sequence.js";

const ADDRESS_BYTES = 4;
const STARTS_WITH_RESULT = /^ptr (?![^,]*\binreg\b)(?:[^,(]|\([^)]*\))*\bsret\(/;
/** A call that passes the address of a result, or whose result may be too large for the registers. */
const MAY_RETURN_IN_MEMORY = /\bcall (?:.*\bsret\(|[^@(]*(?:[>}\]]|i\d{3,}|fp128|%\S+) (?!@llvm\.)[@%(])/;

/** The translator names EAX outright only where it holds the address of the result. */
function popResultAddress(fn: MachineFunction): void {
  const [, parameters] = ir.splitAtArguments(fn.module.declarationOf(fn.name)?.text ?? "");
  if (parameters.includes(" sret(") && !STARTS_WITH_RESULT.test(parameters)) return;
  for (const { last } of fn.blocks) {
    const first = last?.desc.name === "RET" ? last.ops.at(1) : undefined;
    if (last && first?.kind === "phys" && first.value === "eax" && !(first.flags & RegFlag.Implicit))
      fn.setOperand(last, 0, imm(ADDRESS_BYTES));
  }
}

/** Either the IR passes the address, or the translator has made a slot for a result that no registers can hold. */
function passesResultAddress(call: Instr, stated: IrCall): boolean {
  if (STARTS_WITH_RESULT.test(stated.arguments)) return true;
  if (/(?:^| )void /.test(stated.head) || call.ops.some((op) => op.kind === "phys" && op.flags & RegFlag.Def))
    return false;
  const first = stackStores(callSequence(call).passing).find(({ memory }) => memory[0].offset === 0);
  return first?.reg(0).def?.opcode === Op.G_FRAME_INDEX && !/(?:\{\}|\[0 x .*\]) [@%]/.test(stated.head);
}

function honourAttributes(fn: MachineFunction, call: Instr, stated: IrCall): void {
  const own = fn.module.attributesIn(stated.rest.replace(/[,[].*/, ""));
  const [callee] = call.ops;
  const declared = callee.kind === "symbol" ? fn.module.functionAttributes(callee.value.base.slice(1)) : own;
  if (own.has("no_callee_saved_registers") || declared.has("no_callee_saved_registers"))
    throw new PassError(call, NOT_HANDED_OVER, "llc's translator takes it that every callee preserves registers");
  if (own.has("nocf_check") && fn.subtarget.has("tracks-branches") && /^CALL\d+r$/.test(call.desc.name))
    fn.rewrite(call, fn.target.desc(`${call.desc.name}_NT`), call.ops, 0);
}

export const mendCalls: PassHook = (fn) => {
  const calleePops = fn.subtarget.pointerType().bits === 32;
  if (calleePops) popResultAddress(fn);
  const hasCalls = instructionsOf(fn.blocks).some(({ desc }) => desc.name.startsWith("CALL"));
  if (!hasCalls) return;
  const calls = irCallsOf(fn);
  if (calleePops && calls.size === 0 && MAY_RETURN_IN_MEMORY.test(fn.module.bodyText(fn.name)))
    throw new MirError(NOT_HANDED_OVER, "its calls are not those of the IR, which says whether a callee pops a word");
  for (const [call, stated] of calls) {
    honourAttributes(fn, call, stated);
    const { destroy } = callSequence(call);
    if (calleePops && destroy && passesResultAddress(call, stated)) fn.setOperand(destroy, 1, imm(ADDRESS_BYTES));
  }
};
