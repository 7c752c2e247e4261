/** Hooks for a target that loads constants from its function's pool. */
import type { RewriteHook, TestHook } from "../engine/index.js";
import { printFloatLiteral } from "../mir/float-text.js";
import { constantOf, MemOperand, Op, regOf, symbol, type Instr, type Operand } from "../mir/index.js";

/** Any value serves for a lane that is undefined. */
function valueOf(lane: Operand): bigint | undefined {
  return regOf(lane)?.def?.opcode === Op.G_IMPLICIT_DEF ? 0n : constantOf(lane);
}

/** Whether a lane leaves its vector a literal. */
export function isConstantOrUndefined(lane: Operand): boolean {
  return valueOf(lane) !== undefined;
}

/** Whether a value is a `G_BUILD_VECTOR` whose lanes are all constant or undefined. */
export const holdsLiterals: TestHook = (_, vector) => {
  const def = regOf(vector)?.def;
  return def?.opcode === Op.G_BUILD_VECTOR && def.ops.slice(1).every(isConstantOrUndefined);
};

/** The constant as LLVM IR writes it. */
function spell(literal: Instr): string {
  const { bits, lanes, isVector } = literal.typeAt(0);
  if (bits === 80) return printFloatLiteral(literal.imm(1), bits);
  const values = literal.ops.slice(1).map((lane) => `i${bits} ${valueOf(lane)}`);
  return isVector ? `<${lanes} x i${bits}> <${values.join(", ")}>` : values[0];
}

/** llc merges entries that have the same bytes, and then misreads the numbers of later ones; so none may be equal. */
function keyOf(literal: Instr): string {
  const { bits, size } = literal.typeAt(0);
  const lanes = literal.ops.slice(1).map((lane) => BigInt.asUintN(bits, valueOf(lane) ?? 0n));
  return `${size} ${lanes.reduceRight((whole, lane) => (whole << BigInt(bits)) | lane)}`;
}

function emptyPool(): Map<string, number> {
  return new Map();
}

/**
 * Makes the hook that replaces a constant, or a vector for which `holdsLiterals` holds, by a load. The address is made in
 * the bank of this name.
 */
export function poolLoader(addressBank: string): RewriteHook {
  return (literal, builder) => {
    const { fn } = builder;
    const type = literal.typeAt(0);
    const align = 2 ** Math.ceil(Math.log2(type.size / 8));
    const [pool, key] = [fn.state(emptyPool), keyOf(literal)];
    const id = pool.get(key) ?? fn.header.addRow("constants", { value: spell(literal), alignment: String(align) });
    pool.set(key, id);
    builder.bank = fn.target.registers.bank(addressBank);
    const address = builder.op(Op.G_CONSTANT_POOL, fn.subtarget.pointerType(), symbol("constantPool", `%const.${id}`));
    builder.load(literal.reg(0), address, new MemOperand({ words: "load", type, align, place: "from constant-pool" }));
    return true;
  };
}
