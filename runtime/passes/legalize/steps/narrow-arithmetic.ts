/** Arithmetic on several words. */
import { constantOf, Op, PassError, s1, scalar, type Instr, type LLT, type VReg } from "../../../mir/index.js";
import { Extension } from "../artifacts.js";
import { times, type Rewriter } from "../rewriter.js";

/** The code for a product grows with the square of its words, and this much takes up to half of Node's heap. */
const MAX_WORD_PRODUCTS = 1 << 18;

function finishParts(b: Rewriter, instr: Instr, parts: readonly VReg[]): true {
  b.joinInto(instr.reg(0), parts);
  return b.finish(instr);
}

export function narrowSum(b: Rewriter, instr: Instr, type: LLT): true {
  const { numDefs, desc } = instr;
  const isAdd = desc.traits.baseOpcode === Op.G_ADD;
  const [left, right] = [numDefs, numDefs + 1].map((i) => b.parts(instr.reg(i), type));
  const carryType = numDefs === 2 ? instr.typeAt(1) : s1;
  let carry = instr.numExplicit > 4 ? instr.reg(4) : null;
  const parts = left.map((part, i) => {
    const isLast = i === left.length - 1;
    const opcode = `G_${isLast && desc.traits.isSigned ? "S" : "U"}${isAdd ? "ADD" : "SUB"}${carry ? "E" : "O"}`;
    const uses = carry ? [part, right[i], carry] : [part, right[i]];
    carry = isLast && numDefs === 2 ? instr.reg(1) : b.newReg(carryType);
    return b.instr(opcode, [b.newReg(type), carry], uses).reg(0);
  });
  return finishParts(b, instr, parts);
}

/** Long multiplication, a column at a time. Words that are zero take no part. */
export function narrowProduct(b: Rewriter, instr: Instr, type: LLT): true {
  const [left, right] = [1, 2].map((i) => b.parts(instr.reg(i), type));
  const count = instr.opcode === Op.G_UMULH ? 2 * left.length : left.length;
  const [leftPlaces, rightPlaces] = [left, right].map((words) =>
    [...words.keys()].filter((i) => constantOf(words[i]) !== 0n),
  );
  const partnersOf = (i: number): number[] => rightPlaces.filter((j) => i + j < count);
  const products = leftPlaces.reduce((sum, i) => sum + partnersOf(i).length, 0);
  if (products > MAX_WORD_PRODUCTS) {
    const message = `this would take ${products} multiplications of ${type.text}; the limit is ${MAX_WORD_PRODUCTS}`;
    throw new PassError(instr, "cannot-legalize", message);
  }
  const columns = times(count, (): VReg[] => []);
  for (const i of leftPlaces) {
    for (const j of partnersOf(i)) {
      columns[i + j].push(b.binary(Op.G_MUL, left[i], right[j]));
      columns[i + j + 1]?.push(b.binary(Op.G_UMULH, left[i], right[j]));
    }
  }
  const words = columns.map(([first = b.constant(type, 0), ...rest], column) => {
    if (column === count - 1) return rest.reduce((sum, term) => b.binary(Op.G_ADD, sum, term), first);
    let carries: VReg | null = null;
    for (const term of rest) {
      const add = b.instr(Op.G_UADDO, [b.newReg(type), b.newReg(s1)], [first, term]);
      const carry = b.op(Op.G_ZEXT, type, add.reg(1));
      carries = carries ? b.binary(Op.G_ADD, carries, carry) : carry;
      first = add.reg(0);
    }
    if (carries) columns[column + 1].push(carries);
    return first;
  });
  return finishParts(b, instr, words.slice(count - left.length));
}

