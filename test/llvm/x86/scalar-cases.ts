import { type Case, FLOAT_PREDICATES, intrinsic, operation, PREDICATES } from "./cases.js";

const WIDTHS = [8, 16, 32, 64];
const BRANCH = "br i1 %t, label %then, label %end; then:; store i8 1, ptr %at128; br label %end; end:";

function forWidths(make: (add: (name: string, text: string, result?: string) => void, bits: number) => void): Case[] {
  const cases: Case[] = [];
  for (const bits of WIDTHS) make((name, text, result) => cases.push(operation(name, `i${bits}`, text, result)), bits);
  return cases;
}

export const arithmetic = forWidths((add, bits) => {
  for (const op of ["add", "sub", "and", "or", "xor", "mul"]) {
    add(op, `%r = ${op} TYPE %x, %y`);
    add(`${op}_load`, `%r = ${op} TYPE %x, %m`);
    add(`${op}_constant`, `%r = ${op} TYPE %x, -77`);
    add(`${op}_in_memory`, `%t = ${op} TYPE %m, %x; store TYPE %t, ptr %at0`);
    add(`${op}_constant_in_memory`, `%t = ${op} TYPE %m, 100; store TYPE %t, ptr %at0`);
  }
  const unary = { negate: "sub TYPE 0, %x", not: "xor TYPE %x, -1", inc: "add TYPE %x, 1", dec: "add TYPE %x, -1" };
  for (const [name, text] of Object.entries(unary)) add(name, `%r = ${text}`);
  for (const mask of [0xff, 0xffff, 0x8000_0001, 0xffff_ffff])
    if (mask < 2 ** bits) add(`mask_${mask}`, `%r = and TYPE %x, ${mask}`);
  for (const value of [0n, 2n ** BigInt(bits >> 1) - 1n, -5n, 2n ** BigInt(bits - 2) + 1n]) {
    add(`store_${value}`, `store TYPE ${value}, ptr %at0`);
    add(`constant_${value}`, `%t = icmp ult TYPE %x, %y; %r = select i1 %t, TYPE ${value}, TYPE %z`);
  }
  const choice = `%t = icmp ult i32 %k, 9; ${BRANCH}; %u = phi TYPE [%x, %then], [%y, %entry]`;
  add("phi", `%k = trunc i64 %c to i32; ${choice}; %r = mul TYPE %u, %z`);
  add("times_nine", "%r = mul TYPE %x, 9");
  add("scaled_sum", "%t = shl TYPE %y, 3; %r = add TYPE %x, %t");
  add("sum_of_three", "%t = add TYPE %x, %y; %r = add TYPE %t, 40");
  add("scaled_sum_of_three", "%s = shl TYPE %y, 2; %t = add TYPE %x, %s; %r = add TYPE %t, -40");
  for (const op of ["udiv", "urem", "sdiv", "srem"]) {
    add(op, `%t = or TYPE %y, 1; %u = and TYPE %t, -3; %r = ${op} TYPE %x, %u`);
    add(`${op}_constant`, `%r = ${op} TYPE %x, 7`);
  }
  for (const op of ["smin", "umax", "sadd.sat", "usub.sat"]) add(op, `%r = ${intrinsic(op, "%x", "%y")}`);
});

export const bits = forWidths((add, width) => {
  for (const op of ["shl", "lshr", "ashr"]) {
    add(op, `%t = and TYPE %y, ${width - 1}; %r = ${op} TYPE %x, %t`);
    add(`${op}_constant`, `%r = ${op} TYPE %x, 5`);
    add(`${op}_in_memory`, `%r = ${op} TYPE %m, 5`);
  }
  for (const op of ["fshl", "fshr"]) {
    for (const [name, low] of [
      ["rotate", "%x"],
      ["funnel", "%y"],
    ]) {
      add(`${name}_${op}`, `%r = ${intrinsic(op, "%x", low, "%z")}`);
      add(`${name}_${op}_constant`, `%r = ${intrinsic(op, "%x", low, "3")}`);
      add(`${name}_${op}_by_width`, `%t = ${intrinsic(op, "%x", low, `${width}`)}; %r = sub TYPE %t, %x`);
    }
  }
  for (const op of ["ctlz", "cttz", "abs"]) add(op, `%r = ${intrinsic(op, "%x", "i1 false")}`);
  for (const op of ["ctlz", "cttz"])
    add(`${op}_nonzero`, `%t = or TYPE %x, 16; %r = ${intrinsic(op, "%t", "i1 true")}`);
  for (const op of ["ctpop", "bitreverse", ...(width > 8 ? ["bswap"] : [])]) add(op, `%r = ${intrinsic(op, "%x")}`);
  for (const from of [1, 5, 8, 16, 32].filter((narrow) => narrow < width)) {
    for (const op of ["zext", "sext"]) {
      add(`${op}_i${from}`, `%t = trunc TYPE %x to i${from}; %r = ${op} i${from} %t to TYPE`);
      if (from < 8) continue;
      add(`${op}_load_i${from}`, `%t = load i${from}, ptr %p; %r = ${op} i${from} %t to TYPE`);
      add(
        `${op}_sum_i${from}`,
        `%t = trunc TYPE %x to i${from}; %s = add i${from} %t, 3; %r = ${op} i${from} %s to TYPE`,
      );
    }
    if (from >= 8) add(`trunc_i${from}`, `%t = mul TYPE %x, %y; %r = trunc TYPE %t to i${from}`, `i${from}`);
  }
  if (width === 32) add("zext_masked", "%t = and TYPE %x, 1000; %r = zext TYPE %t to i64", "i64");
});

