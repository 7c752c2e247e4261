/**
 * The opcodes that every target shares, numbered so that code can switch on them. The build writes them from their
 * declarations in `targets/include/tdsel/base`. A target's own opcodes are numbered from `FirstTargetOpcode`.
 */
import { Op, TRAITS } from "./generated/opcodes.js";

/** An enum of the opcodes that every target shares, such as `Op.G_ADD` and `Op.COPY`. `instr.opcode` is one. */
export { Op };

/** The fields of the class `GenericTraits`, which explains them. */
export interface OpcodeTraits {
  readonly widens: readonly string[];
  readonly narrows: readonly string[];
  readonly isSigned: boolean;
  readonly baseOpcode: Op | null;
  readonly truthIndex: number;
  readonly isBitwise: boolean;
  readonly crossesLanes: boolean;
  readonly divides: boolean;
}

const FLAGS = { isSigned: false, isBitwise: false, crossesLanes: false, divides: false };
const NO_TRAITS: OpcodeTraits = { widens: [], narrows: [], baseOpcode: null, truthIndex: -1, ...FLAGS };
const DECLARED = new Map(TRAITS.map(([opcode, traits]) => [Op[opcode], traits]));

export function traitsOf(name: string): OpcodeTraits {
  return { ...NO_TRAITS, ...DECLARED.get(name) };
}

/** The four opcodes that carry an intrinsic are declared together. */
export function isIntrinsicOpcode(opcode: Op): boolean {
  return opcode >= Op.G_INTRINSIC && opcode <= Op.G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS;
}

/** A test for some shared opcodes. It reads a table, where a set would hash the opcode for every instruction. */
export function opcodeTest(opcodes: readonly Op[]): (opcode: Op) => boolean {
  const table = new Uint8Array(Op.FirstTargetOpcode);
  for (const opcode of opcodes) table[opcode] = 1;
  return (opcode) => opcode < Op.FirstTargetOpcode && table[opcode] === 1;
}
