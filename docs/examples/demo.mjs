// `npm run demo`: generates the RISC-V selector, and shows a function before and after it.
import { readFileSync } from "node:fs";
import { stdout } from "node:process";
import { generate, run } from "tdsel";

const description = "targets/riscv/RISCV.td";
const { inputs } = await generate(description, "targets/riscv/generated");
stdout.write(`Generated targets/riscv/generated/ from ${description} and ${inputs.length - 1} included files.\n`);

const generic = readFileSync("targets/riscv/example.mir", "utf8");
const selected = await run(generic, { triple: "riscv64", features: "+m,+f,+d" });
for (const [title, mir] of Object.entries({ Before: generic, After: selected })) {
  const bodies = [...mir.matchAll(/^body:.*\n((?:(?: .*)?\n)*)/gm)].map(([, body]) => body);
  stdout.write(`\n${title}:\n${bodies.join("\n")}`);
}
