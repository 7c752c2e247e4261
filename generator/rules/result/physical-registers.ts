/** The physical registers that a rule's steps name, write and read. */
import { errorAt } from "../../../dsl/diagnostics/diagnostic.js";
import type { TdRecord } from "../../../dsl/index.js";
import type { Arg, BuildStep } from "../../../runtime/engine/index.js";
import { isOn, type Description } from "../../model/index.js";
import type { Rule } from "../import-rule.js";

function registersByName({ records }: Description): Map<string, TdRecord> {
  return new Map(records.derivedFrom("Register").map((record) => [record.name.toLowerCase(), record]));
}

function namedBy(description: Description, args: readonly Arg[]): TdRecord[] {
  return args.flatMap((arg) => (arg.kind === "phys" ? (description.state(registersByName).get(arg.value) ?? []) : []));
}

export function implicitWrites({ records }: Description, { opcode }: BuildStep): TdRecord[] {
  return records.def(opcode)?.defs("Defs") ?? [];
}

export function implicitReads({ records }: Description, { opcode }: BuildStep): TdRecord[] {
  return records.def(opcode)?.defs("Uses") ?? [];
}

export function readsOf(description: Description, step: BuildStep): TdRecord[] {
  return [...namedBy(description, step.uses), ...implicitReads(description, step)];
}

export function overlapsAny({ registers: { sets } }: Description, register: TdRecord, others: TdRecord[]): boolean {
  return others.some((other) => sets.overlap(sets.register(register), sets.register(other)));
}

/** `registersFor` gives the arguments that one may turn out to be. */
export function refuseRegistersOutsideClasses(
  description: Description,
  steps: readonly BuildStep[],
  registersFor: (arg: Arg) => readonly Arg[] = (arg) => [arg],
): void {
  for (const { opcode, defs, uses } of steps) {
    [...defs, ...uses].forEach((arg, index) => {
      for (const register of namedBy(description, registersFor(arg))) {
        const signature = description.signatureNamed(opcode);
        const { regClass } = (index < defs.length ? signature.defs[index] : signature.uses[index - defs.length]) ?? {};
        if (!regClass || regClass.members.includes(description.registers.sets.register(register))) continue;
        const message = `'${register.name}' is not in the class '${regClass.record.name}', which operand ${index} of '${opcode}' needs`;
        throw errorAt(faultCode(description, "register-outside-class"), message);
      }
    });
  }
}

/** What the operand forms of `rule` can yield in place of an argument. */
export function yieldsOfForms(
  rule: Rule,
  arg: Arg,
  tables: ReadonlyMap<string, readonly Rule[]>,
  outer: readonly Rule[] = [],
): Arg[] {
  if (arg.kind !== "operand" || outer.includes(rule)) return [];
  const check = rule.checks.find((check) => check.kind === "forms" && check.slot === arg.slot);
  return (check?.kind === "forms" ? (tables.get(`forms:${check.name}`) ?? []) : []).flatMap((form) => {
    const result = form.results[arg.index];
    return result ? [result, ...yieldsOfForms(form, result, tables, [...outer, rule])] : [];
  });
}

/** A step such as a compare is there only for what it writes, so another may not overwrite that before it is read. */
export function refuseOverwrittenRegisters(description: Description, steps: readonly BuildStep[]): void {
  const writesOf = (step: BuildStep): TdRecord[] => [
    ...namedBy(description, step.defs),
    ...implicitWrites(description, step),
  ];
  steps.slice(0, -2).forEach((step, index) => {
    const [record, written] = [description.records.def(step.opcode), writesOf(step)];
    if (!record || written.length === 0 || step.defs.some((def) => def.kind !== "phys")) return;
    if (["hasSideEffects", "mayStore", "isCall"].some((field) => isOn(record, field))) return;
    const later = steps.slice(index + 1);
    const reads = (register: TdRecord, by: BuildStep): boolean =>
      overlapsAny(description, register, readsOf(description, by));
    const nextOf = (register: TdRecord): number =>
      later.findIndex((other) => reads(register, other) || writesOf(other).includes(register));
    if (written.some((register) => nextOf(register) >= 0 && reads(register, later[nextOf(register)]))) return;
    for (const register of written) {
      const reader = later.find((other) => reads(register, other));
      if (!reader) continue;
      const message = `'${later[nextOf(register)].opcode}' overwrites ${register.name} between '${step.opcode}' and '${reader.opcode}'; build it first, and use its result by name`;
      throw errorAt("clobbered-register", message);
    }
  });
}

/** LLVM's own tools let these faults pass, so there they only keep the pattern from being imported. */
export function faultCode({ isForLlvm }: Description, code: "register-outside-class" | "bad-sub-register"): string {
  return isForLlvm ? "unsupported-pattern" : code;
}
