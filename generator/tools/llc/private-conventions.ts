/** Gives C's calling convention to the functions that only this module can call, where llc's translator refuses theirs. */
import { GLOBAL_NAME } from "../../../runtime/mir/ir/names.js";

/** `ir` is as LLVM prints it: an instruction or a head on each line. */
export function withoutPrivateConvention(ir: string, convention: string): string {
  const mark = ` ${convention} `;
  if (!ir.includes(mark)) return ir;
  const lines = ir.split("\n");
  const marked = new RegExp(
    String.raw`^(define (?:internal|private)| +(?:\S+ = |"[^"]*" = |%"[^"]*" = )?(?:\w*tail )?(?:call|invoke))(?: \w+)*? ${convention} [^@]*?(${GLOBAL_NAME})\(`,
  );
  const names = new RegExp(`${GLOBAL_NAME}|"[^"]*"|;.*`, "g");
  const ownerOf = new Map<number, string>();
  const defined = new Set<string>();
  const pinned = new Set<string>();
  let caller = "";
  lines.forEach((line, index) => {
    if (!line.includes("@") && !line.includes("musttail ")) return;
    const [start = "", kind, name] = (line.includes(mark) && marked.exec(line)) || [];
    if (name) ownerOf.set(index, name);
    if (kind?.startsWith("define")) defined.add(name);
    if (line.startsWith("define")) caller = name;
    // Both sides of such a call must keep the same convention.
    if (line.includes("musttail ")) pinned.add(caller).add(name);
    // Any other mention takes the function's address.
    for (const mention of line.slice(start.length).match(names) ?? []) pinned.add(mention);
  });
  for (const [index, name] of ownerOf) {
    if (defined.has(name) && !pinned.has(name)) lines[index] = lines[index].replace(mark, " ");
  }
  return lines.join("\n");
}
