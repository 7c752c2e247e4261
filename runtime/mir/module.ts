/** The LLVM IR that a MIR file embeds. It is carried through as text, and searched for the little that passes need. */
import { type Attributes, readAttributes, splitAtArguments } from "./ir/attributes.js";
import { IrBodies } from "./ir/bodies.js";
import { GLOBAL_NAME, nameOf } from "./ir/names.js";
import { Stateful } from "./states.js";

/** The ways of finding a thread-local variable. Each assumes more than the one before it, and is quicker. */
export const THREAD_LOCAL_MODELS = ["general-dynamic", "local-dynamic", "initial-exec", "local-exec"] as const;
type ThreadLocalModel = (typeof THREAD_LOCAL_MODELS)[number];

/** How the IR declares a function or a variable. */
export interface GlobalDeclaration {
  /** Its whole line. */
  readonly text: string;
  /** Whether its address is fixed when this module is linked. */
  readonly isLocal: boolean;
  readonly isThreadLocal: boolean;
  /** The model that a thread-local variable asks for. */
  readonly threadLocalModel: ThreadLocalModel;
  /** Whether its address may be null. */
  readonly isExternWeak: boolean;
  /** What a variable's line states, in bytes; otherwise 1. */
  readonly align: number;
}

const DECLARATION = new RegExp(
  String.raw`^ *(?:(${GLOBAL_NAME}) *=|(?:define|declare) [^@\n]*(${GLOBAL_NAME}) *\().*$`,
  "gm",
);
const DEFINITION = /^ *(?:(%(?:"[^"]*"|[\w.$-]+)) = type (.*)|(![\w.]+) = (?:distinct )?!\{(.*)\})/gm;
const FLAG = /^ *i32 \d+, *!"([^"]*)", *(?:!"([^"]*)"|i\d+ (-?\w+))?/;
/** All but the functions' bodies, the comments and the debug information. */
const OUTLINE_LINE =
  /\n *(?:@|target |define |declare |attributes |%(?:"[^"\n]*"|[\w.$-]+) = type |![^\s]+ = (?:distinct )?!\{).*/g;

/** What the functions of one file share: the embedded IR. */
export class MachineModule extends Stateful {
  private globals: Map<string, GlobalDeclaration> | undefined;
  private readonly attributeGroups = new Map<string, string>();
  private definitions: Map<string, string> | undefined;
  private mentioned: Set<string> | undefined;
  private readonly attributesByText = new Map<string, Attributes>();
  private latestAttributes: [functionName: string, attributes: Attributes] | undefined;
  private flagValues: Map<string, string> | undefined;
  private codeModels: string[] | undefined;
  private readonly bodies = new IrBodies(() => this.irPieces());
  private whole: string | undefined;
  private outlined: string | undefined;
  /** The IR as whole lines, indented as in the file, a few at a time. */
  readonly irPieces: () => Iterable<string>;

  constructor(ir: string | (() => Iterable<string>) = "") {
    super();
    this.irPieces = typeof ir === "string" ? () => (ir ? [ir] : []) : ir;
  }

  /** The whole IR, which then stays in memory; `outline` is enough for most. Empty if there is none. */
  get ir(): string {
    return (this.whole ??= [...this.irPieces()].join(""));
  }

  /** The IR's lines that give the target, types, globals, heads of functions, attributes and plain metadata. */
  get outline(): string {
    return (this.outlined ??= Array.from(this.irPieces(), outlineOf).join(""));
  }

  /** Empty if it states none. */
  get dataLayout(): string {
    return /^ *target datalayout = "(.*)"/m.exec(this.outline)?.[1] ?? "";
  }

  get triple(): string | undefined {
    return /^ *target triple = "(.*)"/m.exec(this.outline)?.[1];
  }

  /** The module flags, each with its value as text. */
  get flags(): ReadonlyMap<string, string> {
    if (this.flagValues) return this.flagValues;
    const nodes = this.outline.includes("!llvm.module.flags") ? this.definition("!llvm.module.flags") : "";
    const rows = (nodes?.match(/!\d+/g) ?? []).map((node) => FLAG.exec(this.definition(node) ?? ""));
    return (this.flagValues = new Map(rows.flatMap((row) => (row ? [[row[1], row[2] ?? row[3] ?? ""]] : []))));
  }

  /** The value of a module flag such as `target-abi`, as text. */
  flag(name: string): string | undefined {
    return this.flags.get(name);
  }

  /** The code models that variables ask for, beside the module's. */
  get variableCodeModels(): readonly string[] {
    return (this.codeModels ??= Array.from(this.outline.matchAll(/, code_model "(\w+)"/g), ([, model]) => model));
  }

  /** Looks up `@name`, quoted as MIR quotes it. */
  global(name: string): GlobalDeclaration | undefined {
    return this.declarationOf(nameOf(name));
  }

  /** The same by its plain name, as a function's header gives it. */
  declarationOf(name: string): GlobalDeclaration | undefined {
    return this.declarations().get(name);
  }

  /** What a named type such as `%pair` stands for, or what is in the braces of a plain metadata node such as `!7`. */
  definition(name: string): string | undefined {
    this.definitions ??= new Map(
      Array.from(this.outline.matchAll(DEFINITION), ([, type, body, node, inside]) => [type ?? node, body ?? inside]),
    );
    return this.definitions.get(name);
  }

  /** Whether `@name` is surely undefined. MIR whose IR declares nothing may name any global. */
  lacks(name: string): boolean {
    if (this.declarations().size === 0 || this.global(name)) return false;
    // IR that is written by hand may lay a declaration out in any way.
    const tokens = new RegExp(`${GLOBAL_NAME}|"[^"]*"|;.*`, "g");
    this.mentioned ??= new Set(this.ir.match(tokens)?.flatMap((token) => (token[0] === "@" ? nameOf(token) : [])));
    return !this.mentioned.has(nameOf(name));
  }

  /** The value of a function's attribute such as `target-cpu`; empty for one that has no value, such as `optsize`. */
  functionAttribute(functionName: string, attribute: string): string | undefined {
    return this.functionAttributes(functionName).get(attribute);
  }

  /** Functions with the same attribute group get the same object. */
  functionAttributes(functionName: string): Attributes {
    if (this.latestAttributes?.[0] === functionName) return this.latestAttributes[1];
    const [, , after] = splitAtArguments(this.declarationOf(functionName)?.text ?? "");
    const text = after.replace(/(?<=#\d+) +(?:!|comdat|section|align |personality).*/, "");
    const attributes = this.attributesIn(text);
    this.latestAttributes = [functionName, attributes];
    return attributes;
  }

  /** The attributes with which a text starts, such as what follows a call's arguments. */
  attributesIn(text: string): Attributes {
    const attributes = this.attributesByText.get(text) ?? readAttributes(text, this.attributeGroups);
    this.attributesByText.set(text, attributes);
    return attributes;
  }

  isDefined(functionName: string): boolean {
    return /^ *define /.test(this.declarationOf(functionName)?.text ?? "");
  }

  /** The lines between the braces of a function's IR; none if the IR does not define it. */
  body(functionName: string): string[] {
    return this.isDefined(functionName) ? this.bodyText(functionName).split("\n") : [];
  }

  bodyText(functionName: string): string {
    return this.isDefined(functionName) ? this.bodies.of(functionName) : "";
  }

  /** False only if the function's body surely lacks the word. It is far quicker than a search of `bodyText`. */
  mayMention(functionName: string, word: string): boolean {
    return this.isDefined(functionName) && this.bodies.mayMention(functionName, word);
  }

  /** Closes the input that `body` reads. It is opened again if need be. */
  release(): void {
    this.bodies.release();
  }

  private declarations(): Map<string, GlobalDeclaration> {
    if (this.globals) return this.globals;
    this.globals = new Map();
    for (const match of this.outline.matchAll(DECLARATION)) {
      const [text, variable, callable] = match;
      const words = variable ? text.slice(text.indexOf(variable) + variable.length) : text;
      const linkage = words.slice(0, words.search(/\b(?:global|constant|alias|ifunc)\b|@/));
      const isExternWeak = /\bextern_weak\b/.test(linkage);
      this.globals.set(nameOf(variable ?? callable), {
        text,
        isLocal:
          /\b(?:dso_local|internal|private)\b/.test(linkage) ||
          (!isExternWeak && /\b(?:hidden|protected)\b/.test(linkage)),
        isThreadLocal: /\bthread_local\b/.test(linkage),
        threadLocalModel:
          THREAD_LOCAL_MODELS.find((model) => linkage.includes(`(${model.replace("-", "")})`)) ?? "general-dynamic",
        isExternWeak,
        align: Number((variable && /, align (\d+)[^"]*$/.exec(text)?.[1]) || 1),
      });
    }
    for (const [, group, text] of this.outline.matchAll(/^ *attributes (#\d+) = \{(.*)\}/gm)) {
      this.attributeGroups.set(group, text);
    }
    return this.globals;
  }
}

function outlineOf(piece: string): string {
  const text = `\n${piece}`;
  const lines: string[] = [];
  OUTLINE_LINE.lastIndex = 0;
  for (let match = OUTLINE_LINE.exec(text); match; match = OUTLINE_LINE.exec(text)) {
    lines.push(match[0]);
    // A body lasts at least until the next brace, which is far quicker to find.
    const brace = /^\s*define .*\{$/.test(match[0]) ? text.indexOf("}", OUTLINE_LINE.lastIndex) : 0;
    if (brace < 0) break;
    if (brace > 0) OUTLINE_LINE.lastIndex = brace;
  }
  // Joining copies the lines, each of which would otherwise keep its piece alive.
  return [...lines, "\n"].join("");
}
