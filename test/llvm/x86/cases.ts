/**
 * Small functions of one operation each, `i64 (i64 %a, i64 %b, i64 %c, ptr %p)`, in every type and operand form that
 * x86 has rules for. %p has 256 bytes; operands come from its start, and results go to byte 128.
 */
export interface Case {
  readonly name: string;
  readonly body: string;
}

export const PREDICATES = ["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"];
export const FLOAT_PREDICATES = "oeq one olt ole ogt oge ord ueq une ult ule ugt uge uno true false".split(" ");

/** `%x`, `%y` and `%z` are `%a`, `%b` and `%c` in `type`; `%m`, `%n` and `%o` are loaded. The result is `%r`. */
export function operation(name: string, type: string, text: string, resultType = type): Case {
  const cast = (from: string) => (type === "i64" ? `freeze i64 ${from}` : `trunc i64 ${from} to ${type}`);
  const load = (offset: number) => `load ${type}, ptr %at${offset}, align 32`;
  const operands = { x: cast("%a"), y: cast("%b"), z: cast("%c"), m: load(0), n: load(32), o: load(64) };
  const lines = Object.entries(operands)
    .filter(([operand]) => new RegExp(`%${operand}\\b`).test(text))
    .map(([operand, value]) => `%${operand} = ${value}`);
  lines.push(...text.replaceAll("TYPE", type).split("; "));
  if (/%r =/.test(text)) lines.push(`store ${resultType} %r, ptr %at128, align 32`);
  const places = [0, 32, 64, 128].filter((offset) => lines.some((line) => line.includes(`%at${offset}`)));
  lines.unshift(...places.map((offset) => `%at${offset} = getelementptr i8, ptr %p, i32 ${offset}`));
  const suffix = type.replace(/<(\d+) x (\w+)>/, "v$1$2");
  return { name: `${name}_${suffix}`.replace(/\W/g, "_"), body: lines.join("\n  ") };
}

/** A call of `llvm.name`, whose operands and result have the case's type. */
export function intrinsic(name: string, ...operands: string[]): string {
  return `call TYPE @llvm.${name}(${operands.map((operand) => (operand.includes(" ") ? operand : `TYPE ${operand}`)).join(", ")})`;
}

export function moduleOf(cases: readonly Case[]): string {
  const head = (name: string) => `define i64 @${name}(i64 %a, i64 %b, i64 %c, ptr %p) nounwind`;
  return cases.map(({ name, body }) => `${head(name)} {\nentry:\n  ${body}\n  ret i64 0\n}\n`).join("\n");
}
