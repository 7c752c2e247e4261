import { Random } from "../../support/random.js";
import { type Case, FLOAT_PREDICATES, intrinsic, operation, PREDICATES } from "./cases.js";

interface Shape {
  readonly lanes: number;
  readonly bits: number;
  readonly add: (name: string, text: string, result?: string) => void;
  /** A constant vector. */
  readonly of: (lane: (index: number) => number | string, element?: string) => string;
}

function forShapes(elements: readonly string[], sizes: readonly number[], make: (shape: Shape) => void): Case[] {
  const cases: Case[] = [];
  for (const element of elements) {
    const bits = { float: 32, double: 64 }[element] ?? Number(element.slice(1));
    for (const lanes of sizes.map((size) => size / bits).filter((count) => count >= 2)) {
      make({
        lanes,
        bits,
        add: (name, text, result) => cases.push(operation(name, `<${lanes} x ${element}>`, text, result)),
        of: (lane, type = element) => `<${Array.from({ length: lanes }, (_, i) => `${type} ${lane(i)}`).join(", ")}>`,
      });
    }
  }
  return cases;
}

const INTEGERS = ["i8", "i16", "i32", "i64"];

export const vectorArithmetic = forShapes(INTEGERS, [128, 256], ({ lanes, bits, add, of }) => {
  for (const op of ["add", "sub", "mul", "and", "or", "xor"]) add(op, `%r = ${op} TYPE %m, %n`);
  for (const op of ["smin", "smax", "umin", "umax", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat"]) {
    if (bits <= 16 || !op.includes("sat")) add(op, `%r = ${intrinsic(op, "%m", "%n")}`);
  }
  add("rotate", `%r = ${intrinsic("fshl", "%m", "%m", `TYPE ${of(() => 3)}`)}`);
  const truths = `<${lanes} x i1>`;
  const both = `%t = icmp sgt TYPE %m, %n; %s = trunc TYPE %o to ${truths}; %u = and ${truths} %t, %s`;
  add("truths", `${both}; %r = zext ${truths} %u to TYPE`);
  const odd = `<${lanes} x i${bits - 1}>`;
  add("odd_lanes", `%t = trunc TYPE %m to ${odd}; %u = add ${odd} %t, %t; %r = sext ${odd} %u to TYPE`);
  add("abs", `%r = ${intrinsic("abs", "%m", "i1 false")}`);
  add("and_not", `%t = xor TYPE %m, ${of(() => -1)}; %r = and TYPE %t, %n`);
  add(
    "constants",
    `%t = add TYPE %m, ${of(() => -1)}; %u = sub TYPE zeroinitializer, %t; %r = mul TYPE %u, ${of((i) => i + 3)}`,
  );
  add(
    "store_constant",
    `store TYPE zeroinitializer, ptr %at0, align 1; store TYPE ${of(() => -1)}, ptr %at32, align 1`,
  );
  for (const op of ["shl", "lshr", "ashr"]) {
    add(`${op}_constant`, `%r = ${op} TYPE %m, ${of(() => 3)}`);
    if (bits >= 32) add(op, `%t = and TYPE %n, ${of(() => bits - 1)}; %r = ${op} TYPE %m, %t`);
  }
  for (const predicate of PREDICATES)
    add(predicate, `%t = icmp ${predicate} TYPE %m, %n; %r = sext <${lanes} x i1> %t to TYPE`);
  add("blend", `%t = icmp sgt TYPE %m, %n; %r = select <${lanes} x i1> %t, TYPE %n, TYPE %o`);
  add("select", "%t = icmp sgt i64 %a, %b; %r = select i1 %t, TYPE %m, TYPE %n");
  add(
    "select_sums",
    "%t = icmp sgt i64 %a, %b; %s = add TYPE %m, %n; %u = select i1 %t, TYPE %s, TYPE %o; %r = add TYPE %u, %s",
  );
  const join = "br i1 %t, label %then, label %end; then:; %s = add TYPE %m, %n; br label %end; end:";
  add("phi", `%t = icmp sgt i64 %a, %b; ${join}; %r = phi TYPE [%s, %then], [%n, %entry]`);
});

export const vectorFloats = forShapes(["float", "double"], [64, 128, 256], ({ lanes, bits, add, of }) => {
  const [truths, integers] = [`<${lanes} x i1>`, `<${lanes} x i${bits}>`];
  const value = (name: string, text: string) =>
    add(name, `%v = ${text}; %t = fcmp uno TYPE %v, %v; %r = select ${truths} %t, TYPE ${of(() => "1.0")}, TYPE %v`);
  for (const op of ["fadd", "fsub", "fmul", "fdiv"]) value(op, `${op} TYPE %m, %n`);
  value("fneg", "fneg TYPE %m");
  for (const op of ["sqrt", "fabs"]) value(op, intrinsic(op, "%m"));
  for (const predicate of FLOAT_PREDICATES) {
    add(predicate, `%t = fcmp ${predicate} TYPE %m, %n; %r = sext ${truths} %t to ${integers}`, integers);
  }
  const small = `%t = load ${integers}, ptr %p; %s = ashr ${integers} %t, ${of(() => 2, `i${bits}`)}`;
  add("convert", `${small}; %u = sitofp ${integers} %s to TYPE; %r = fptosi TYPE %u to ${integers}`, integers);
});

export const lanes = forShapes(INTEGERS, [32, 64, 128, 256], ({ lanes: count, bits, add, of }) => {
  const element = `i${bits}`;
  const scalar = `%e = load ${element}, ptr %at64; %f = add ${element} %e, 1`;
  for (const lane of new Set([0, 1, count - 2, count - 1])) {
    add(`extract_${lane}`, `%t = add TYPE %m, %n; %r = extractelement TYPE %t, i32 ${lane}`, element);
    add(`insert_${lane}`, `${scalar}; %t = add TYPE %m, %n; %r = insertelement TYPE %t, ${element} %f, i32 ${lane}`);
  }
  add("insert_anywhere", `${scalar}; %i = and i64 %a, ${count - 1}; %r = insertelement TYPE %m, ${element} %f, i64 %i`);
  const splat = `%t = insertelement TYPE poison, ${element} %f, i32 0; %u = shufflevector TYPE %t, TYPE poison, <${count} x i32> ${of(() => 0, "i32")}`;
  add("splat", `${scalar}; ${splat}; %r = add TYPE %u, %m`);
  add("sum", `%r = call ${element} @llvm.vector.reduce.add(TYPE %m)`, element);
  add(
    "signs",
    `%t = icmp slt TYPE %m, %n; %s = bitcast <${count} x i1> %t to i${count}; %r = zext i${count} %s to i64`,
    "i64",
  );
  for (const other of [8, 16, 32, 64].filter((width) => width !== bits && width * count <= 512)) {
    const result = `<${count} x i${other}>`;
    for (const op of other < bits ? ["trunc"] : ["zext", "sext"]) {
      add(`${op}_i${other}`, `%t = add TYPE %m, %n; %r = ${op} TYPE %t to ${result}`, result);
    }
  }
});

export const shuffles = forShapes(INTEGERS, [128, 256], ({ lanes: count, add, of }) => {
  const random = new Random(count);
  const half = count / 2;
  const inHalf = (i: number) => i - (i % half) + random.below(half);
  const masks: Record<string, (lane: number) => number | string> = {
    first: () => random.below(count),
    second: () => count + random.below(count),
    both: () => random.below(2 * count),
    holes: (i) => (i % 2 ? "poison" : random.below(2 * count)),
    pairs: (i) => (i < half ? 0 : count) + random.below(count),
    swapped_pairs: (i) => (i < half ? count : 0) + random.below(count),
    blend: (i) => i + (i % 3 ? count : 0),
    low: (i) => (i >> 1) + (i % 2) * count,
    high: (i) => half + (i >> 1) + (i % 2) * count,
    low_of_halves: (i) => i - (i % half) + ((i % half) >> 1) + (i % 2) * count,
    high_of_halves: (i) => i - (i % half) + ((half + (i % half)) >> 1) + (i % 2) * count,
    even: (i) => 2 * i,
    halves: (i) => half + i,
    within_halves: inHalf,
    within_halves_of_both: (i) => inHalf(i) + (i % 2) * count,
  };
  for (const [name, pick] of Object.entries(masks)) {
    const mask = of(pick, "i32");
    const defined = of((i) => (name === "holes" && i % 2 ? "false" : "true"), "i1");
    const shuffle = (a: string, b: string) => `shufflevector TYPE ${a}, TYPE ${b}, <${count} x i32> ${mask}`;
    const keep = name === "holes" ? `; %r = select <${count} x i1> ${defined}, TYPE %u, TYPE %o` : "";
    add(name, `%${keep ? "u" : "r"} = ${shuffle("%m", "%n")}${keep}`);
  }
});
