/** Imports what lets the selector treat the flags as a value. */
import { errorAt } from "../../dsl/diagnostics/diagnostic.js";
import { asBigint, type DagValue, type TdRecord } from "../../dsl/index.js";
import { spellValue } from "../../dsl/values/print.js";
import { operandRef, ROOT_SLOT } from "../../runtime/engine/index.js";
import type {
  FlagTables,
  InstrTemplate,
  ShortcutRow,
  SubsumptionRow,
} from "../../runtime/passes/select/flag-tables.js";
import { checkOperandCount, type Description } from "../model/index.js";
import { extendScope, importExpr, operatorOf, ROOT_SCOPE } from "../rules/expr/import-expr.js";

export function importFlags(description: Description): { flags?: FlagTables } {
  const [stated] = description.importEach("FlagsRegister", (record) => {
    if (record !== description.records.derivedFrom("FlagsRegister")[0])
      throw errorAt("bad-flags", "a description has one FlagsRegister");
    return record;
  });
  const register = (): TdRecord => {
    if (!stated) throw errorAt("bad-flags", "this needs a FlagsRegister");
    return stated.def("Reg");
  };
  const subsumptions = description.importEach("Subsumes", (record) => readSubsumption(description, record, register()));
  const shortcuts = description.importEach("FlagsShortcut", (record) => readShortcut(description, record, register()));
  if (!stated) return {};
  const source = description.source(stated.span, `${register().name} holds a value that several readers share`);
  return { flags: { source, register: register().name.toLowerCase(), subsumptions, shortcuts } };
}

function readSubsumption(description: Description, record: TdRecord, flags: TdRecord): SubsumptionRow {
  const [whole, part] = [record.def("Whole"), record.def("Part")].map((it) => description.signature(it));
  const written = whole.record.defs("Defs");
  if (written.length !== 1 || written[0] !== flags)
    throw errorAt("bad-flags", `'${whole.opcode}' must have just ${flags.name} in its Defs`);
  if (part.uses.length !== whole.uses.length || ![0, whole.defs.length].includes(part.defs.length))
    throw errorAt("bad-flags", `'${part.opcode}' must have the operands of '${whole.opcode}', and its results or none`);
  const source = description.source(record.span, `${whole.opcode} subsumes ${part.opcode}`);
  return { source, whole: whole.opcode, part: part.opcode };
}

function templateOf(description: Description, dag: DagValue): InstrTemplate {
  const { opcode, uses, record } = description.signature(operatorOf(dag));
  checkOperandCount(record, uses.length, dag.args.length, dag.span);
  const stated = dag.args.map((arg, i) => {
    const value = asBigint(arg);
    if (value !== undefined && uses[i].record?.isA("RegisterClass")) {
      const message = `operand ${i} of '${opcode}' is a register, so it is never the immediate ${value}`;
      throw errorAt("bad-flags", message, dag.span);
    }
    return value !== undefined ? Number(value) : arg.kind === "def" ? arg.record.name.toLowerCase() : null;
  });
  return { opcode, uses: stated };
}

function readShortcut(description: Description, record: TdRecord, flags: TdRecord): ShortcutRow {
  const restore = record.dag("Restore");
  const save = restore.args.find((arg) => arg.kind === "dag");
  const has = (dag: DagValue, field: string): boolean =>
    operatorOf(dag).isA("Instruction") && operatorOf(dag).defs(field).includes(flags);
  const isOpen = restore.args.some((arg) => arg !== save && (arg.kind === "dag" || arg.kind === "unset"));
  if (!save || isOpen || !has(restore, "Defs") || !has(save, "Uses") || has(save, "Defs")) {
    const message = `this must be an instruction that writes ${flags.name}, of constants and one that only reads it`;
    throw errorAt("bad-flags", message, restore.span);
  }
  const code = record.isSet("Code") ? record.def("Code") : undefined;
  const positionIn = (reader: TdRecord): number => {
    const { defs, uses } = description.signature(reader);
    return code ? [...defs, ...uses].findIndex((operand) => operand.record === code) : -1;
  };
  const listed = record.defs("Readers");
  const readers = (listed.length > 0 ? listed : description.records.derivedFrom("Instruction"))
    .filter((it) => it.defs("Uses").includes(flags) && (!code || positionIn(it) >= 0))
    .map((it) => [it.name, positionIn(it)] as const);
  const { defs } = description.signature(operatorOf(save));
  const names = save.names.flatMap((name, i) =>
    name === undefined ? [] : [[name, { sort: "operand", expr: operandRef(ROOT_SLOT, defs.length + i) }] as const],
  );
  const instead =
    code && importExpr(description, record.dag("Instead"), "int", extendScope(ROOT_SCOPE, new Map(names)));
  const asked = code ? `, for the code ${record.int("Asked")}` : "";
  return {
    source: description.source(record.span, `${spellValue(restore)} is not needed${asked}`),
    saver: templateOf(description, save),
    restorer: templateOf(description, restore),
    readers: Object.fromEntries(readers),
    ...(instead && { codes: { asked: record.int("Asked"), instead } }),
  };
}