export const conditions = forWidths((add, width) => {
  for (const predicate of PREDICATES)
    add(`set_${predicate}`, `%t = icmp ${predicate} TYPE %x, %y; %r = zext i1 %t to TYPE`);
  const compares = {
    zero: "%t = icmp slt TYPE %x, 0",
    constant: "%t = icmp ugt TYPE %x, 100",
    load: "%t = icmp sle TYPE %x, %m",
    loaded_constant: "%t = icmp sgt TYPE %m, -2",
    mask: "%s = and TYPE %x, 72; %t = icmp eq TYPE %s, 0",
    common_bits: "%s = and TYPE %x, %y; %t = icmp ne TYPE %s, 0",
    bit: "%t = trunc TYPE %y to i1",
    inverted: "%s = icmp ult TYPE %x, %y; %t = xor i1 %s, true; store i1 %s, ptr %p",
    inverted_bit: "%s = trunc TYPE %y to i1; %t = xor i1 %s, true",
    ...Object.fromEntries(
      ["and", "or", "xor"].map((op) => [
        op,
        `%s = icmp ult TYPE %x, %y; %u = icmp slt TYPE %x, %z; %t = ${op} i1 %s, %u`,
      ]),
    ),
  };
  for (const [name, text] of Object.entries(compares)) {
    add(`branch_${name}`, `${text}; ${BRANCH}`);
    add(`select_${name}`, `${text}; %r = select i1 %t, TYPE %x, TYPE %z`);
  }
  add("truth_phi", `%t = icmp ult TYPE %x, %y; ${BRANCH}; %r = phi i1 [true, %then], [%t, %entry]`, "i1");
  for (const op of ["uadd", "sadd", "usub", "ssub", "umul", "smul"]) {
    for (const [name, type, right] of [
      ["", "TYPE", "%y"],
      ["_constant", "TYPE", "100"],
      ["_double", `i${2 * width}`, "%w"],
    ]) {
      const pair = `{${type}, i1}`;
      const wide = name === "_double" ? `%v = load ${type}, ptr %at0; %w = load ${type}, ptr %at32; ` : "";
      const call = `%s = call ${pair} @llvm.${op}.with.overflow(${type} ${wide ? "%v" : "%x"}, ${type} ${right})`;
      const results = `%u = extractvalue ${pair} %s, 0; %t = extractvalue ${pair} %s, 1; store ${type} %u, ptr %at64`;
      add(`${op}_overflow${name}`, `${wide}${call}; ${results}; ${BRANCH}`);
    }
  }
  for (const op of ["add", "sub"])
    add(`${op}_wide_constant`, `%v = load i${2 * width}, ptr %p; %r = ${op} i${2 * width} %v, 77`, `i${2 * width}`);
});

export const atomics = forWidths((add, width) => {
  add("load", "%r = load atomic TYPE, ptr %p seq_cst, align 8");
  for (const order of ["release", "seq_cst"])
    add(`store_${order}`, `store atomic TYPE %x, ptr %p ${order}, align 8; fence ${order}`);
  for (const op of ["xchg", "add", "sub", "and", "or", "xor", "umax"]) {
    add(op, `%r = atomicrmw ${op} ptr %p, TYPE %x seq_cst`);
    add(`${op}_unread`, `%t = atomicrmw ${op} ptr %p, TYPE %x monotonic`);
  }
  for (const op of ["add", "sub", "or", "and", "xor"]) {
    const update = `%s = atomicrmw ${op} ptr %p, TYPE %x seq_cst; %u = ${op} TYPE %s, %x`;
    add(`${op}_to_zero`, `${update}; %t = icmp eq TYPE %u, 0; ${BRANCH}`);
  }
  for (const [op, mask] of [
    ["or", "4"],
    ["xor", "4"],
    ["and", "-5"],
  ]) {
    add(`${op}_bit`, `%s = atomicrmw ${op} ptr %p, TYPE ${mask} seq_cst; %r = and TYPE %s, 4`);
  }
  const anyBit = `%i = and TYPE %x, ${width - 1}; %u = shl TYPE 1, %i`;
  add("or_any_bit", `${anyBit}; %s = atomicrmw or ptr %p, TYPE %u seq_cst; %r = and TYPE %s, %u`);
  add(
    "cmpxchg",
    `%s = cmpxchg ptr %p, TYPE %x, TYPE %y seq_cst seq_cst; %t = extractvalue {TYPE, i1} %s, 1; ${BRANCH}`,
  );
});

