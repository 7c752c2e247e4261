import type { Block } from "../mir/block.js";
import type { MachineFunction } from "../mir/function.js";
import { flowText } from "../mir/header.js";
import { CLOSES_BUNDLE, OPENS_BUNDLE } from "../mir/instr.js";
import type { MachineModule } from "../mir/module.js";
import { Property } from "../mir/target/instr-desc.js";
import { Char } from "./cursor.js";
import { classOrBank, writeInstr } from "./instr-printer.js";
import { Phrase, TextBuffer } from "./text-buffer.js";

const body = new TextBuffer();
const [INDENT, BUNDLE_INDENT] = [new Phrase("    "), new Phrase("      ")];

/** Writes the document that holds a module's LLVM IR, if it has any. */
export function writeModuleHead(module: MachineModule, write: (text: string) => void): void {
  let isEmpty = true;
  for (const piece of module.irPieces()) {
    write(isEmpty ? `--- |\n${piece}` : piece);
    isEmpty = false;
  }
  if (!isEmpty) write("...\n");
}

export function printFunction(fn: MachineFunction): string {
  return `${printHeader(fn)}body:             |\n${printBody(fn)}...\n`;
}

function printBody(fn: MachineFunction): string {
  const withTypes = !fn.header.is("selected");
  body.take();
  fn.blocks.forEach((block, index, all) => {
    if (index > 0) body.text("  \n");
    writeLabel(body, block, index === all.length - 1);
    writeInstrs(body, block, withTypes);
  });
  return body.take();
}

function printHeader(fn: MachineFunction): string {
  const { entries } = fn.header;
  const rewritten = new Map([
    ["registers", registerRows(fn)],
    ["liveins", liveInRows(fn)],
  ]);
  let text = entries.has("name") ? "---\n" : `---\nname:            ${flowText(fn.name)}\n`;
  entries.forEach((value, key) => {
    const rows = rewritten.get(key);
    if (key !== "body") text += `${key}:${rows === undefined ? value : rows ? `${rows}\n` : " []\n"}`;
  });
  for (const [key, rows] of rewritten) if (rows && !entries.has(key)) text += `${key}:${rows}\n`;
  return text;
}

function liveInRows(fn: MachineFunction): string {
  let rows = "";
  for (const { name, reg } of fn.liveIns) {
    rows += `\n  - { reg: '$${name}', virtual-reg: '${reg?.def || reg?.regClass ? `%${reg.name}` : ""}' }`;
  }
  return rows;
}

/** The body gives each register's class, so only those that the header itself mentions need a row. */
function registerRows(fn: MachineFunction): string {
  const regs = new Set([...fn.registerNotes.keys(), ...fn.liveIns.flatMap(({ reg }) => reg ?? [])]);
  return [...regs]
    .filter((reg) => typeof reg.name === "number" && (reg.def || reg.regClass))
    .map((reg) => `\n  - { id: ${reg.name}, class: ${classOrBank(reg)}${fn.registerNotes.get(reg) ?? ""} }`)
    .join("");
}

function writeLabel(out: TextBuffer, block: Block, isLast: boolean): void {
  const { successors, liveIns } = block;
  out.text("  bb.");
  out.text(`${block.number}`);
  out.text(block.label);
  out.text(":\n");
  // With its successors left unsaid, a reader would take a block to fall through.
  const statesSuccessors =
    !block.hasUnknownSuccessors && (successors.length > 0 || (!isLast && !block.last?.has(Property.Barrier)));
  if (statesSuccessors) {
    out.text("    successors:");
    for (let i = 0; i < successors.length; i++) {
      const { block, probability } = successors[i];
      out.text(i > 0 ? ", %bb." : " %bb.");
      out.text(`${block.number}`);
      if (probability === "") continue;
      out.char(Char.Open);
      out.text(probability);
      out.char(Char.Close);
    }
    out.char(Char.Newline);
  }
  if (liveIns.length > 0) out.text(`    liveins: ${liveIns.join(", ")}\n`);
  if ((statesSuccessors || liveIns.length > 0) && block.first) out.text("  \n");
}

function writeInstrs(out: TextBuffer, block: Block, withTypes: boolean): void {
  let indent = INDENT;
  for (let instr = block.first; instr; instr = instr.next) {
    out.phrase(indent);
    writeInstr(out, instr, withTypes);
    if (instr.flags & OPENS_BUNDLE) {
      out.text(" {");
      indent = BUNDLE_INDENT;
    }
    out.char(Char.Newline);
    if (instr.flags & CLOSES_BUNDLE) {
      out.text("    }\n");
      indent = INDENT;
    }
  }
}
