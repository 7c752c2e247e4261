/** Seeded random functions in generic MIR. They load their inputs through `$r0` and store every result. */
import { floatPow2 } from "../../../../runtime/analysis/float-formats.js";
import { scalar, vector, type LLT } from "../../../../runtime/index.js";
import type { Random } from "../../../support/random.js";
import { INPUT_BYTES } from "./machines.js";

const WIDTHS = [1, 2, 3, 7, 8, 8, 13, 16, 16, 24, 31, 32, 32, 33, 48, 63, 64, 64, 65, 96, 128, 160, 256];
const LANE_WIDTHS = [1, 2, 4, 8, 8, 12, 16, 16, 32, 32, 36, 64, 64, 128];
const LANE_COUNTS = [2, 2, 3, 4, 4, 5, 7, 8, 16];

export interface Value {
  readonly name: string;
  readonly type: LLT;
}

export class RandomFunction {
  private readonly lines = ["bb.0:", "%base:_(p0) = COPY $r0"];
  private values: Value[] = [];
  private count = 0;
  private block = 0;
  private stored = INPUT_BYTES;

  constructor(
    public random: Random,
    readonly pointerBits: number,
    readonly hasLibrary: boolean,
    /** Wider types than this are not drawn. */
    private readonly maxBits = 256,
  ) {}

  get body(): string {
    return [...this.lines, "RET"].join("\n");
  }

  scalarType(least = 1): LLT {
    return scalar(this.random.pick(WIDTHS.filter((bits) => bits >= least && bits <= this.maxBits)));
  }

  vectorType(least = 1): LLT {
    const bits = this.random.pick(LANE_WIDTHS.filter((width) => width >= least && 2 * width <= this.maxBits));
    return vector(this.random.pick(LANE_COUNTS.filter((lanes) => lanes * bits <= this.maxBits)), scalar(bits));
  }

  type(least = 1): LLT {
    return this.random.chance(0.35) ? this.vectorType(least) : this.scalarType(least);
  }

  say(line: string): void {
    this.lines.push(line);
  }

  emitAll(types: LLT[], opcode: string, ...operands: (Value | string | number)[]): Value[] {
    const results = types.map((type) => ({ name: `%v${this.count++}`, type }));
    const uses = operands.map((operand) => (typeof operand === "object" ? operand.name : operand)).join(", ");
    this.say(`${results.map(({ name, type }) => `${name}:_(${type})`).join(", ")} = ${opcode} ${uses}`.trimEnd());
    return results;
  }

  emit(type: LLT, opcode: string, ...operands: (Value | string | number)[]): Value {
    return this.emitAll([type], opcode, ...operands)[0];
  }

  /** The same lane, or one that is drawn for each. */
  constant(type: LLT, lane: bigint | (() => bigint) = () => this.edgeValue(type.bits)): Value {
    const next = typeof lane === "bigint" ? () => lane : lane;
    if (!type.isVector) return this.emit(type, "G_CONSTANT", `i${type.bits} ${BigInt.asIntN(type.bits, next())}`);
    const splat = this.random.chance(0.5) && this.constant(type.element, next);
    return this.emit(
      type,
      "G_BUILD_VECTOR",
      ...Array.from({ length: type.lanes }, () => splat || this.constant(type.element, next)),
    );
  }

  address(offset: number): string {
    return this.emit(
      { toString: () => "p0" } as LLT,
      "G_PTR_ADD",
      "%base",
      this.constant(scalar(this.pointerBits), BigInt(offset)),
    ).name;
  }

  /** An offset below `room` from `start`, and what a memory operand says of it. */
  place(start: number, room: number): [address: string, align: string] {
    const align = this.random.pick([1, 2, 4, 8, 16, 32, 32, 32]);
    return [this.address(start + this.random.below(room / align) * align), `align ${align}`];
  }

  load(type: LLT, opcode = "G_LOAD", inMemory = type): Value {
    const [address, align] = this.place(0, INPUT_BYTES / 2);
    return this.emit(type, opcode, `${address} :: (load (${inMemory}), ${align})`);
  }