/** A NaN's bits may differ from one compiler to the next. */
const WITHOUT_NAN = "%bad = fcmp uno TYPE %v, 0.0; %r = select i1 %bad, TYPE 1.0, TYPE %v";

export const floats = ["float", "double", "x86_fp80"].flatMap((type) => {
  const cases: Case[] = [];
  const isLong = type === "x86_fp80";
  const add = (name: string, text: string, result?: string) => {
    const widened = ["m", "n", "o"].filter((operand) => isLong && new RegExp(`%${operand}\\b`).test(text));
    const loads = widened.map(
      (operand, i) =>
        `%d${operand} = load double, ptr %at${32 * i}; %l${operand} = fpext double %d${operand} to TYPE; `,
    );
    const body = isLong
      ? text
          .replace(/%([mno])\b/g, "%l$1")
          .replaceAll(" 0.0", " 0xK00000000000000000000")
          .replaceAll(" 1.0", " 0xK3FFF8000000000000000")
      : text;
    cases.push(operation(name, type, loads.join("") + body, result));
  };
  const value = (name: string, text: string) => add(name, `${text}; ${WITHOUT_NAN}`);
  for (const op of ["fadd", "fsub", "fmul", "fdiv"]) value(op, `%u = ${op} TYPE %m, %n; %v = ${op} TYPE %u, %m`);
  value("fneg", "%u = fadd TYPE %m, %m; %v = fneg TYPE %u");
  const unary = ["sqrt", "fabs", "floor", "ceil", "trunc", "rint", "nearbyint", "roundeven", "round"];
  for (const op of unary) value(op, `%v = ${intrinsic(op, "%m")}`);
  value("fma", `%v = ${intrinsic("fma", "%m", "%n", "%o")}`);
  value("frem", "%v = frem TYPE %m, %n");
  if (!isLong) value("copysign", `%v = ${intrinsic("copysign", "%m", "%n")}`);
  for (const other of ["float", "double"].filter((name) => name !== type)) {
    const [there, back] = type === "float" ? ["fpext", "fptrunc"] : ["fptrunc", "fpext"];
    value(
      `through_${other}`,
      `%s = ${there} TYPE %m to ${other}; %u = fmul ${other} %s, %s; %v = ${back} ${other} %u to TYPE`,
    );
  }
  for (const predicate of FLOAT_PREDICATES) add(`branch_${predicate}`, `%t = fcmp ${predicate} TYPE %m, %n; ${BRANCH}`);
  add("set", "%r = fcmp olt TYPE %m, %n", "i1");
  for (const width of WIDTHS) {
    const integer = `i${width}`;
    for (const [to, from] of [
      ["sitofp", "fptosi"],
      ["uitofp", "fptoui"],
    ]) {
      add(`${to}_${integer}`, `%t = load ${integer}, ptr %p; %r = ${to} ${integer} %t to TYPE`);
      const inRange = `%t = load ${integer}, ptr %p; %s = ${to === "sitofp" ? "ashr" : "lshr"} ${integer} %t, 1`;
      // Memory takes away any excess precision.
      const rounded = `%v = ${to} ${integer} %s to TYPE; store volatile TYPE %v, ptr %at64; %u = load volatile TYPE, ptr %at64`;
      add(`${from}_${integer}`, `${inRange}; ${rounded}; %r = ${from} TYPE %u to ${integer}`, integer);
    }
  }
  if (!isLong) {
    const integer = type === "float" ? "i32" : "i64";
    add("store_constant", "store TYPE 1.5, ptr %p");
    add(
      "from_bits",
      `%t = load ${integer}, ptr %p; %s = mul ${integer} %t, 77; %u = bitcast ${integer} %s to TYPE; %r = fcmp ogt TYPE %u, 0.0`,
      "i1",
    );
    add(
      "to_bits",
      `%u = sitofp i64 %a to TYPE; %s = bitcast TYPE %u to ${integer}; %r = mul ${integer} %s, 77`,
      integer,
    );
  }
  return cases;
});
