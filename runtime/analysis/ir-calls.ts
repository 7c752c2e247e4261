/** What the embedded IR says of each call, which MIR does not: its marks, its attributes and what follows it. */
import { Property } from "../mir/target/instr-desc.js";
import type { MachineFunction } from "../mir/function.js";
import type { Instr } from "../mir/instr.js";
import { splitAtArguments } from "../mir/ir/attributes.js";

/** One call in the embedded IR, cut into its parts. */
export interface IrCall {
  /** Such as `%r`; empty if the result has no name. */
  readonly result: string;
  /** `tail`, `musttail`, `notail` or empty. */
  readonly mark: string;
  /** From the convention and the result's attributes to the callee. */
  readonly head: string;
  readonly arguments: string;
  /** The call's own attributes and metadata. */
  readonly rest: string;
  /** The next instruction that makes any code. */
  readonly next: string;
}

const CALL = /^\s*(?:(%(?:"[^"]*"|\S+)) = )?(?:(\w*tail) )?(?:call|invoke) (.*)/;
const MAKES_NO_CALL = /(?:@llvm\.[\w.]+|\basm .*)$/;
const MAKES_NO_CODE =
  /^\s*(?:$|;|#dbg_|(?:tail )?call void @llvm\.(?:lifetime\.end|assume|dbg\.|experimental\.noalias))/;

function callsIn(lines: readonly string[]): IrCall[] {
  return lines.flatMap((line, index) => {
    const call = line.includes("call ") || line.includes("invoke ") ? CALL.exec(line) : null;
    if (!call) return [];
    const [, result = "", mark = "", text] = call;
    const [head, args, rest] = splitAtArguments(text);
    if (MAKES_NO_CALL.test(head)) return [];
    let next = index + 1;
    while (next < lines.length && MAKES_NO_CODE.test(lines[next])) next++;
    return [{ result, mark, head, arguments: args, rest, next: lines[next]?.trim() ?? "" }];
  });
}

function pairCalls(fn: MachineFunction): ReadonlyMap<Instr, IrCall> {
  const stated = callsIn(fn.module.body(fn.name));
  const pairs = new Map<Instr, IrCall>();
  for (const block of fn.blocks) {
    for (let instr = block.first; instr; instr = instr.next) {
      const callee = instr.has(Property.Call) && instr.ops[0]?.kind === "symbol" ? instr.ops[0].value : undefined;
      // A routine is named by no call of the IR.
      if (!instr.has(Property.Call) || callee?.kind === "external") continue;
      const call = stated.at(pairs.size);
      if (!call || (callee && !call.head.endsWith(` ${callee.base}`))) return new Map();
      pairs.set(instr, call);
    }
  }
  return pairs.size === stated.length ? pairs : new Map();
}

/** llc's translator keeps the calls in the IR's order. Empty if they do not pair off so. Ask before any is moved. */
export function irCallsOf(fn: MachineFunction): ReadonlyMap<Instr, IrCall> {
  return fn.state(pairCalls);
}
