/** Reads one function's document: its YAML keys, its register list and its body. */
import { MirError } from "../mir/errors.js";
import { MachineFunction } from "../mir/function.js";
import { flowText, Header, type HeaderRow } from "../mir/header.js";
import type { MachineModule } from "../mir/module.js";
import type { Subtarget } from "../target/subtarget.js";
import { BodyReader } from "./body-reader.js";
import { Char, Cursor } from "./cursor.js";
import { CONTENT, countLines, type Passage } from "./documents.js";
import { RegisterReader } from "./register-reader.js";

const KEY = /([A-Za-z][\w-]*):(?=\s)/y;
/** Most of a file's header is rows that say nothing, which a YAML reader would spend most of its time on. */
const EMPTY_ROWS = /(?:\n {2}- \{ id: \d+, class: _, preferred-register: ''(?:, flags: \[ {2}\])? \}){1,256}/y;
const LIVE_IN_ROW = /\n {2}- \{ reg: '([$\w]+)', virtual-reg: '([%\w]*)' \}/gy;
const SIMPLE_ROW = /\n {2}- \{ id: (\d+), class: (\w+)(?:, preferred-register: '')?(?:, flags: \[ {2}\])? \}/y;

export function readFunction(
  document: Passage,
  module: MachineModule,
  subtargetFor: (functionName: string) => Subtarget,
): MachineFunction {
  const header = new Header();
  header.line = document.line;
  const body = readKeys(document, header);
  const name = header.get("name");
  if (typeof name !== "string" || name === "")
    throw new MirError("mir-syntax", "this function has no 'name'", document.line);

  const fn = new MachineFunction(name, subtargetFor(name), module, header);
  fn.line = document.line;
  const isSelected = header.is("selected");
  const registers = new RegisterReader(fn, isSelected);
  readRegisterList(fn, registers);
  fn.liveIns = liveInRows(header).map((row) => {
    const virtual = /^%(\d+)|^%(.+)/.exec(String(row["virtual-reg"] ?? ""));
    return {
      name: String(row.reg).replace("$", ""),
      reg: virtual && registers.named(virtual[2] ?? Number(virtual[1])),
    };
  });
  if (body) new BodyReader(fn, new Cursor(body.text, body.line), registers, fn.isSsa).read();
  return fn;
}

function liveInRows(header: Header): HeaderRow[] {
  const text = header.entries.get("liveins") ?? "\n";
  const rows = [...text.matchAll(LIVE_IN_ROW)];
  const isAll = rows.reduce((length, [row]) => length + row.length, 1) === text.length;
  return isAll ? rows.map(([, reg, virtual]) => ({ reg, "virtual-reg": virtual })) : header.rows("liveins");
}

/** Fills the header, and returns the body. */
function readKeys({ text, line: firstLine }: Passage, header: Header): Passage | undefined {
  let body: Passage | undefined;
  let at = text.search(CONTENT);
  let line = firstLine + countLines(text, 0, at);
  while (at < text.length) {
    KEY.lastIndex = at;
    const key = KEY.exec(text)?.[1];
    if (key === undefined) {
      const isIr = /^(?:define|declare|source_filename|target triple|; ModuleID)/m.test(text);
      if (isIr) throw new MirError("not-mir", "this is LLVM IR, not MIR", line);
      throw new MirError("mir-syntax", "expected a key such as 'name:' or 'body:'", line);
    }
    if (header.entries.has(key)) throw new MirError("mir-syntax", `'${key}' is given twice`, line);
    const [start, keyLine] = [KEY.lastIndex, line];
    do {
      at = text.indexOf("\n", at) + 1;
      line++;
    } while (at < text.length && continuesValue(text.charCodeAt(at)));
    const value = text.slice(start, at);
    if (key === "body") {
      if (!/^\s*\|/.test(value)) throw new MirError("mir-syntax", "expected '|' after 'body:'", keyLine);
      body = { text: value.slice(value.indexOf("\n") + 1), line: keyLine + 1 };
    }
    header.entries.set(key, key === "body" ? "" : withoutComments(key, value));
  }
  return body;
}

/** Whether a line that starts so is indented, a comment or an item of a list. */
function continuesValue(char: number): boolean {
  return char <= Char.Space || char === Char.Hash || char === Char.Minus;
}

/** A regression file's check lines must not come out again, or they would match themselves. */
function withoutComments(key: string, text: string): string {
  if (key === "registers" || !/#|[ \t]\n|\n\n/.test(text)) return text;
  return text.replaceAll(/\n[ \t]*(?:#.*)?(?=\n)|[ \t]+(?:#[^'"\n]*)?(?=\n)/g, "");
}

function readRegisterList(fn: MachineFunction, registers: RegisterReader): void {
  const text = fn.header.entries.get("registers");
  if (text === undefined) return;
  let at = 0;
  for (;;) {
    EMPTY_ROWS.lastIndex = SIMPLE_ROW.lastIndex = at;
    if (EMPTY_ROWS.test(text)) {
      at = EMPTY_ROWS.lastIndex;
      continue;
    }
    const row = SIMPLE_ROW.exec(text);
    if (!row) break;
    registers.constrain(registers.named(Number(row[1])), row[2], false);
    at = SIMPLE_ROW.lastIndex;
  }
  fn.header.entries.set("registers", text.slice(at));
  for (const { id, class: name, ...rest } of at < text.length - 1 ? fn.header.rows("registers") : []) {
    if (!/^\d+$/.test(String(id))) throw new MirError("mir-syntax", "a row of 'registers' needs a numeric id", fn.line);
    const reg = registers.named(Number(id));
    registers.constrain(reg, String(name ?? "_"), false);
    const notes = Object.entries(rest).filter(([, value]) => value.length !== 0);
    if (notes.length > 0)
      fn.registerNotes.set(reg, notes.map(([key, value]) => `, ${key}: ${flowText(value)}`).join(""));
  }
}
