/** The user's programs as the selector meets them: the trees that occur, and what a change of the rules saves. */
import type { RecordSet } from "../../../../dsl/index.js";
import {
  entryOf,
  groupBy,
  MirError,
  Property,
  remembered,
  type Instr,
  type MachineFunction,
  type Target,
} from "../../../../runtime/mir/index.js";
import { subtargetChooser, type SettingOptions } from "../../../../runtime/pipeline/function-settings.js";
import { PassRunner } from "../../../../runtime/pipeline/runner.js";
import { printFunction } from "../../../../runtime/text/function-printer.js";
import { readFunction } from "../../../../runtime/text/function-reader.js";
import { MirFile } from "../../../../runtime/text/mir-file.js";
import { failureOf } from "../../check/probing/probe.js";
import { readText } from "../../files/read.js";
import { locateMirError, mirChunks, textInput } from "../../run/mir-input.js";
import type { Place, Weigher } from "../drafting/collection.js";
import { costOfFunction, UNSELECTABLE } from "../drafting/meter.js";
import { keyOf, nodesOf, numbersOf, treeAt, withNumbers, type Tree } from "../tree.js";

/** A function just before selection. */
interface Subject {
  readonly read: (target: Target) => MachineFunction;
  /** Of its trees, without their numbers. */
  readonly outlines: Set<string>;
}

/** The functions that have one subtarget. */
export interface Workload {
  readonly place: Place;
  readonly occurrences: Map<string, { readonly tree: Tree; count: number }>;
  readonly subjects: Subject[];
}

const MOST_NUMBERS = 2;

function outlineOf(tree: Tree): string {
  return keyOf(
    withNumbers(
      tree,
      numbersOf(tree).map(() => 0n),
    ),
  );
}

/** The instruction alone, and with one or two of the definitions that only it needs. */
function treesAt(root: Instr): Tree[] {
  const below = (user: Instr): Instr[] =>
    user.ops.slice(user.numDefs).flatMap((op) => {
      const def = op.kind === "vreg" && op.useCount === 1 ? op.def : null;
      const isPure = def?.has(Property.Generic) && def.memory.length === 0 && def.numDefs === 1 && !def.isPhi;
      return def && isPure && def.block === root.block && def.desc.name !== "G_CONSTANT" ? def : [];
    });
  const near = below(root);
  const pairs = near.flatMap((first, i) => [...near.slice(i + 1), ...below(first)].map((second) => [first, second]));
  return [[], ...near.map((def) => [def]), ...pairs]
    .flatMap((folded) => treeAt(root, (def) => folded.includes(def)) ?? [])
    .filter((tree) => numbersOf(tree).length <= MOST_NUMBERS);
}

function note(workload: Workload, fn: MachineFunction, place: Place): void {
  const outlines = new Set<string>();
  for (const tree of fn.blocks.flatMap((block) => block.instructions()).flatMap(treesAt)) {
    entryOf(workload.occurrences, keyOf(tree), () => ({ tree, count: 0 })).count++;
    outlines.add(outlineOf(tree));
  }
  const [text, { module }] = [printFunction(fn), fn];
  const read = (target: Target): MachineFunction => {
    const [unread] = new MirFile(text).unreadFunctions();
    return readFunction(unread, module, place(target));
  };
  workload.subjects.push({ read, outlines });
}

/** A function that cannot be legalized, or that llc could not translate, is passed over. */
export function readPrograms(paths: readonly string[], target: Target, options: SettingOptions): Workload[] {
  const workloads = new Map<string, Workload>();
  const runner = new PassRunner(target, { stopBefore: "instruction-select" });
  for (const path of paths) {
    const input = textInput(readText(path), path);
    try {
      const file = new MirFile(() => mirChunks(input));
      const chooserFor = remembered((version: Target) => subtargetChooser(file.module, version, options));
      for (const unread of file.unreadFunctions()) {
        if (unread.header.is("failedISel")) continue;
        const place: Place = (version) => chooserFor(version)(unread.name);
        const fn = readFunction(unread, file.module, place(target));
        if (failureOf(() => runner.run(fn))) continue;
        const features = target.tables.machine.features.filter(({ name }) => fn.subtarget.has(name));
        const key = [fn.subtarget.triple, ...features.map(({ name }) => name)].join();
        note(
          entryOf(workloads, key, () => ({ place, occurrences: new Map(), subjects: [] })),
          fn,
          place,
        );
      }
    } catch (error) {
      throw error instanceof MirError ? locateMirError(error, input) : error;
    }
  }
  return [...workloads.values()];
}

/** Those that would gain most if one instruction did for them. Of trees that differ only in their numbers, a few. */
export function rankedTrees({ occurrences }: Workload, costOf: (tree: Tree) => number, count: number): Tree[] {
  const rows = [...occurrences.values()].map(({ tree, count }) => ({
    tree,
    gain: count * (Math.min(costOf(tree), 5) - 1),
  }));
  const groups = [
    ...groupBy(
      rows.filter(({ gain }) => gain > 0),
      ({ tree }) => outlineOf(tree),
    ).values(),
  ];
  const total = (group: typeof rows): number => group.reduce((sum, { gain }) => sum + gain, 0);
  return groups
    .sort((a, b) => total(b) - total(a))
    .flatMap((group) => group.sort((a, b) => b.gain - a.gain).slice(0, 4))
    .slice(0, count)
    .map(({ tree }) => tree)
    .sort((a, b) => nodesOf(a).length - nodesOf(b).length);
}

/** It selects again each function in which a tree of the candidate's outline occurs. */
export function weigherFor({ subjects }: Workload, records: RecordSet): Weigher {
  const costsWith = remembered((target: Target) =>
    remembered(({ read }: Subject) => costOfFunction(read(target), records)),
  );
  return ({ tree }, ...targets) =>
    subjects
      .filter(({ outlines }) => outlines.has(outlineOf(tree)))
      .map((subject) => targets.map((target) => costsWith(target)(subject)))
      .reduce(
        (sum, [before, after]) => sum + (before < UNSELECTABLE ? before - after : Number(after < UNSELECTABLE)),
        0,
      );
}
