/** Reads one function's document: its YAML keys, its register list and its body. */
import { flowText, Header, MachineFunction, MirError } from "../mir/index.js";
import type { HeaderRow, MachineModule, Subtarget } from "../mir/index.js";
import { BodyReader } from "./body-reader.js";
import { Cursor } from "./cursor.js";
import { lineOfContent, type Passage } from "./documents.js";
import { RegisterReader } from "./register-reader.js";
import { renumberFenceScopes } from "./sync-scopes.js";

const KEY = /^[A-Za-z][\w-]*:\s/;
/** Most of a file's header is rows that say nothing, which a YAML reader would spend most of its time on. */
const EMPTY_ROWS = /(?:\n {2}- \{ id: \d+, class: _, preferred-register: ''(?:, flags: \[ {2}\])? \}){1,256}/y;
const LIVE_IN_ROW = /\n {2}- \{ reg: '([$\w]+)', virtual-reg: '([%\w]*)' \}/gy;
const SIMPLE_ROW = /\n {2}- \{ id: (\d+), class: (\w+)(?:, preferred-register: '')?(?:, flags: \[ {2}\])? \}/y;

/** A function whose keys have been told apart, and no more. */
export interface UnreadFunction {
  readonly name: string;
  readonly header: Header;
  readonly body: Passage | undefined;
}

export function readHead(sections: readonly Passage[]): UnreadFunction {
  const header = new Header();
  header.line = sections[0].line;
  const body = readKeys(sections, header);
  const name = header.get("name");
  if (typeof name !== "string" || name === "")
    throw new MirError("mir-syntax", "this function has no 'name'", header.line);
  return { name, header, body };
}

export function readFunction(
  { name, header, body }: UnreadFunction,
  module: MachineModule,
  subtarget: Subtarget,
): MachineFunction {
  const fn = new MachineFunction(name, subtarget, module, header);
  fn.line = header.line;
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
  if (body?.text.includes("G_FENCE")) renumberFenceScopes(fn);
  return fn;
}

function liveInRows(header: Header): HeaderRow[] {
  const text = header.entries.get("liveins") ?? "\n";
  const rows = [...text.matchAll(LIVE_IN_ROW)];
  const isAll = rows.reduce((length, [row]) => length + row.length, 1) === text.length;
  return isAll ? rows.map(([, reg, virtual]) => ({ reg, "virtual-reg": virtual })) : header.rows("liveins");
}

/** Fills the header, and returns the body. */
function readKeys(sections: readonly Passage[], header: Header): Passage | undefined {
  let body: Passage | undefined;
  const stray = lineOfContent(sections[0]);
  if (stray !== undefined) throw noKey(sections, stray);
  for (let i = 1; i < sections.length; i++) {
    const { text, line } = sections[i];
    if (!KEY.test(text)) throw noKey(sections, line);
    const key = text.slice(0, text.indexOf(":"));
    if (header.entries.has(key)) throw new MirError("mir-syntax", `'${key}' is given twice`, line);
    const value = text.slice(key.length + 1);
    if (key === "body") {
      if (!/^\s*\|/.test(value)) throw new MirError("mir-syntax", "expected '|' after 'body:'", line);
      body = { text: value.slice(value.indexOf("\n") + 1), line: line + 1 };
    }
    header.entries.set(key, key === "body" ? "" : withoutComments(key, value));
  }
  return body;
}

function noKey(sections: readonly Passage[], line: number): MirError {
  return sections.some(({ text }) => /^(?:define|declare|source_filename|target triple|; ModuleID)/.test(text))
    ? new MirError("not-mir", "this is LLVM IR, not MIR", line)
    : new MirError("mir-syntax", "expected a key such as 'name:' or 'body:'", line);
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
