/** The tables that describe the machine and its pipeline, as opposed to its rules. */
import { errorAt } from "../../dsl/diagnostics/diagnostic.js";
import type { TdRecord } from "../../dsl/index.js";
import { Pipeline } from "../../runtime/pipeline/pipeline.js";
import type { BankRow, InstructionRow, MachineTables, PipelineTables } from "../../runtime/mir/index.js";
import { importConditions } from "../rules/expr/import-expr.js";
import { bankName, suggestion, type Description } from "../model/index.js";
import { importSettings } from "./settings.js";

function featureNames(record: TdRecord, field: string): string[] {
  return record.defs(field).map((feature) => feature.string("Name"));
}

export function importMachine(description: Description, instructions: readonly InstructionRow[]): MachineTables {
  const widths = description.importEach("PointerWidth", (record) =>
    record.ints("AddressSpaces").map((space) => [space, record.int("Bits")] as const),
  );
  const architecture = (
    name: string,
    bits: number,
  ): Pick<MachineTables["architectures"][number], "name" | "pointerBits"> => ({
    name,
    pointerBits: Object.fromEntries([[0, bits], ...widths.flat()]),
  });
  const architectures = description.importEach("TargetArchitecture", (record) => ({
    ...architecture(record.string("Name"), record.int("PointerBits")),
    features: featureNames(record, "Features"),
    processor: record.string("DefaultProcessor"),
  }));
  return {
    architectures:
      architectures.length > 0
        ? architectures
        : [{ ...architecture("", guessPointerBits(description)), features: [], processor: "" }],
    features: importFeatures(description),
    processors: description.importEach("Processor", (record) => ({
      name: record.string("Name"),
      features: featureNames(record, "Features"),
    })),
    options: description.importEach("TargetOption", (record) => ({
      name: record.string("Name"),
      initial: record.string("Initial"),
      help: record.string("Help"),
    })),
    banks: importBanks(description),
    settings: importSettings(description),
    classes: description.registers.rows(),
    registerUnits: Object.fromEntries(
      description.importEach("Register", (record) => description.registers.sets.unitRow(record)).flat(),
    ),
    instructions,
  };
}

/** A description may begin to read a feature that one which it includes calls unused. */
function importFeatures(description: Description): MachineTables["features"] {
  const unused = description.importEach("UnusedFeatures", (record) =>
    record.strings("Names").map((name) => ({ name, implies: featureNames(record, "Implies"), isUnused: true })),
  );
  const read = description.importEach("SubtargetFeature", (record) => ({
    name: record.string("Name"),
    implies: featureNames(record, "Implies"),
  }));
  return [...read, ...unused.flat()];
}

/** The width of the largest class of plain integers, which is where most machines keep addresses. */
function guessPointerBits(description: Description): number {
  const sized = description.registers.classes.flatMap(({ record, members, isAllocatable }) => {
    const type = description.valueType(record.defs("RegTypes")[0]);
    return isAllocatable && type.isInteger && !type.isVector && type.size >= 16 && type.size <= 64
      ? [[members.length, type.size]]
      : [];
  });
  return sized.sort((a, b) => b[0] - a[0] || b[1] - a[1])[0]?.[1] ?? 64;
}

function importBanks(description: Description): BankRow[] {
  const stated = description.importEach("DefaultClass", (record) => ({
    bank: bankName(record.def("Bank")),
    row: {
      name: record.def("Class").name.toLowerCase(),
      types: record.defs("Types").map((type) => description.valueType(type).shape),
      when: importConditions(description, record.defs("Predicates")),
    },
  }));
  return description.registers.banks.map(({ name, classes }) => ({
    name,
    classes: [
      ...stated.filter(({ bank }) => bank === name).map(({ row }) => row),
      ...classes
        .filter(({ isAllocatable }) => isAllocatable)
        .toSorted((a, b) => a.bits - b.bits)
        .map((regClass) => ({ name: regClass.name })),
    ],
  }));
}

export function importPipeline(description: Description): PipelineTables {
  const known = [...Pipeline.standardNames];
  const passNamed = (name: string): string | undefined => {
    if (name === "" || known.includes(name)) return name || undefined;
    throw errorAt(
      "unknown-pass",
      `there is no pass '${name}' yet${suggestion(name, known) || `; known: ${known.join(", ")}`}`,
    );
  };
  const hook = (record: TdRecord, type: string): string =>
    description.declareHook(record.string("HookName"), type, record.span);
  const passes = description.importEach("TargetPass", (record) => {
    const [before, after] = [passNamed(record.string("Before")), passNamed(record.string("After"))];
    if (before ?? after) known.push(record.string("Name"));
    const place = before ? { before } : after ? { after } : {};
    const traits = { optional: record.bit("Optional"), ...(record.bit("RepairsInput") && { repairsInput: true }) };
    return { name: record.string("Name"), hook: hook(record, "PassHook"), ...traits, ...place };
  });
  const ownOutput = description
    .importEach("OutputWithoutLlc", (record) => ({
      format: record.string("Format"),
      assembler: record.strings("Assembler"),
      translatorFlags: record.strings("TranslatorFlags"),
    }))
    .at(-1);
  return {
    ...(ownOutput && { ownOutput }),
    passes,
    omitted: description.importEach("OmitPass", (record) => passNamed(record.string("Name")) ?? ""),
    outputs: description.importEach("OutputFormat", (record) => ({
      name: record.string("Name"),
      hook: hook(record, "OutputHook"),
    })),
    refusedConventions: description.importEach("UntranslatedConvention", (record) => record.string("Name")),
  };
}
