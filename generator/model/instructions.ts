/** The operands and properties of instructions and intrinsics. */
import { errorAt } from "../../dsl/diagnostics/diagnostic.js";
import type { DagValue, TdRecord, Value } from "../../dsl/index.js";
import type { InstructionRow } from "../../runtime/mir/index.js";
import type { Description } from "./description.js";
import { suggestion } from "./errors.js";
import type { RegisterClass } from "./register-classes.js";

export interface OperandInfo {
  /** The parts of a compound operand share its name. */
  readonly name: string | undefined;
  /** What the operand list says, such as a register class or an immediate's operand. */
  readonly record?: TdRecord;
  /** Whether the operand must be a register, cannot be one, or may be either. */
  readonly role: "register" | "other" | "any";
  readonly regClass?: RegisterClass;
  /** -1 unless a generic operand. */
  readonly typeIndex: number;
  readonly isPointer?: boolean;
  /** The `ValueType` that an intrinsic fixes. */
  readonly type?: TdRecord;
  readonly defaultValue?: Value;
}

export const ANY_OPERAND: OperandInfo = { name: undefined, role: "any", typeIndex: -1 };

/** An instruction, or a call of an intrinsic. */
export interface Signature {
  readonly record: TdRecord;
  readonly opcode: string;
  readonly intrinsic?: string;
  readonly defs: readonly OperandInfo[];
  /** Without the intrinsic's own operand. */
  readonly uses: readonly OperandInfo[];
  readonly hasMoreDefs: boolean;
  readonly hasMoreUses: boolean;
  readonly isGeneric: boolean;
  readonly isCommutable: boolean;
}

export const INTRINSIC_OPCODES = [
  "G_INTRINSIC",
  "G_INTRINSIC_W_SIDE_EFFECTS",
  "G_INTRINSIC_CONVERGENT",
  "G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS",
];

const PROPERTY_FIELDS = Object.entries({
  Generic: "isPreISelOpcode",
  MayLoad: "mayLoad",
  MayStore: "mayStore",
  HasSideEffects: "hasSideEffects",
  Terminator: "isTerminator",
  Barrier: "isBarrier",
  Call: "isCall",
  Convergent: "isConvergent",
  Commutable: "isCommutable",
  MayRaiseFPException: "mayRaiseFPException",
});

export function isOn(record: TdRecord, field: string): boolean {
  const value = record.value(field);
  return value?.kind === "bit" ? value.value : value !== undefined && record.isSet(field) && record.bit(field);
}

export function intrinsicName(record: TdRecord): string {
  return record.string("LLVMName") || `llvm.${record.name.replace(/^int_/, "").replaceAll("_", ".")}`;
}

export function readInstruction(record: TdRecord, description: Description): Signature {
  const isGeneric = isOn(record, "isPreISelOpcode");
  const [defs, hasMoreDefs] = readOperands(record.dag("OutOperandList"), isGeneric, description);
  const [uses, hasMoreUses] = readOperands(record.dag("InOperandList"), isGeneric, description);
  return {
    record,
    opcode: record.name,
    defs,
    uses,
    hasMoreDefs: hasMoreDefs || INTRINSIC_OPCODES.includes(record.name),
    hasMoreUses,
    isGeneric,
    isCommutable: isOn(record, "isCommutable"),
  };
}

function readOperands(list: DagValue, isGeneric: boolean, description: Description): [OperandInfo[], boolean] {
  const operands: OperandInfo[] = [];
  let isVariadic = false;
  list.args.forEach((arg, index) => {
    // `(addr $base, $offset):$a` names the parts too.
    const value = arg.kind === "dag" ? arg.operator : arg;
    if (value.kind !== "def")
      throw errorAt("bad-operand-list", `operand ${index + 1} of this list has no class or type`, list.span);
    const { record } = value;
    const name = list.names[index];
    const parts = record.has("MIOperandInfo") ? record.dag("MIOperandInfo").args : [];
    const defaults = record.has("DefaultOps") ? record.dag("DefaultOps").args : [];
    if (record.name === "variable_ops") isVariadic = true;
    else if (parts.length === 0) operands.push(readOperand(record, name, defaults[0], isGeneric, description));
    else {
      parts.forEach((part, i) => {
        if (part.kind === "def") operands.push(readOperand(part.record, name, defaults[i], isGeneric, description));
      });
    }
  });
  return [operands.slice(), isVariadic];
}

function readOperand(
  record: TdRecord,
  name: string | undefined,
  defaultValue: Value | undefined,
  isGeneric: boolean,
  description: Description,
): OperandInfo {
  const index = record.isA("TypedOperand") && /^OPERAND_GENERIC_(\d+)$/.exec(record.string("OperandType"))?.[1];
  const regClass = index ? undefined : description.registers.classOf(record);
  const isEither = regClass || record.isA("OperandForms") || (!isGeneric && !record.isA("Operand"));
  const role = index || record.isA("RegisterClass") ? "register" : isEither ? "any" : "other";
  const isPointer = !!index && record.bit("IsPointer");
  return { name, record, defaultValue, role, regClass, typeIndex: index ? Number(index) : -1, isPointer };
}