  /** Stores a result, and lets later operations read it. */
  keep(value: Value, inMemory = value.type): void {
    const [address, align] = this.place(this.stored, 32);
    this.stored += 32 + Math.ceil(value.type.size / 256) * 32;
    this.say(`G_STORE ${value.name}, ${address} :: (store (${inMemory}), ${align})`);
    this.values.push(value);
  }

  /** Keeps a result without storing it, so that only later operations decide which of its bits matter. */
  offer(value: Value): void {
    this.values.push(value);
  }

  resize(value: Value, type: LLT): Value {
    if (value.type === type) return value;
    return this.emit(type, type.bits < value.type.bits ? "G_TRUNC" : this.random.pick(["G_ZEXT", "G_SEXT"]), value);
  }

  value(type: LLT): Value {
    const { random } = this;
    if (this.values.length === 0 || random.chance(0.25))
      return random.chance(0.3) ? this.constant(type) : this.load(type);
    const earlier = random.pick(this.values.slice(-3));
    if (earlier.type.lanes === type.lanes) return this.resize(earlier, type);
    const whole = earlier.type.isVector ? this.emit(scalar(earlier.type.size), "G_BITCAST", earlier) : earlier;
    const sized = this.resize(whole, scalar(type.size));
    return type.isVector ? this.emit(type, "G_BITCAST", sized) : sized;
  }

  operand(type: LLT): Value {
    return this.random.chance(0.4) ? this.constant(type) : this.value(type);
  }

  /** A value below `bound`. */
  below(type: LLT, bound: number): Value {
    if (this.random.chance(0.5)) return this.constant(type, () => BigInt(this.random.below(bound)));
    return this.emit(type, "G_AND", this.value(type), this.constant(type, BigInt(bound - 1)));
  }

  float(type: LLT): Value {
    const { random } = this;
    const exponents = [-20000, -1, 0, 1, 7, 15, 23, 31, 32, 52, 63, 64, 20000];
    const lane = () =>
      (floatPow2(type.bits, BigInt(random.pick(exponents))) + random.pick([0n, 0n, 1n, -1n])) ^
      (random.bits(1) << BigInt(type.bits - 1));
    if (random.chance(0.3)) return this.value(type);
    const noise = this.emit(
      type,
      "G_AND",
      this.load(type),
      this.constant(type, random.pick([0n, floatPow2(type.bits, 1n) - floatPow2(type.bits, 0n) - 1n])),
    );
    return this.emit(type, "G_XOR", this.constant(type, lane), noise);
  }

  /** A loop of up to four rounds, which carries a value through `step`. */
  loop(type: LLT, step: (carried: Value) => Value): Value {
    const counter = scalar(this.random.pick([3, 8, 32, 65]));
    const [first, zero, last] = [this.value(type), this.constant(counter, 0n), this.below(counter, 4)];
    const [before, head] = [this.block, this.block + 1];
    this.say(`G_BR %bb.${head}\nbb.${head}:`);
    const [index, carried] = [counter, type].map((each) => ({ name: `%v${this.count++}`, type: each }));
    const at = this.lines.length;
    const next = step(carried);
    const following = this.emit(counter, "G_ADD", index, this.constant(counter, 1n));
    const again = this.emit(scalar(1), "G_ICMP", "intpred(ult)", index, last);
    const phi = (result: Value, start: Value, later: Value) =>
      `${result.name}:_(${result.type}) = G_PHI ${start.name}, %bb.${before}, ${later.name}, %bb.${head}`;
    this.lines.splice(at, 0, phi(index, zero, following), phi(carried, first, next));
    this.block += 2;
    this.say(`G_BRCOND ${again.name}, %bb.${head}\nG_BR %bb.${this.block}\nbb.${this.block}:`);
    return this.random.pick([carried, next]);
  }

  private edgeValue(bits: number): bigint {
    const { random } = this;
    const edge = 1n << BigInt(random.below(bits));
    const small = BigInt(random.below(24) - 8);
    return random.pick([0n, 1n, -1n, edge, edge - 1n, -edge, small, small, random.bits(bits), 1n << BigInt(bits - 1)]);
  }
}
