/** What the generic opcodes mean. */
import { NO_TYPE, type Instr, type Operand } from "../../../../runtime/mir/index.js";
import { ite, or, sext } from "../terms/build.js";
import { apply } from "../terms/rewrite.js";
import { FALSE } from "../terms/term.js";
import { EFFECT_OPCODES } from "./effects.js";
import { FLOAT_OPCODES } from "./floats.js";
import { INTEGER_OPCODES } from "./integers.js";
import { LANE_OPCODES } from "./lanes.js";
import { malformed, unspecified } from "./obstacles.js";
import { lanewise, type GenericOperation, type Semantics } from "./operation.js";
import { bitsIn, valueFrom, type Contents } from "./contents.js";
import type { World } from "./world.js";

/** An intrinsic is a function of its arguments, and no more is known of it. */
function intrinsic(hasEffects: boolean): Semantics {
  return ({ name = "", types, args, world }) => {
    const terms = args.map(bitsIn);
    world.opaque.add(`${name}(${terms.map(({ width }) => `i${width}`).join(", ")})`);
    if (hasEffects) world.effects.push({ name, args: terms.map((term) => sext(term, Math.max(term.width, 64))) });
    return types.map((type, i) => valueFrom(apply({ name: `${name}.${i}` }, type.size, terms), type));
  };
}

const OPCODES = new Map<string, Semantics>([
  ...Object.entries(INTEGER_OPCODES).map(([opcode, compute]) => [opcode, lanewise(compute)] as const),
  ...Object.entries({ ...LANE_OPCODES, ...FLOAT_OPCODES, ...EFFECT_OPCODES }),
  ...["FRAME_INDEX", "GLOBAL_VALUE", "BLOCK_ADDR", "JUMP_TABLE", "CONSTANT_POOL"].map(
    (opcode) => [opcode, lanewise(INTEGER_OPCODES.PTRTOINT)] as const,
  ),
  ["INTRINSIC", intrinsic(false)],
  ["INTRINSIC_CONVERGENT", intrinsic(false)],
  ["INTRINSIC_W_SIDE_EFFECTS", intrinsic(true)],
  ["INTRINSIC_CONVERGENT_W_SIDE_EFFECTS", intrinsic(true)],
]);

export function hasGenericMeaning(name: string): boolean {
  return name.startsWith("G_") && OPCODES.has(name.slice(2));
}

/** `valueOf` is asked for each operand that is no predicate, intrinsic or mask. */
export function operationOf(instr: Instr, world: World, valueOf: (operand: Operand) => Contents): GenericOperation {
  const { ops, numDefs, flags, memory } = instr;
  const types = ops.slice(0, numDefs).map((_, i) => instr.reg(i).type);
  if (types.includes(NO_TYPE)) malformed(`a result of ${instr.desc.name} has no type`);
  const args: Contents[] = [];
  let [name, mask]: [string?, (readonly number[])?] = [];
  for (const operand of ops.slice(numDefs, instr.numExplicit)) {
    if (operand.kind === "intpred" || operand.kind === "floatpred" || operand.kind === "intrinsic")
      name = operand.value;
    else if (operand.kind === "mask") mask = operand.value;
    else args.push(valueOf(operand));
  }
  return { opcode: instr.desc.name.slice(2), types, args, name, mask, flags, memory: memory[0], world };
}

export function perform(operation: GenericOperation): Contents[] {
  const semantics = OPCODES.get(operation.opcode) ?? unspecified(`G_${operation.opcode} has no meaning`);
  operation.world.hasFloats ||= operation.opcode in FLOAT_OPCODES || operation.opcode.startsWith("ATOMICRMW_F");
  return semantics(operation);
}

/** As a machine does it: there is no poison, only bits that may be anything. */
export function performOnMachine(operation: GenericOperation, trapsCount: boolean): Contents[] {
  const { world } = operation;
  const before = world.isUndefined;
  if (!trapsCount) world.isUndefined = FALSE;
  const results = perform(operation);
  const isBroken = trapsCount ? FALSE : world.isUndefined;
  if (!trapsCount) world.isUndefined = results.length === 0 ? or(before, isBroken) : before;
  return results.map((value) => {
    const lanes = value.lanes.map((lane, i) => {
      const isAnything = or(value.poison[i], isBroken);
      return isAnything === FALSE ? lane : ite(isAnything, world.arbitrary(lane.width), lane);
    });
    return { ...value, lanes, poison: lanes.map(() => FALSE) };
  });
}
