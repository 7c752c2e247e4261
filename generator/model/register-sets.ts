/** Registers, the tuples made of them, and the set expressions that list a class's members. */
import { errorAt } from "../../dsl/diagnostics/diagnostic.js";
import { asBigint, type DagValue, type RecordSet, type TdRecord, type Value } from "../../dsl/index.js";
import { spellValue } from "../../dsl/values/print.js";
import { entryOf } from "../../runtime/mir/index.js";
import { Expansions } from "./expansions.js";

const MAX_SEQUENCE = 1 << 16;

export interface Register {
  readonly id: number;
  /** As MIR writes it. */
  readonly name: string;
  /** The direct parts, by their index. */
  readonly parts: readonly (readonly [index: TdRecord, part: Register])[];
}

export class RegisterSets {
  readonly all: Register[] = [];
  private readonly registers = new Map<TdRecord, Register>();
  private readonly sets = new Map<TdRecord, readonly Register[]>();
  private readonly units = new Map<Register, ReadonlySet<string>>();
  private readonly aliasPairs: readonly (readonly string[])[];
  private readonly expansions = new Expansions();

  constructor(private readonly records: RecordSet) {
    this.aliasPairs = records
      .derivedFrom("Register")
      .flatMap((record) =>
        record.defs("Aliases").map((alias) => [record, alias].map(({ name }) => name.toLowerCase())),
      );
  }

  register(record: TdRecord): Register {
    return entryOf(this.registers, record, () => {
      const indices = record.defs("SubRegIndices");
      const parts = this.expansions.of(record, () => record.defs("SubRegs").map((part) => this.register(part)));
      if (indices.length !== parts.length) {
        throw errorAt(
          "bad-register",
          `'${record.name}' needs one entry of SubRegIndices for each of SubRegs`,
          record.span,
        );
      }
      return this.add(record.name, indices, parts);
    });
  }

  /** The members of a register class or of a list of tuples; a register is a set of one. */
  members(record: TdRecord): readonly Register[] {
    if (record.isA("Register")) return [this.register(record)];
    let members = this.sets.get(record);
    if (members) return members;
    if (record.isA("RegisterTuples")) members = this.expansions.of(record, () => this.tuples(record));
    else if (record.has("MemberList"))
      members = this.expansions.of(record, () => this.evaluate(record.dag("MemberList")));
    else throw errorAt("bad-register-set", `'${record.name}' is no register and no set of registers`);
    this.sets.set(record, members);
    return members;
  }

  overlap(a: Register, b: Register): boolean {
    const units = this.unitsOf(b);
    return [...this.unitsOf(a)].some((unit) => units.has(unit));
  }

  /** An entry of `MachineTables.registerUnits`, unless the register is its own only unit. */
  unitRow(record: TdRecord): [name: string, units: string][] {
    const register = this.register(record);
    const units = [...this.unitsOf(register)].join(" ");
    return units === register.name ? [] : [[register.name, units]];
  }

  private unitsOf(register: Register): ReadonlySet<string> {
    return entryOf(this.units, register, () => {
      const parts = register.parts.flatMap(([, part]) => [...this.unitsOf(part)]);
      const shared = this.aliasPairs.filter((pair) => pair.includes(register.name)).map((pair) => pair.join("~"));
      return new Set([...(parts.length > 0 ? parts : [register.name]), ...shared]);
    });
  }

  private add(name: string, indices: readonly TdRecord[], parts: readonly Register[]): Register {
    const register = {
      id: this.all.length,
      name: name.toLowerCase(),
      parts: parts.map((part, i) => [indices[i], part] as const),
    };
    this.all.push(register);
    return register;
  }

  private tuples(record: TdRecord): Register[] {
    const indices = record.defs("SubRegIndices");
    const columns = record.list("SubRegs").map((column) => this.evaluate(column));
    return Array.from({ length: Math.min(...columns.map((column) => column.length)) }, (_, row) => {
      const parts = columns.map((column) => column[row]);
      return this.add(parts.map((part) => part.name).join("_"), indices, parts);
    });
  }

  private evaluate(value: Value): readonly Register[] {
    if (value.kind === "def") return this.members(value.record);
    if (value.kind === "list") return this.union(value.items);
    if (value.kind !== "dag") throw errorAt("bad-register-set", `${spellValue(value)} is no set of registers`);
    const operator = spellValue(value.operator);
    const { args } = value;
    if (operator === "add") return this.union(args);
    if (operator === "sequence") return this.sequence(value);
    if (operator === "interleave") {
      const lists = args.map((arg) => this.evaluate(arg));
      const rows = Array.from({ length: Math.max(...lists.map((list) => list.length)) }, (_, row) =>
        lists.flatMap((list) => list[row] ?? []),
      );
      return [...new Set(rows.flat())];
    }
    const set = args.length > 0 ? this.evaluate(args[0]) : [];
    if (operator === "sub" || operator === "and") {
      const others = new Set(this.union(args.slice(1)));
      return set.filter((register) => others.has(register) === (operator === "and"));
    }
    const count = integerAt(value, 1);
    if (operator === "shl") return set.slice(count);
    if (operator === "trunc") return set.slice(0, count);
    if (operator === "decimate") return set.filter((_, i) => i % count === 0);
    if (operator !== "rotl" && operator !== "rotr") {
      throw errorAt("bad-register-set", `'${operator}' is no operator of register sets`, value.span);
    }
    const start = (operator === "rotl" ? count : -count) % set.length;
    return [...set.slice(start), ...set.slice(0, start)];
  }

  private union(values: readonly Value[]): Register[] {
    return [...new Set(values.flatMap((value) => this.evaluate(value)))];
  }

  private sequence(dag: DagValue): Register[] {
    const [format] = dag.args;
    const [from, to] = [integerAt(dag, 1), integerAt(dag, 2)];
    const step = dag.args.length > 3 ? integerAt(dag, 3) : from <= to ? 1 : -1;
    const length = Math.floor((to - from) / step) + 1;
    if (format.kind !== "string" || !(length <= MAX_SEQUENCE)) {
      throw errorAt(
        "bad-register-set",
        `a sequence is (sequence "R%u", from, to), of at most ${MAX_SEQUENCE} registers`,
        dag.span,
      );
    }
    return Array.from({ length }, (_, i) => {
      const name = format.value.replace(/%(\d*)([udix])/, (_match, width: string, base: string) =>
        (from + i * step).toString(base === "x" ? 16 : 10).padStart(Number(width), "0"),
      );
      const record = this.records.def(name);
      if (!record) throw errorAt("bad-register-set", `there is no register '${name}'`, dag.span);
      return this.members(record);
    }).flat();
  }
}

function integerAt(dag: DagValue, index: number): number {
  const value = index < dag.args.length ? asBigint(dag.args[index]) : undefined;
  if (value === undefined)
    throw errorAt("bad-register-set", `argument ${index + 1} of ${spellValue(dag)} must be an integer`, dag.span);
  return Number(value);
}
