/** Register classes and banks, and how they contain each other. */
import type { TdRecord } from "../../dsl/index.js";
import { entryOf, type RegisterClassRow } from "../../runtime/mir/index.js";
import type { Description } from "./description.js";
import { RegisterSets, type Register } from "./register-sets.js";

export interface RegisterClass {
  readonly record: TdRecord;
  /** As MIR writes it. */
  readonly name: string;
  readonly bits: number;
  readonly members: readonly Register[];
  /** Bit `id` is set for each member. */
  readonly mask: bigint;
  readonly isAllocatable: boolean;
}

export interface Bank {
  /** As MIR writes it. */
  readonly name: string;
  readonly classes: readonly RegisterClass[];
}

export class RegisterModel {
  readonly sets: RegisterSets;
  readonly classes: readonly RegisterClass[];
  readonly banks: readonly Bank[];
  /** Whether the description has no banks, so that they were made up from its classes. */
  readonly hasDerivedBanks: boolean;
  private readonly byRecord: Map<TdRecord, RegisterClass>;
  private readonly banksByClass = new Map<RegisterClass, readonly string[]>();
  private readonly indicesByRegister = new Map<Register, ReadonlySet<TdRecord>>();
  private readonly spansByLayout = new Map<string, readonly TdRecord[]>();

  constructor(private readonly description: Description) {
    const { records } = description;
    this.sets = new RegisterSets(records);
    this.classes = description.importEach("RegisterClass", (record) => this.readClass(record));
    this.byRecord = new Map(this.classes.map((regClass) => [regClass.record, regClass]));
    const declared = records
      .derivedFrom("RegisterBank")
      .filter((record) => record.string("Name") !== "")
      .map((record) => ({
        name: bankName(record),
        classes: record.defs("RegisterClasses").flatMap((regClass) => this.byRecord.get(regClass) ?? []),
      }));
    this.hasDerivedBanks = declared.length === 0;
    this.banks = this.hasDerivedBanks
      ? this.deriveBanks()
      : description.isForLlvm
        ? declared.map((bank) => this.withParts(bank))
        : declared;
  }

  /** The class that a record stands for in an operand list or a pattern, if any. */
  classOf(record: TdRecord): RegisterClass | undefined {
    const chosen = this.description.inCurrentMode(record);
    return this.byRecord.get(chosen) ?? (chosen.isSet("RegClass") ? this.classOf(chosen.def("RegClass")) : undefined);
  }

  /** The banks in which a register of this class can be. The first is the class's own. */
  banksOf(regClass: RegisterClass): readonly string[] {
    let names = this.banksByClass.get(regClass);
    if (!names) {
      const having = (test: (other: RegisterClass) => boolean): string[] =>
        this.banks.filter((bank) => bank.classes.some(test)).map((bank) => bank.name);
      names = [
        ...new Set([...having((other) => other === regClass), ...having((other) => this.covers(other, regClass))]),
      ];
      if (names.length === 0) names = having((other) => (other.mask & regClass.mask) !== 0n);
      this.banksByClass.set(regClass, names);
    }
    return names;
  }

  /** Null for a class whose registers lie in several banks, or in none. */
  ownBankOf(regClass: RegisterClass): string | null {
    const banks = this.banksOf(regClass);
    const isCovered = this.banks.some((bank) => bank.classes.some((other) => this.covers(other, regClass)));
    return isCovered || banks.length === 1 ? banks[0] : null;
  }

  /** The largest class that has a register, among those of a bank if there is one. */
  classOfRegister(register: Register): RegisterClass | undefined {
    const bit = 1n << BigInt(register.id);
    return this.byPreference().find((regClass) => (regClass.mask & bit) !== 0n);
  }

  /** The largest subclass whose registers all have the part `index`. */
  subclassWith(regClass: RegisterClass, index: TdRecord): RegisterClass | undefined {
    if (this.sharedIndices(regClass).has(index)) return regClass;
    return this.subclassesOf(regClass).find((candidate) => this.sharedIndices(candidate).has(index));
  }

  rows(): RegisterClassRow[] {
    const claimed = new Set<Register>();
    const registers = new Map<RegisterClass, string>();
    for (const regClass of this.byPreference()) {
      const own = regClass.members.filter((member) => !claimed.has(member));
      own.forEach((member) => claimed.add(member));
      registers.set(regClass, own.map((member) => member.name).join(" "));
    }
    return this.classes.map((regClass) => {
      const subclasses = this.subclassesOf(regClass);
      const subRegisters = new Map<string, string>();
      for (const candidate of [regClass, ...subclasses]) {
        for (const { name } of this.sharedIndices(candidate)) {
          if (!subRegisters.has(name.toLowerCase())) subRegisters.set(name.toLowerCase(), candidate.name);
        }
      }
      return {
        name: regClass.name,
        bits: regClass.bits,
        bank: this.ownBankOf(regClass),
        subclasses: subclasses.map(({ name }) => name),
        subRegisters: Object.fromEntries(subRegisters),
        registers: registers.get(regClass) ?? "",
      };
    });
  }

  private preferred: readonly RegisterClass[] | undefined;

