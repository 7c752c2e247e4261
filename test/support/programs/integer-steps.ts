import type { Step } from "./program.js";

export const arithmetic: Step = (p, w) => {
  const operation = p.pick("add", "add", "sub", "mul", "and", "or", "xor");
  p.keep(p.emit(`${operation} i${w} ${p.value(w)}, ${p.operand(w)}`), w);
};

export const shift: Step = (p, w) => {
  const mask = 2 ** Math.floor(Math.log2(w)) - 1;
  const amount = p.random.chance(0.5) ? p.random.below(w) : p.emit(`and i${w} ${p.value(w)}, ${mask}`);
  p.keep(p.emit(`${p.pick("shl", "lshr", "ashr")} i${w} ${p.value(w)}, ${amount}`), w);
};

export const divide: Step = (p, w) => {
  if (w < 3) return arithmetic(p, w);
  const neitherZeroNorMinusOne = p.emit(`and i${w} ${p.emit(`or i${w} ${p.operand(w)}, 1`)}, -3`);
  p.keep(p.emit(`${p.pick("udiv", "sdiv", "urem", "srem")} i${w} ${p.value(w)}, ${neitherZeroNorMinusOne}`), w);
};

export const choose: Step = (p, w) => {
  p.keep(p.emit(`select i1 ${p.condition()}, i${w} ${p.operand(w)}, i${w} ${p.operand(w)}`), w);
};

export const memory: Step = (p, width) => {
  const w = Math.ceil(width / 8) * 8;
  if (p.random.chance(0.5)) p.keep(p.emit(`load i${w}, ptr ${p.address()}, align 16`), w);
  else p.statement(`store i${w} ${p.operand(w)}, ptr ${p.address()}, align 16`);
};

export const unary: Step = (p, w) => {
  const name = p.pick("ctpop", "ctlz", "cttz", "abs", "bitreverse", w % 16 === 0 ? "bswap" : "ctpop");
  const poisonFlag: [string, string][] = ["ctlz", "cttz", "abs"].includes(name) ? [["i1", "false"]] : [];
  p.keep(p.intrinsic(`${name}.i${w}`, `i${w}`, [`i${w}`, p.value(w)], ...poisonFlag), w);
};

export const binary: Step = (p, w) => {
  const name = p.pick("smin", "smax", "umin", "umax", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat");
  p.keep(p.intrinsic(`${name}.i${w}`, `i${w}`, [`i${w}`, p.value(w)], [`i${w}`, p.operand(w)]), w);
};

export const funnel: Step = (p, w) => {
  const [type, high] = [`i${w}`, p.value(w)];
  const low = p.random.chance(0.5) ? high : p.value(w);
  p.keep(p.intrinsic(`${p.pick("fshl", "fshr")}.${type}`, type, [type, high], [type, low], [type, p.operand(w)]), w);
};

export const overflow: Step = (p, w) => {
  const [type, both] = [`i${w}`, `{ i${w}, i1 }`];
  const name = p.pick("sadd", "uadd", "ssub", "usub", "smul", "umul");
  const result = p.intrinsic(`${name}.with.overflow.${type}`, both, [type, p.value(w)], [type, p.operand(w)]);
  p.keep(p.emit(`extractvalue ${both} ${result}, 0`), w);
  p.keep(p.emit(`extractvalue ${both} ${result}, 1`), 1);
};
