/** Runs the hook of a custom action, and under `-verify-machineinstrs` holds it to its contract. */
import { Builder, PassError, regOf, type Instr, type MachineFunction, type Operand } from "../../mir/index.js";
import type { Decision } from "./decision.js";
import type { Rewriter } from "./rewriter.js";

/**
 * Replaces an instruction, or changes it in place, and returns true; or changes nothing and returns false, and the next
 * rule applies. A replacement defines the results or replaces all their uses, and is legalized in turn. The hook may
 * change no other instruction, for a result can have any number of users.
 */
export type CustomHook = (instr: Instr, builder: Builder) => boolean;

const EDITS: ReadonlySet<PropertyKey> = new Set(["erase", "rewrite", "setOperand", "addOperand", "move"]);

export function applyCustom({ fn }: Rewriter, instr: Instr, { rule }: Decision, verify: boolean): boolean {
  const name = rule?.hook ?? "";
  const fault = (message: string): PassError =>
    new PassError(instr, "bad-custom-hook", `the hook '${name}' ${message}`, [
      { message: "this rule calls the hook", source: rule?.source },
    ]);
  const hook = fn.target.hook<CustomHook>(name);
  const before = stateOf(instr);
  const { desc } = instr;
  const isDone = verify ? runWatched(hook, instr, fn, fault) : hook(instr, new Builder(fn).before(instr));
  if (!isDone || !instr.block) return isDone;
  if (!isSame(before, stateOf(instr))) {
    fn.onChange?.(instr);
    return true;
  }
  const kept = instr.ops.slice(0, instr.numDefs).map(regOf);
  if (kept.some((result) => result?.def === instr && result.useCount > 0)) {
    throw fault(`returned true, but neither replaced nor changed the ${desc.name}`);
  }
  fn.erase(instr);
  return true;
}

function stateOf({ desc, flags, memory, ops }: Instr): unknown[] {
  return [desc, flags, memory, ...ops];
}

function isSame(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i]);
}

/** Edits through the function are seen wherever they are; edits to fields, in the instructions next to this one. */
function runWatched(
  hook: CustomHook,
  instr: Instr,
  fn: MachineFunction,
  fault: (message: string) => PassError,
): boolean {
  const changed = (other: Instr): PassError =>
    fault(
      `changed the ${other.desc.name} of line ${other.line}; it may change only its own instruction and what it builds`,
    );
  const own = new Set([instr]);
  const watched = new Proxy(fn, {
    get(_, key): unknown {
      const member: unknown = Reflect.get(fn, key);
      if (typeof member !== "function" || key === "onChange") return member;
      return (...args: unknown[]): unknown => {
        const subject = args[0] as Instr;
        if (key === "insert") own.add(subject);
        else if (EDITS.has(key) && !own.has(subject)) throw changed(subject);
        return Reflect.apply(member, fn, args);
      };
    },
  });
  const results = new Set<Operand | null>(instr.ops.slice(0, instr.numDefs));
  const neighbours = instr.ops
    .map(regOf)
    .flatMap((reg) => (!reg ? [] : results.has(reg) ? reg.users() : reg.def ? [reg.def] : []))
    .filter((other) => other !== instr && !other.isPhi)
    .map((other) => {
      const steady = other.ops.map((op) => !results.has(regOf(op)));
      const look = (): unknown[] => [
        ...[other.desc, other.flags, other.memory],
        ...other.ops.filter((_, i) => steady[i] !== false).flatMap((op) => [op, regOf(op)?.type]),
      ];
      return { other, look, before: look() };
    });
  const isDone = hook(instr, new Builder(watched).before(instr));
  for (const { other, look, before } of neighbours) if (!isSame(before, look())) throw changed(other);
  return isDone;
}
