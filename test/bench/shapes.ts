/** Generic MIR that grows in one direction only, to show any cost that is more than linear. */

function repeat(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => line(index)).join("");
}

function mirFunction(name: string, body: string, result: number): string {
  const start = "  bb.0:\n    %p:_(p0) = G_IMPLICIT_DEF\n    %0:_(s64) = G_LOAD %p(p0) :: (load (s64))\n";
  return `---\nname: ${name}\nbody: |\n${start}${body}    G_STORE %${result}(s64), %p(p0) :: (store (s64))\n...\n`;
}

const step = (index: number, other: number) =>
  `    %${index + 1}:_(s64) = ${index % 2 ? "G_XOR" : "G_ADD"} %${index}, %${other}\n`;
const chain = (size: number) => repeat(size, (index) => step(index, Math.max(index - 2, 0)));

export const shapes: Record<string, (size: number) => string> = {
  "more functions": (size) => repeat(size / 20, (index) => mirFunction(`f${index}`, chain(20), 20)),
  "one block": (size) => mirFunction("f", chain(size), size),
  "many blocks": (size) => {
    const block = (index: number) =>
      `    G_BR %bb.${index + 1}\n  bb.${index + 1}:\n${step(index, Math.max(index - 2, 0))}`;
    return mirFunction("f", repeat(size, block), size);
  },
  "one value's users": (size) =>
    mirFunction(
      "f",
      repeat(size, (index) => step(index, 0)),
      size,
    ),
};
