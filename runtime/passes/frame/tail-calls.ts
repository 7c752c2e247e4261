/** Turns the calls that the IR marks `tail` or `musttail` into jumps, where llc's translator has left them calls. */
import { compileCondition, MatchState } from "../../engine/index.js";
import { conventionOf } from "../legalize/frame.js";
import type { TailCallRow } from "../legalize/tables.js";
import {
  Builder,
  imm,
  isImplicit,
  isMarkedDef,
  MirError,
  NOT_HANDED_OVER,
  Op,
  PassError,
  Property,
  regOf,
} from "../../mir/index.js";
import type { Block, Instr, MachineFunction, Operand } from "../../mir/index.js";
import { conventionIn, splitAtArguments } from "../../mir/ir/attributes.js";
import { type IrCall, irCallsOf } from "../../analysis/ir-calls.js";
import { incomingBytes, passInIncomingSlots, stackArgumentsOf } from "./stack-arguments.js";

/** A call with all that passes its arguments, and what follows it in its block. */
interface Site {
  readonly setup: Instr;
  readonly passing: readonly Instr[];
  readonly call: Instr;
  readonly after: readonly Instr[];
}

export function makeTailCalls(fn: MachineFunction): void {
  // Finding the function's IR takes longer than this walk.
  if (!fn.blocks.some(mayCall)) return;
  const { module, name } = fn;
  const mayJump =
    fn.target.tables.legalizer.tailCalls.length > 0 && module.functionAttribute(name, "disable-tail-calls") !== "true";
  const mustJump = module.mayMention(name, "musttail") && /^[^;"\n]*\bmusttail call /m.test(module.bodyText(name));
  if (!mustJump && !(mayJump && fn.blocks.some(returnsAfterCall) && module.mayMention(name, "tail call "))) return;
  const calls = irCallsOf(fn);
  if (mustJump && calls.size === 0 && fn.header.section("frameInfo").hasTailCall !== "true")
    throw new MirError(NOT_HANDED_OVER, "a musttail call of the IR is not among the calls that the description knows");
  for (const [call, stated] of calls) {
    const isWanted =
      stated.mark === "musttail" || (stated.mark === "tail" && mayJump && stated.next.startsWith("ret "));
    if (!isWanted || call.has(Property.Terminator)) continue;
    const obstacle = tryToJump(fn, call, stated);
    if (obstacle && stated.mark === "musttail")
      throw new PassError(call, NOT_HANDED_OVER, `a musttail call cannot become a jump, as ${obstacle}`);
  }
}

/** An instruction of the target may be a call that the description does not know as one. */
function mayCall(block: Block): boolean {
  for (let instr = block.first; instr; instr = instr.next) {
    const isPlain = instr.has(Property.Generic | Property.Terminator) || instr.opcode === Op.COPY;
    if (!isPlain || instr.has(Property.Call)) return true;
  }
  return false;
}

/** Only such a block has a call that could become a jump. */
function returnsAfterCall({ last }: Block): boolean {
  if (!last?.has(Property.Terminator) || last.has(Property.Generic)) return false;
  let instr = last.prev;
  while (instr && !instr.has(Property.Call) && instr.memory.length === 0) instr = instr.prev;
  return instr?.has(Property.Call) ?? false;
}

/** Gives the reason if the call has to stay. */
function tryToJump(fn: MachineFunction, call: Instr, stated: IrCall): string | undefined {
  const [head, parameters] = splitAtArguments(fn.module.declarationOf(fn.name)?.text ?? "");
  if (!returnsResult(head, stated)) return "its result is not what the function returns";
  const state = new MatchState().start(fn, call);
  const row = fn.target.tables.legalizer.tailCalls.find(({ call: name, when }) => {
    const holds = name === call.desc.name && compileCondition(when, fn.subtarget);
    return typeof holds === "function" ? holds(state) : holds;
  });
  const site = siteOf(fn, call);
  if (!row || !site) return "no TailCall of the description fits it";
  const conventions = [head, stated.head].map(conventionIn);
  if (conventions.some((name) => name && !row.conventions.includes(name))) return "of its calling convention";
  if (resultAddressIn(parameters) !== resultAddressIn(stated.arguments)) return "its result goes elsewhere in memory";
  if (stated.arguments.endsWith("...")) return "it passes on variable arguments";
  if (/\b(?:byval|inalloca|preallocated)\(|\bswifterror\b/.test(stated.arguments) || usesFrame(site))
    return "an argument or the result lies in this function's frame";
  if (!leavesResultsInPlace(site, resultAddressIn(parameters) !== undefined)) return "its result is in other registers";

  const stores = stackArgumentsOf(site.passing);
  const room = parameters.endsWith("...") ? 0 : incomingBytes(fn);
  if (!stores || Number(site.setup.imm(0)) > room) return "it has more arguments on the stack than this function";
  passInIncomingSlots(fn, stores);
  jump(fn, site, row);
  return undefined;
}

function returnsResult(callerHead: string, { result, head, next }: IrCall): boolean {
  const returned = /^ret (?:void|.*? (%"[^"]*"|[^\s,!]+))(?:, !.*)?$/.exec(next);
  if (!returned) return false;
  // Other results may have to be popped from a stack of registers.
  if (!returned[1] || /^(?:undef|poison)$/.test(returned[1])) return /\b(?:void|ptr|i\d+) (?:\(.*\) )?[@%]/.test(head);
  const extension = /\b(?:signext|zeroext)\b/.exec(callerHead.slice(0, callerHead.indexOf("@")))?.[0];
  return returned[1] === result && (!extension || head.includes(`${extension} `));
}

function resultAddressIn(parameters: string): string | undefined {
  return / sret\((?:[^()]|\([^()]*\))*\)[^,%@]*([^,]*)/.exec(parameters)?.[1];
}

function siteOf(fn: MachineFunction, call: Instr): Site | undefined {
  const frameSetup = conventionOf(fn.subtarget)?.frameSetup;
  const [passing, after]: Instr[][] = [[], []];
  let setup = call.prev;
  for (; setup && setup.desc.name !== frameSetup; setup = setup.prev) passing.push(setup);
  for (let instr = call.next; instr; instr = instr.next) after.push(instr);
  return setup ? { setup, passing: passing.reverse(), call, after } : undefined;
}

/** As for a wide value that the call lowering passes by its address. */
function usesFrame({ passing }: Site): boolean {
  const isFrameObject = (operand: Operand): boolean => {
    const def = regOf(operand)?.def;
    return def?.opcode === Op.G_FRAME_INDEX && def.operand(1, "symbol").value.base.startsWith("%stack.");
  };
  return passing.some(({ ops }) => ops.some(isFrameObject));
}

function leavesResultsInPlace({ call, after }: Site, hasResultAddress: boolean): boolean {
  const exit = after.at(-1);
  if (!exit?.has(Property.Terminator) || exit.has(Property.Generic)) return false;
  if (after.some((instr) => instr.memory.length > 0)) return false;
  const given = call.ops.flatMap((op) => (op.kind === "phys" && isMarkedDef(op) ? op.value : []));
  return hasResultAddress || exit.ops.every((op) => op.kind !== "phys" || given.includes(op.value));
}

function jump(fn: MachineFunction, { setup, call, after }: Site, row: TailCallRow): void {
  const [callee, ...others] = call.ops;
  const declared = fn.target.desc(row.jump).row;
  const zeros = declared.operands.slice(1).map(() => imm(0));
  const made = new Builder(fn)
    .before(call)
    .instr(row.jump, [], [callee, ...zeros, ...others.filter((op) => !isImplicit(op))]);
  for (const op of others) {
    const isArgument = op.kind === "phys" && isImplicit(op) && !isMarkedDef(op);
    if (isArgument && !declared.implicitUses?.includes(op.value)) fn.addOperand(made, op);
  }
  for (const instr of [...after.toReversed(), call, setup]) fn.erase(instr);
  fn.header.setField("frameInfo", "hasTailCall", "true");
}
