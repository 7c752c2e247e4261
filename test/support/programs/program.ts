/** An LLVM IR function under construction, with the values that the next step may draw on. */
import type { Random } from "../random.js";

export type Value = readonly [name: string, width: number];
export type Step = (program: Program, width: number) => void;

export const USUAL_WIDTHS = [8, 16, 32, 64];
export const PREDICATES = "eq ne ult ule ugt uge slt sle sgt sge".split(" ");

export class Program {
  readonly lines: string[] = [];
  /** Declarations, tables and callees that the module must hold. */
  readonly globals = new Set<string>();
  block = "entry";
  depth = 0;
  private values: Value[] = ["%a", "%b", "%c"].map((name) => [name, 64]);
  private results: Value[] = [];
  private count = 0;

  constructor(
    readonly random: Random,
    private readonly widths: readonly number[],
    private readonly kinds: readonly Step[],
  ) {}

  pick<T>(...choices: T[]): T {
    return this.random.pick(choices);
  }

  fresh(stem: string): string {
    return `${stem}${++this.count}`;
  }

  statement(text: string): void {
    this.lines.push(`  ${text}`);
  }

  emit(text: string): string {
    const name = this.fresh("%v");
    this.statement(`${name} = ${text}`);
    return name;
  }

  start(label: string): void {
    this.lines.push(`${label}:`);
    this.block = label;
  }

  /** Offers a value to later steps, and makes the function's result depend on it. */
  keep(name: string, width: number): void {
    this.values.push([name, width]);
    this.results.push([name, width]);
  }

  intrinsic(name: string, result: string, ...args: [type: string, value: string][]): string {
    this.globals.add(`declare ${result} @llvm.${name}(${args.map(([type]) => type).join(", ")})`);
    return this.emit(`call ${result} @llvm.${name}(${args.map((arg) => arg.join(" ")).join(", ")})`);
  }

  constant(width: number): string {
    const edge = 1n << BigInt(this.random.below(width));
    const small = BigInt(this.random.below(140) - 70);
    const value = this.pick(
      0n,
      1n,
      -1n,
      edge,
      edge - 1n,
      -edge,
      2047n,
      2048n,
      -2048n,
      -2049n,
      small,
      this.random.bits(width),
    );
    return String(BigInt.asIntN(width, value));
  }

  resize(name: string, have: number, want: number): string {
    if (have === want) return name;
    return this.emit(`${want < have ? "trunc" : this.pick("zext", "sext")} i${have} ${name} to i${want}`);
  }

  value(width: number): string {
    return this.resize(...this.pick(...this.values.slice(-10), ...this.values.slice(0, 3)), width);
  }

  operand(width: number): string {
    return this.random.chance(0.35) ? this.constant(width) : this.value(width);
  }

  condition(): string {
    const width = this.pick(...this.widths);
    return this.emit(`icmp ${this.pick(...PREDICATES)} i${width} ${this.value(width)}, ${this.operand(width)}`);
  }

  /** A pointer into the buffer, aligned to 32, with at least 64 bytes after it. */
  address(): string {
    const offset = this.random.chance(0.5) ? this.emit(`and i32 ${this.value(32)}, 96`) : 0;
    const base = this.emit(`getelementptr inbounds i8, ptr %p, i32 ${offset}`);
    return this.emit(`getelementptr inbounds i8, ptr ${base}, i32 ${this.pick(0, 32, 64, 96)}`);
  }

  steps(count: number): void {
    for (let step = 0; step < count; step++) this.pick(...this.kinds)(this, this.pick(...this.widths));
  }

  /** One value that depends on every bit of the values kept. */
  digest(width: number): string {
    let total = this.value(64);
    for (const [name, bits] of this.results) {
      for (let low = 0; low < bits; low += 64) {
        const part = low ? this.emit(`lshr i${bits} ${name}, ${low}`) : name;
        total = this.emit(`xor i64 ${this.emit(`mul i64 ${total}, 1099511628211`)}, ${this.resize(part, bits, 64)}`);
      }
    }
    if (width === 64) return total;
    return this.resize(this.emit(`xor i64 ${total}, ${this.emit(`lshr i64 ${total}, 32`)}`), 64, width);
  }

  /** A few steps whose values are not visible afterwards; gives their digest. */
  region(width: number, extra: Value[] = []): string {
    const { values, results } = this;
    [this.values, this.results] = [[...values, ...extra], [...extra]];
    this.depth++;
    this.steps(this.pick(1, 2, 3));
    this.depth--;
    const digest = this.digest(width);
    [this.values, this.results] = [values, results];
    return digest;
  }
}
