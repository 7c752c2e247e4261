/** A description's records, read by the names of their classes, and what the importers find while they read them. */
import { createHash } from "node:crypto";
import { basename, dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { errorAt } from "../../dsl/diagnostics/diagnostic.js";
import { DiagnosticError, type Diagnostic, type SourceFile, type Span } from "../../dsl/diagnostics/index.js";
import type { RecordSet, TdRecord } from "../../dsl/index.js";
import { entryOf, Stateful, type HookRow, type RuleSource } from "../../runtime/mir/index.js";
import { bundledIncludes } from "../package-root.js";
import type { CodeReader } from "./code-reader.js";
import { placedAt, type Origin } from "./errors.js";
import { readInstruction, readIntrinsic, type Signature } from "./instructions.js";
import { RegisterModel, type RegisterClass } from "./register-classes.js";
import { readValueType, type ValueType } from "./value-types.js";

const MAX_RULE_TEXT = 240;
const PRELUDE_FOLDERS = /\b(?:llvm[\\/](?:Target|TableGen|IR|CodeGen)|include[\\/]tdsel)[\\/]/;
const DEFAULT_MODE = "DefaultMode";

export class Description extends Stateful {
  readonly diagnostics: Diagnostic[] = [];
  readonly hooks = new Map<string, HookRow>();
  /** The source files, by the names that `RuleSource` gives them. */
  readonly files = new Map<string, SourceFile>();
  readonly registers: RegisterModel;
  /** Whether it stands on LLVM's Target.td rather than on tdsel's base. */
  readonly isForLlvm: boolean;
  /** The hardware mode in which types and classes are being read. */
  mode = DEFAULT_MODE;
  /** Set whenever something has been read that depends on `mode`. */
  dependsOnMode = false;
  /** Counts the uses of hooks, so that an importer can tell whether a rule has any. */
  hookUses = 0;
  /** Counts all that an import notes here besides giving its result, which therefore cannot stand for another import. */
  sideEffects = 0;
  private readonly fileNames = new Map<SourceFile, string>();
  private readonly valueTypes = new Map<TdRecord, ValueType>();
  private readonly classTypes = new Map<RegisterClass, readonly ValueType[]>();
  private readonly signatures = new Map<TdRecord, Signature>();

  constructor(
    readonly records: RecordSet,
    readonly codeReader: CodeReader,
    includeDirs: readonly string[] = [],
    /** Leaves out the rules on scalable vectors, which can be checked but match no MIR that is read. */
    readonly isOnlyForSelecting = false,
  ) {
    super();
    const roots = [dirname(records.sources[0].path), ...includeDirs].map((folder) => resolve(folder));
    for (const file of records.sources) {
      const names = roots.map((root) => relative(root, resolve(file.path))).filter((name) => !isAbsolute(name));
      const [inside] = names.filter((name) => !name.startsWith("..")).sort((a, b) => a.length - b.length);
      // Shared rules are told by their names, wherever the description is.
      const shared = relative(bundledIncludes, resolve(file.path));
      const name = (shared.startsWith(`tdsel${sep}`) ? shared : (inside ?? names[0] ?? basename(file.path))).replaceAll(
        sep,
        "/",
      );
      this.fileNames.set(file, name);
      this.files.set(name, file);
    }
    this.isForLlvm = !records.classes.has("TdselBase");
    this.registers = new RegisterModel(this);
  }

  /** Runs an import. A fault becomes a diagnostic at `origin`, so that one run reports them all. */
  attempt<Result>(origin: Origin, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      this.diagnostics.push(...error.diagnostics.map((diagnostic) => placedAt(origin, diagnostic)));
      return undefined;
    }
  }

  /** Runs an import whose faults do not stop the description from being used. */
  leniently<Result>(work: () => Result): Result {
    const { diagnostics } = this;
    const reported = diagnostics.length;
    const result = work();
    for (let i = reported; i < diagnostics.length; i++) diagnostics[i] = { ...diagnostics[i], severity: "warning" };
    return result;
  }

  /** Imports the records of a class in order of definition, leaving out those at fault. */
  importEach<Result>(className: string, work: (record: TdRecord) => Result): Result[] {
    // A back end for LLVM may have a class of its own that is called like one of the extensions.
    const { path = "" } = this.records.classes.get(className)?.span.file ?? {};
    if (this.isForLlvm && !PRELUDE_FOLDERS.test(path)) return [];
    return this.records
      .derivedFrom(className)
      .map((record) => this.attempt(record, () => work(record)))
      .filter((result) => result !== undefined);
  }

  source(span: Span, text: string): RuleSource {
    const oneLine = /[^\S ]| {2}/.test(text) ? text.replaceAll(/\s+/g, " ") : text;
    return {
      file: this.fileNames.get(span.file) ?? basename(span.file.path),
      line: span.file.locate(span.start).line,
      text: oneLine.length > MAX_RULE_TEXT ? `${oneLine.slice(0, MAX_RULE_TEXT - 3)}...` : oneLine,
    };
  }

  /** Notes that a hook is needed, and returns its name. `type` is a type that the runtime exports. */
  declareHook(wanted: string, type: string, span: Span, code = ""): string {
    const name = wanted
      .replaceAll(/-(?=\d)/g, "minus")
      .replaceAll(/\W+/g, "_")
      .replace(/(?<=\w)_$/, "");
    const known = this.hooks.get(name);
    if (known && known.type !== type) {
      throw errorAt("hook-clash", `the hook '${name}' is used both as a ${known.type} and as a ${type}`, span);
    }
    if (!known) this.hooks.set(name, { name, type, source: this.source(span, wanted), ...(code && { code }) });
    this.hookUses++;
    this.sideEffects++;
    return name;
  }

  /** An anonymous record's number changes with each record before it, so its hook is named by its class and its code. */
  hookNameOf(record: TdRecord, code: string): string {
    const digest = (): string => createHash("sha256").update(code.replaceAll(/\s+/g, " ")).digest("hex").slice(0, 6);
    return record.anonymous ? `${record.superclasses.at(-1)}_${digest()}` : record.name;
  }

  /** What a record that varies by hardware mode is in the current one; any other record is itself. */
  inCurrentMode(record: TdRecord): TdRecord {
    if (!record.has("Modes")) return record;
    this.dependsOnMode = true;
    const modes = record.defs("Modes").map(({ name }) => name);
    const objects = record.defs("Objects");
    return objects[modes.indexOf(this.mode)] ?? objects[modes.indexOf(DEFAULT_MODE)] ?? objects[0];
  }

  /** Runs `work` once, and again for each other mode if its result depends on the mode. */
  inEveryMode<Result>(work: (mode: TdRecord | undefined) => Result): Result[] {
    const { mode: outerMode, dependsOnMode } = this;
    try {
      this.mode = DEFAULT_MODE;
      this.dependsOnMode = false;
      const results = [work(undefined)];
      for (const mode of this.dependsOnMode ? this.otherModes : []) {
        this.mode = mode.name;
        results.push(work(mode));
      }
      return results;
    } finally {
      this.mode = outerMode;
      this.dependsOnMode = dependsOnMode;
    }
  }

  get otherModes(): TdRecord[] {
    return this.records.derivedFrom("HwMode").filter(({ name }) => name !== DEFAULT_MODE);
  }

  valueType(record: TdRecord): ValueType {
    const chosen = this.inCurrentMode(record);
    return entryOf(this.valueTypes, chosen, () => readValueType(chosen));
  }

  typesOf(regClass: RegisterClass): readonly ValueType[] {
    let types = this.classTypes.get(regClass);
    if (!types) {
      const records = regClass.record.defs("RegTypes");
      types = records.map((record) => this.valueType(record));
      if (!records.some((record) => record.has("Modes"))) this.classTypes.set(regClass, types);
    }
    return types;
  }

  /** Of an `Instruction` or an `Intrinsic`. */
  signature(record: TdRecord): Signature {
    return entryOf(this.signatures, record, () =>
      record.isA("Intrinsic") ? readIntrinsic(record) : readInstruction(record, this),
    );
  }

  /** Of an opcode that every prelude declares. */
  signatureNamed(opcode: string): Signature {
    const record = this.records.def(opcode);
    if (!record) throw errorAt("no-prelude", `the description lacks the opcode ${opcode}; include "tdsel/Target.td"`);
    return this.signature(record);
  }

  opcodesListedBy(rule: TdRecord): string[] {
    return [...rule.defs("Opcodes"), ...rule.defs("Intrinsics")].map((opcode) => this.opcodeName(opcode));
  }

  /** How tables name an `Instruction` or an `Intrinsic`. */
  opcodeName(record: TdRecord): string {
    return record.isA("Intrinsic") ? (this.signature(record).intrinsic ?? "") : record.name;
  }
}