  private byPreference(): readonly RegisterClass[] {
    const rank = (regClass: RegisterClass): number => (this.ownBankOf(regClass) ? 0 : 1);
    return (this.preferred ??= this.classes.toSorted(
      (a, b) => rank(a) - rank(b) || b.members.length - a.members.length,
    ));
  }

  private covers(whole: RegisterClass, part: RegisterClass): boolean {
    return part.mask !== 0n && (whole.mask & part.mask) === part.mask;
  }

  private subclassesOf(regClass: RegisterClass): RegisterClass[] {
    return this.classes
      .filter(
        (other) =>
          other !== regClass && other.isAllocatable && other.bits === regClass.bits && this.covers(regClass, other),
      )
      .sort((a, b) => b.members.length - a.members.length);
  }

  private readonly indicesByClass = new Map<RegisterClass, ReadonlySet<TdRecord>>();

  private sharedIndices(regClass: RegisterClass): ReadonlySet<TdRecord> {
    return entryOf(this.indicesByClass, regClass, () => {
      const sets = regClass.members.map((member) => this.indicesOf(member));
      return new Set([...(sets[0] ?? [])].filter((index) => sets.every((set) => set.has(index))));
    });
  }

  /** A register's own parts, their parts, and the indices that span several of its parts. */
  private indicesOf(register: Register): ReadonlySet<TdRecord> {
    return entryOf(this.indicesByRegister, register, () => {
      const direct = register.parts.map(([index]) => index);
      const inner = register.parts.flatMap(([, part]) => [...this.indicesOf(part)]);
      return new Set([...direct, ...inner, ...this.indicesWithin(direct, inner)]);
    });
  }

  private indicesWithin(direct: readonly TdRecord[], inner: readonly TdRecord[]): readonly TdRecord[] {
    const layout = [...direct, ...new Set(inner)].map(({ name }) => name).join(" ");
    return entryOf(this.spansByLayout, layout, () => {
      const end = (index: TdRecord): number => index.int("Offset") + index.int("Size");
      const edges = new Set(direct.flatMap((index) => [index.int("Offset"), end(index)]));
      const isComposed = (index: TdRecord): boolean => {
        const outer = index.has("ComposedOf") ? index.defs("ComposedOf").at(0) : undefined;
        return outer !== undefined && (direct.includes(outer) || isComposed(outer));
      };
      const spans = (index: TdRecord): boolean =>
        direct.length > 1 &&
        edges.has(index.int("Offset")) &&
        edges.has(end(index)) &&
        index.int("Size") > direct[0].int("Size") &&
        index.int("Size") < Math.max(...edges);
      return this.description.records.derivedFrom("SubRegIndex").filter((index) => isComposed(index) || spans(index));
    });
  }

  private readClass(record: TdRecord): RegisterClass {
    const members = this.sets.members(record);
    const sizes = this.description.inEveryMode(
      () => this.description.valueType(record.defs("RegTypes")[0] ?? record).size,
    );
    return {
      record,
      name: record.name.toLowerCase(),
      bits: record.int("Size") || Math.max(...sizes),
      members,
      mask: members.reduce((mask, member) => mask | (1n << BigInt(member.id)), 0n),
      isAllocatable: record.bit("isAllocatable"),
    };
  }

  /** In LLVM a bank also has the classes of its registers' parts. */
  private withParts({ name, classes }: Bank): Bank {
    const held = classes.flatMap(({ members }) => members).reduce((mask, member) => mask | unitsOf(member), 0n);
    const implied = this.classes.filter((other) => other.mask !== 0n && (other.mask & held) === other.mask);
    return {
      name,
      classes: [...new Set([...classes, ...implied.toSorted((a, b) => b.members.length - a.members.length)])],
    };
  }

  /** One bank for each group of allocatable classes whose registers overlap. */
  private deriveBanks(): Bank[] {
    let groups: { units: bigint; classes: RegisterClass[] }[] = [];
    for (const regClass of this.classes.filter(({ isAllocatable, members }) => isAllocatable && members.length > 0)) {
      const units = regClass.members.reduce((mask, member) => mask | unitsOf(member), 0n);
      const joined = groups.filter((group) => (group.units & units) !== 0n);
      const group = {
        units: joined.reduce((mask, other) => mask | other.units, units),
        classes: [...joined.flatMap(({ classes }) => classes), regClass],
      };
      groups = [...groups.filter((other) => !joined.includes(other)), group];
    }
    return groups
      .map(({ classes }) => classes.sort((a, b) => a.record.order - b.record.order))
      .sort((a, b) => a[0].record.order - b[0].record.order)
      .map((classes) => ({
        name: `${classes[0].name}bank`,
        classes: classes.toSorted((a, b) => a.bits - b.bits || b.members.length - a.members.length),
      }));
  }
}

/** The bits of a register and of all its parts. */
function unitsOf(register: Register): bigint {
  return register.parts.reduce((mask, [, part]) => mask | unitsOf(part), 1n << BigInt(register.id));
}

export function bankName(record: TdRecord): string {
  return record.string("Name").toLowerCase();
}
