/**
 * Draws data flow for Graphviz, as selection finds it, with a box round the instructions that one pattern covered.
 * An instruction that several patterns fold is drawn in each box, as each of them does its work.
 */
import { Property, regOf, type Instr, type MachineFunction, type RuleSource } from "../../../runtime/mir/index.js";
import type { Observer, RuleEvent } from "../../../runtime/pipeline/observer.js";
import { printInstr } from "../../../runtime/text/instr-printer.js";

interface Node {
  readonly id: number;
  readonly label: string;
  readonly inputs: readonly Instr[];
}

interface Graph {
  readonly name: string;
  readonly nodes: Map<Instr, Node>;
  /** By the root instruction. */
  readonly groups: Map<Instr, { readonly source: RuleSource; readonly members: readonly Instr[] }>;
}

function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;").replaceAll("\n", "\\n")}"`;
}

function snapshot(fn: MachineFunction): Graph {
  const nodes = new Map<Instr, Node>();
  for (const block of fn.blocks) {
    for (let instr = block.first; instr; instr = instr.next) {
      const inputs = instr.ops.slice(instr.numDefs).flatMap((op) => regOf(op)?.def ?? []);
      nodes.set(instr, { id: nodes.size, label: `bb.${block.number}: ${printInstr(instr)}`, inputs });
    }
  }
  return { name: fn.name, nodes, groups: new Map() };
}

/** What died unselected has become an operand of its users: an immediate, or a part of an address. */
function withAbsorbed(members: readonly Instr[], { nodes, groups }: Graph): Instr[] {
  const all = new Set(members);
  for (const member of all) {
    for (const input of nodes.get(member)?.inputs ?? []) {
      if (!input.block && input.has(Property.Generic) && !groups.has(input)) all.add(input);
    }
  }
  return [...all];
}

function printGraph(graph: Graph): string {
  const { name, nodes } = graph;
  const groups = new Map(
    [...graph.groups].map(([root, group]) => [root, { ...group, members: withAbsorbed(group.members, graph) }]),
  );
  const lines: string[] = [];
  const edges: string[] = [];
  const folded = new Map<Instr, Instr>();
  for (const [root, { members }] of groups)
    for (const member of members) if (!groups.has(member)) folded.set(member, root);
  const idOf = (instr: Instr, root: Instr): string => `n${nodes.get(root)?.id}_${nodes.get(instr)?.id}`;
  const draw = (root: Instr, members: readonly Instr[], indent: string): void => {
    for (const member of members) {
      const { label, inputs } = nodes.get(member) as Node;
      lines.push(`${indent}${idOf(member, root)} [label=${quoted(label)}];`);
      for (const input of inputs) {
        const home = members.includes(input) ? root : (folded.get(input) ?? input);
        edges.push(`  ${idOf(input, home)} -> ${idOf(member, root)};`);
      }
    }
  };
  for (const [instr, { id }] of nodes) {
    const group = groups.get(instr);
    if (group) {
      const { file, line, text } = group.source;
      lines.push(`  subgraph cluster_${id} {`, `    label=${quoted(`${file}:${line}\n${text}`)};`);
      draw(instr, group.members, "    ");
      lines.push("  }");
    } else if (!folded.has(instr)) {
      draw(instr, [instr], "  ");
    }
  }
  const style = ['  graph [fontname="monospace", style=rounded];', '  node [fontname="monospace", shape=box];'];
  return [`digraph ${quoted(name)} {`, ...style, ...lines, ...edges, "}", ""].join("\n");
}

export class Drawing implements Observer {
  /** Of the functions that reached selection. */
  readonly functionNames: string[] = [];
  private readonly graphs: Graph[] = [];

  constructor(private readonly onlyFunction?: string) {}

  passStarts(pass: string, fn: MachineFunction): void {
    if (pass !== "instruction-select") return;
    this.functionNames.push(fn.name);
    if ((this.onlyFunction ?? fn.name) === fn.name) this.graphs.push(snapshot(fn));
  }

  toString(): string {
    return this.graphs.map(printGraph).join("");
  }

  ruleFired({ kind, source, covered = [] }: RuleEvent): void {
    const graph = this.graphs.at(-1);
    const [root] = covered;
    if (kind !== "select" || !graph?.nodes.has(root) || graph.groups.has(root)) return;
    const members = new Set(covered.filter((instr) => graph.nodes.has(instr)));
    graph.groups.set(root, { source, members: [...members] });
  }
}
