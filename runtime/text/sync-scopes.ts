/**
 * MIR gives a fence's scope as a number that only the llc that printed it knew. Whoever reads the file numbers the
 * scopes as the embedded IR first names them, so each fence is given that number for the scope that it has in the IR.
 */
import { imm, instructionsOf, Op, type MachineFunction, type MachineModule } from "../mir/index.js";

const SYSTEM = "";
const FIXED_SCOPES = ["singlethread", SYSTEM];
const ATOMIC_SCOPE = /^[^;\n]*? syncscope\("([^"]*)"\)/gm;
const FENCE = /^\s*fence (?:syncscope\("([^"]*)"\))?/;

/** The names of the module's scopes, by number. */
export function syncScopesOf(module: MachineModule): readonly string[] {
  const names = new Set(FIXED_SCOPES);
  for (const piece of module.irPieces()) for (const [, name] of piece.matchAll(ATOMIC_SCOPE)) names.add(name);
  return [...names];
}

export function renumberFenceScopes(fn: MachineFunction): void {
  const inIr = fn.module.body(fn.name).flatMap((line) => FENCE.exec(line)?.slice(1) ?? []);
  if (inIr.length === 0) return;
  const scopes = fn.module.state(syncScopesOf);
  const fences = instructionsOf(fn.blocks).filter(({ opcode }) => opcode === Op.G_FENCE);
  for (const [index, fence] of fences.entries()) {
    const scope = fence.ops.at(1);
    if (scope?.kind !== "imm" || scope.value < FIXED_SCOPES.length) continue;
    // If the fences cannot be paired, only the widest scope is surely right.
    const name = fences.length === inIr.length ? inIr[index] : undefined;
    fn.setOperand(fence, 1, imm(scopes.indexOf(name ?? SYSTEM)));
  }
}