export function narrowShift(b: Rewriter, instr: Instr, type: LLT): true {
  const { opcode } = instr;
  const isLeft = opcode === Op.G_SHL;
  // In this order bits always move towards index 0.
  const words = b.parts(instr.reg(1), type);
  if (isLeft) words.reverse();
  const last = words.length - 1;
  const fill = opcode === Op.G_ASHR ? b.binary(opcode, words[last], type.bits - 1) : b.constant(type, 0);
  const shiftBits = (amount: VReg, i: number): VReg => {
    if (i === last) return b.binary(opcode, words[i], amount);
    if (isLeft) return b.op(Op.G_FSHL, type, words[i], words[i + 1], amount);
    return b.op(Op.G_FSHR, type, words[i + 1], words[i], amount);
  };
  const known = constantOf(instr.reg(2));
  let result: VReg[];
  if (known === undefined) {
    const amount = b.resize(
      instr.reg(2),
      scalar(Math.max(type.bits, 32 - Math.clz32(instr.typeAt(0).bits))),
      Extension.Zero,
    );
    const isPow2 = (type.bits & (type.bits - 1)) === 0;
    const inWord = isPow2 ? b.binary(Op.G_AND, amount, type.bits - 1) : b.binary(Op.G_UREM, amount, type.bits);
    const [wordCount, unit] = isPow2 ? [amount, type.bits] : [b.binary(Op.G_UDIV, amount, type.bits), 1];
    result = words.map((_, i) => shiftBits(inWord, i));
    for (let step = 1; step <= last; step *= 2) {
      const moves = b.icmp("ne", b.binary(Op.G_AND, wordCount, step * unit), b.constant(amount.type, 0));
      result = result.map((word, i, all) => b.select(moves, all[i + step] ?? fill, word));
    }
  } else {
    const amount = Number(BigInt.asUintN(Math.min(32, instr.typeAt(1).bits), known));
    const [skipped, inWord] = [Math.floor(amount / type.bits), amount % type.bits];
    result = words.map((_, i) => {
      if (i + skipped > last) return fill;
      return inWord === 0 ? words[i + skipped] : shiftBits(b.constant(type, inWord), i + skipped);
    });
  }
  return finishParts(b, instr, isLeft ? result.reverse() : result);
}

export function narrowCompare(b: Rewriter, instr: Instr, type: LLT): true {
  const predicate = instr.operand(1, "intpred").value;
  const resultType = instr.typeAt(0);
  const extension = predicate[0] === "s" ? Extension.Sign : Extension.Zero;
  const [left, right] = [2, 3].map((i) => b.parts(instr.reg(i), type, extension));
  if (predicate === "eq" || predicate === "ne") {
    const differences = left.map((word, i) =>
      constantOf(right[i]) === 0n ? word : b.binary(Op.G_XOR, word, right[i]),
    );
    const any = differences.reduce((all, difference) => b.binary(Op.G_OR, all, difference));
    return b.finish(instr, b.icmp(predicate, any, b.constant(type, 0), resultType));
  }
  const relation = predicate.slice(1);
  const top = left.length - 1;
  // Low words at the end of their range cannot change the answer.
  const idle = relation === "lt" || relation === "ge" ? 0n : -1n;
  let low = 0;
  while (low < top && constantOf(right[low]) === idle) low++;
  const at = (i: number, wanted: string): VReg =>
    b.icmp((i === top ? predicate[0] : "u") + wanted, left[i], right[i], resultType);
  let holds = at(low, relation);
  for (let i = low + 1; i <= top; i++) {
    const tied = b.binary(Op.G_AND, b.icmp("eq", left[i], right[i], resultType), holds);
    holds = b.binary(Op.G_OR, at(i, `${relation[0]}t`), tied);
  }
  return b.finish(instr, holds);
}

export function narrowCount(b: Rewriter, instr: Instr, type: LLT): true {
  const { opcode } = instr;
  const words = b.parts(instr.reg(1), type);
  const sumType = scalar(Math.max(type.bits, 32 - Math.clz32(instr.typeAt(1).bits)));
  const countOf = (counter: Op, word: VReg): VReg => b.resize(b.op(counter, type, word), sumType, Extension.Zero);
  let total: VReg;
  if (opcode === Op.G_CTPOP) {
    total = words.map((word) => countOf(opcode, word)).reduce((sum, count) => b.binary(Op.G_ADD, sum, count));
  } else {
    const isLeading = opcode === Op.G_CTLZ || opcode === Op.G_CTLZ_ZERO_UNDEF;
    if (isLeading) words.reverse();
    // The first word that is not zero is chosen, and only that one is counted.
    let chosen = words[words.length - 1];
    let before = b.constant(sumType, (words.length - 1) * type.bits);
    for (let i = words.length - 2; i >= 0; i--) {
      const isSet = b.icmp("ne", words[i], b.constant(type, 0));
      chosen = b.select(isSet, words[i], chosen);
      before = b.select(isSet, b.constant(sumType, i * type.bits), before);
    }
    total = b.binary(Op.G_ADD, countOf(opcode, chosen), before);
  }
  return b.finish(instr, b.resize(total, instr.typeAt(0), Extension.Zero));
}
