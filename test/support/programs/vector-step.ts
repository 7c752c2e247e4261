import { PREDICATES, type Step } from "./program.js";

export const vector: Step = (p, w) => {
  const n = p.pick(...[2, 3, 4, 8, 16].filter((count) => count * w <= 256));
  const type = `<${n} x i${w}>`;
  const lanes = (make: () => string) => `<${Array.from({ length: n }, make).join(", ")}>`;
  const operand = () =>
    p.random.chance(0.25)
      ? lanes(() => `i${w} ${p.constant(w)}`)
      : p.emit(`load ${type}, ptr ${p.address()}, align 32`);

  let x = p.emit(`insertelement ${type} ${operand()}, i${w} ${p.value(w)}, i32 ${p.random.below(n)}`);
  for (let left = p.pick(1, 2, 3); left > 0; left--) {
    const operation = p.pick("add", "add", "sub", "mul", "and", "or", "xor", "shift", "select", "shuffle");
    const y = operand();
    if (operation === "shift") {
      x = p.emit(`${p.pick("shl", "lshr", "ashr")} ${type} ${x}, ${lanes(() => `i${w} ${p.random.below(w)}`)}`);
    } else if (operation === "select") {
      const test = p.emit(`icmp ${p.pick(...PREDICATES)} ${type} ${x}, ${y}`);
      x = p.emit(`select <${n} x i1> ${test}, ${type} ${y}, ${type} ${x}`);
    } else if (operation === "shuffle") {
      x = p.emit(
        `shufflevector ${type} ${x}, ${type} ${y}, <${n} x i32> ${lanes(() => `i32 ${p.random.below(2 * n)}`)}`,
      );
    } else {
      x = p.emit(`${operation} ${type} ${x}, ${y}`);
    }
  }
  p.statement(`store ${type} ${x}, ptr ${p.address()}, align 32`);
  if (p.random.chance(1 / 3))
    p.keep(p.intrinsic(`vector.reduce.${p.pick("add", "xor")}.v${n}i${w}`, `i${w}`, [type, x]), w);
  else p.keep(p.emit(`extractelement ${type} ${x}, i32 ${p.random.below(n)}`), w);
};
