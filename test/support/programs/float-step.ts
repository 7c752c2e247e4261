import { type Program, type Step, USUAL_WIDTHS } from "./program.js";

const PREDICATES = "oeq one olt ole ogt oge ord ueq une ult ule ugt uge uno".split(" ");
const CONSTANTS = ["0.0", "-0.0", "1.0", "-1.5", "0.5", "1024.25", "1099511627776.0", "0x7FF0000000000000"];

function operand(p: Program, type: string): string {
  if (p.random.chance(0.3)) return p.pick(...CONSTANTS);
  const w = p.pick(...USUAL_WIDTHS);
  return p.emit(`${p.pick("sitofp", "uitofp")} i${w} ${p.value(w)} to ${type}`);
}

export const float: Step = (p, w) => {
  let [type, bits] = p.pick<[string, number]>(["float", 32], ["double", 64]);
  let x = operand(p, type);
  for (let left = p.pick(1, 2, 3); left > 0; left--) {
    const operation = p.pick("fadd", "fsub", "fmul", "fdiv", "fneg", "fabs", "sqrt", "select", "cast");
    const y = operand(p, type);
    if (operation === "fneg") {
      x = p.emit(`fneg ${type} ${x}`);
    } else if (operation === "fabs" || operation === "sqrt") {
      x = p.intrinsic(`${operation}.f${bits}`, type, [type, x]);
    } else if (operation === "select") {
      const test = p.emit(`fcmp ${p.pick(...PREDICATES)} ${type} ${x}, ${y}`);
      p.keep(test, 1);
      x = p.emit(`select i1 ${test}, ${type} ${x}, ${type} ${y}`);
    } else if (operation === "cast") {
      x = p.emit(bits === 32 ? `fpext float ${x} to double` : `fptrunc double ${x} to float`);
      [type, bits] = bits === 32 ? ["double", 64] : ["float", 32];
    } else {
      x = p.emit(`${operation} ${type} ${x}, ${y}`);
    }
  }
  if (p.random.chance(0.5)) {
    // The bits of a NaN vary.
    x = p.emit(`select i1 ${p.emit(`fcmp uno ${type} ${x}, 0.0`)}, ${type} 1.0, ${type} ${x}`);
    return p.keep(p.emit(`bitcast ${type} ${x} to i${bits}`), bits);
  }
  const size = p.intrinsic(`fabs.f${bits}`, type, [type, x]);
  const [cast, source] = p.pick(["fptosi", x], ["fptoui", size]);
  x = p.emit(`select i1 ${p.emit(`fcmp olt ${type} ${size}, 1048576.0`)}, ${type} ${source}, ${type} 3.0`);
  p.keep(p.emit(`${cast} ${type} ${x} to i${Math.max(w, 32)}`), Math.max(w, 32));
};
