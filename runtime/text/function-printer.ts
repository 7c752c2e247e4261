import type { Block } from "../mir/block.js";
import type { MachineFunction } from "../mir/function.js";
import { flowText } from "../mir/header.js";
import { CLOSES_BUNDLE, OPENS_BUNDLE } from "../mir/instr.js";
import type { MachineModule } from "../mir/module.js";
import { Property } from "../target/instr-desc.js";
import { classOrBank, printInstr } from "./instr-printer.js";

/** The document that holds a module's LLVM IR; empty if it has none. */
export function printModuleHead(module: MachineModule): string {
  return module.ir ? `--- |\n${module.ir}...\n` : "";
}

export function printFunction(fn: MachineFunction): string {
  const { entries } = fn.header;
  const rewritten = new Map([
    ["registers", registerRows(fn)],
    [
      "liveins",
      fn.liveIns.map(
        ({ name, reg }) => `{ reg: '$${name}', virtual-reg: '${reg?.def || reg?.regClass ? `%${reg.name}` : ""}' }`,
      ),
    ],
  ]);
  const list = (rows: string[]): string =>
    rows.length > 0 ? `${rows.map((row) => `\n  - ${row}`).join("")}\n` : " []\n";
  let text = entries.has("name") ? "---\n" : `---\nname:            ${flowText(fn.name)}\n`;
  for (const [key, value] of entries) {
    const rows = rewritten.get(key);
    if (key !== "body") text += `${key}:${rows ? list(rows) : value}`;
  }
  for (const [key, rows] of rewritten) if (!entries.has(key) && rows.length > 0) text += `${key}:${list(rows)}`;
  const withTypes = !fn.header.is("selected");
  text += "body:             |\n";
  fn.blocks.forEach((block, index, all) => {
    text += (index > 0 ? "  \n" : "") + printBlock(block, index === all.length - 1, withTypes);
  });
  return `${text}...\n`;
}

/** The body gives each register's class, so only those that the header itself mentions need a row. */
function registerRows(fn: MachineFunction): string[] {
  const regs = new Set([...fn.registerNotes.keys(), ...fn.liveIns.flatMap(({ reg }) => reg ?? [])]);
  return [...regs]
    .filter((reg) => typeof reg.name === "number" && (reg.def || reg.regClass))
    .map((reg) => `{ id: ${reg.name}, class: ${classOrBank(reg)}${fn.registerNotes.get(reg) ?? ""} }`);
}

function printBlock(block: Block, isLast: boolean, withTypes: boolean): string {
  let lists = "";
  if (block.successors.length > 0 && !block.hasUnknownSuccessors) {
    const edges = block.successors.map(
      (edge) => `%bb.${edge.block.number}${edge.probability && `(${edge.probability})`}`,
    );
    lists = `    successors: ${edges.join(", ")}\n`;
  } else if (!isLast && !block.hasUnknownSuccessors && !block.last?.has(Property.Barrier)) {
    // Left unsaid, a reader would take the block to fall through.
    lists = "    successors:\n";
  }
  if (block.liveIns.length > 0) lists += `    liveins: ${block.liveIns.join(", ")}\n`;
  let text = `  bb.${block.number}${block.label}:\n${lists}${lists && block.first ? "  \n" : ""}`;
  let indent = "    ";
  for (let instr = block.first; instr; instr = instr.next) {
    text += indent + printInstr(instr, withTypes) + (instr.flags & OPENS_BUNDLE ? " {\n" : "\n");
    if (instr.flags & OPENS_BUNDLE) indent = "      ";
    if (instr.flags & CLOSES_BUNDLE) text += `${(indent = "    ")}}\n`;
  }
  return text;
}
