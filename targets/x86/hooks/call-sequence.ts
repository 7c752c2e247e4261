/** The instructions with which llc's translator surrounds a call. */
import { type Instr, Op } from "tdsel/runtime";

export interface CallSequence {
  readonly setup: Instr | null;
  /** What lies between the setup and the call. */
  readonly passing: readonly Instr[];
  readonly destroy: Instr | null;
}

export function callSequence(call: Instr): CallSequence {
  const passing: Instr[] = [];
  let [setup, destroy] = [call.prev, call.next];
  for (; setup && !setup.desc.name.startsWith("ADJCALLSTACKDOWN"); setup = setup.prev) passing.push(setup);
  while (destroy && !destroy.desc.name.startsWith("ADJCALLSTACKUP")) destroy = destroy.next;
  return { setup, passing: passing.reverse(), destroy };
}

export function stackStores(passing: readonly Instr[]): Instr[] {
  return passing.filter(({ opcode, memory }) => opcode === Op.G_STORE && memory[0].place === "into stack");
}