export function readIntrinsic(record: TdRecord): Signature {
  const properties = record.defs("IntrProperties");
  const has = (name: string): boolean => properties.some((property) => property.name === name);
  const immediates = properties
    .filter((property) => property.isA("ImmArg"))
    .map((property) => property.int("ArgNo") - 1);
  const results = record.defs("RetTypes").filter((type) => type.def("VT").name !== "isVoid");
  const parameters = record.defs("ParamTypes");
  const hasMoreUses = parameters.at(-1)?.name === "llvm_vararg_ty";
  const all = [...results, ...parameters.slice(0, hasMoreUses ? -1 : undefined)];
  const overloaded = all.flatMap((type, position) => (type.bit("isAny") ? [position] : []));
  const operands = all.map((type, position): OperandInfo => {
    if (immediates.includes(position - results.length)) return { name: undefined, role: "other", typeIndex: -1 };
    const isSameAsOther = type.superclasses.at(-1) === "LLVMMatchType";
    const typeIndex = isSameAsOther ? (overloaded[type.int("Number")] ?? position) : position;
    return { name: undefined, role: "register", typeIndex, type: type.def("VT") };
  });
  const hasEffects = !has("IntrNoMem") || has("IntrHasSideEffects");
  return {
    record,
    opcode: INTRINSIC_OPCODES[(hasEffects ? 1 : 0) + (has("IntrConvergent") ? 2 : 0)],
    intrinsic: intrinsicName(record),
    defs: operands.slice(0, results.length),
    uses: operands.slice(results.length),
    hasMoreDefs: false,
    hasMoreUses,
    isGeneric: true,
    isCommutable: has("Commutative"),
  };
}

/** `inferred` are the properties that the instruction's patterns show, for fields that it leaves unset. */
export function instructionRow(signature: Signature, inferred: ReadonlySet<string> = new Set()): InstructionRow {
  const { record, defs, uses } = signature;
  const holds = ([name, field]: [string, string]): boolean =>
    isOn(record, field) || (inferred.has(name) && !record.isSet(field));
  const properties = PROPERTY_FIELDS.filter(holds).map(([name]) => name);
  if (signature.hasMoreDefs || signature.hasMoreUses) properties.push("Variadic");
  if (record.name.startsWith("DBG_") || record.isA("Annotation")) properties.push("Debug");
  const [implicitDefs, implicitUses] = [registerNames(record, "Defs"), registerNames(record, "Uses")];
  const lists = { properties, implicitDefs, implicitUses, earlyClobbers: earlyClobbersOf(signature) };
  return {
    name: signature.opcode,
    defs: signature.hasMoreDefs ? -1 : defs.length,
    operands: defs.concat(uses).map(({ regClass, typeIndex }) => regClass?.name ?? (typeIndex >= 0 ? typeIndex : null)),
    ...Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0)),
  };
}

export function registerNames(record: TdRecord, field: string): string[] {
  return record.has(field) ? record.defs(field).map(({ name }) => name.toLowerCase()) : [];
}

/** The names of an operand list, with those that it gives to the parts of a compound operand. */
function namesIn(list: DagValue): string[] {
  return list.args.flatMap((arg, i) => [list.names[i] ?? [], arg.kind === "dag" ? namesIn(arg) : []].flat());
}

/** It checks the ties too, which only the register allocator needs to know. */
function earlyClobbersOf({ record, defs }: Signature): number[] {
  const constraints = record.has("Constraints") ? record.string("Constraints") : "";
  if (constraints === "") return [];
  const [results, operands] = [namesIn(record.dag("OutOperandList")), namesIn(record.dag("InOperandList"))];
  const fault = (problem: string): Error =>
    errorAt("bad-constraint", `the Constraints of '${record.name}' ${problem}`, record.span);
  const clobbered: string[] = [];
  for (const text of constraints
    .split(",")
    .map((part) => part.trim())
    .filter(Boolean)) {
    const found = /^@earlyclobber\s+\$(\w+)(?:\.\w+)?$|^\$(\w+)(?:\.\w+)?\s*=\s*\$(\w+)(?:\.\w+)?$/.exec(text);
    if (!found) throw fault(`hold '${text}', which is neither '$result = $operand' nor '@earlyclobber $result'`);
    const names = found.slice(1).filter(Boolean);
    const known = [...results, ...operands];
    const stranger = names.find((name) => !known.includes(name));
    if (stranger) throw fault(`name $${stranger}, which it does not have${suggestion(stranger, known)}`);
    if (found[1]) clobbered.push(found[1]);
    else if (!names.some((name) => results.includes(name)) || !names.some((name) => operands.includes(name)))
      throw fault(`tie $${names.join(" to $")}, but a tie joins a result and an operand`);
  }
  return defs.flatMap(({ name }, index) => (name && clobbered.includes(name) ? [index] : []));
}
