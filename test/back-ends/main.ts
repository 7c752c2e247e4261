/**
 * `npm run back-ends -- LLVM_DIR TBLGEN`: the figures of docs/migrating.md. LLVM_DIR holds LLVM's sources, which the
 * project does not have, and TBLGEN is the llvm-tblgen of the same version.
 */
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { compare } from "../bench/measure.js";
import { commandPath } from "../support/cli.js";
import { projectPath, scratchFolder } from "../support/files.js";
import { llvmTool } from "../support/llvm.js";

const [tree, tblgen] = process.argv.slice(2);
if (!tblgen) throw new Error("usage: npm run back-ends -- LLVM_DIR TBLGEN");
const scratch = scratchFolder();
const file = (name) => join(scratch, name);
const targets = join(tree, "lib/Target");
const includes = (name) => [`-I${join(targets, name)}`, `-I${join(tree, "include")}`];
const rootOf = (name) => join(targets, name, `${name === "PowerPC" ? "PPC" : name}.td`);
const importer = (name) => ["-gen-global-isel", ...includes(name), rootOf(name), "-o", file("out.inc")];
const run = (program, args) => spawnSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 30 });
const percent = (part, whole) => `${Math.round((100 * part) / whole)}%`;

/** LLVM counts each commuted form and each hardware mode of a pattern, so only the shares can be compared. */
function shareOfImporter(name) {
  const { status, stderr } = run(tblgen, [...importer(name), "-warn-on-skipped-patterns"]);
  if (status !== 0) return "fails";
  const imported = new Set(readFileSync(file("out.inc"), "utf8").match(/GIR_Coverage, \d+/g)).size;
  return percent(imported, imported + stderr.split("warning: Skipped").length - 1);
}

function printCounts() {
  console.log("| Back end | Patterns | No hook | With hooks | Unsupported | LLVM's importer | Findings |");
  for (const name of readdirSync(targets).filter((name) => existsSync(rootOf(name)))) {
    const { stdout } = run(process.execPath, [commandPath, "check", "--json", ...includes(name), rootOf(name)]);
    const { patterns, diagnostics } = JSON.parse(stdout);
    const { total, imported, needHooks, unsupported } = patterns;
    const findings = diagnostics.filter(({ code }) =>
      /^(never-fires|pattern-tie|lost-property|unused-name)$/.test(code),
    );
    if (total === 0) continue;
    const shares = [percent(imported, total), percent(imported + needHooks, total)];
    const cells = [name, total.toLocaleString("en"), ...shares, unsupported, shareOfImporter(name), findings.length];
    console.log(`| ${cells.join(" | ")} |`);
  }
}

function runMipsExample() {
  const example = (name) => projectPath("docs/examples/mips", name);
  const clang = (...args) =>
    execFileSync(llvmTool("clang"), ["--target=mipsel-linux-gnu", "-O1", "-fno-pic", "-mno-abicalls", ...args]);
  clang("-S", "-emit-llvm", example("functions.c"), "-o", file("in.ll"));
  const flags = ["-relocation-model=static", "-filetype=obj", file("in.ll"), "-o"];
  const description = ["--target", example("MipsOnTop.td"), ...includes("Mips"), "--report", file("report.json")];
  execFileSync(process.execPath, [commandPath, "llc", ...description, ...flags, file("ours.o")]);
  execFileSync(llvmTool("llc"), [...flags, file("theirs.o")]);
  const [ours, theirs] = ["ours", "theirs"].map((name) => {
    const driver = projectPath("test/back-ends/mips-driver.c");
    clang("-static", "-nostdlib", "-fuse-ld=lld", driver, file(`${name}.o`), "-o", file(name));
    return execFileSync("qemu-mipsel", [file(name)], { timeout: 10_000 });
  });
  if (ours.length === 0 || !ours.equals(theirs)) throw new Error("the Mips example computes wrong results");
  const { functions } = JSON.parse(readFileSync(file("report.json"), "utf8"));
  const selected = functions.filter(({ selectedBy }) => selectedBy === "tdsel").length;
  console.log(`Mips: tdsel selected ${selected} of ${functions.length} functions; ${ours.length / 4} results agree`);
}

function timeGenerate(name) {
  const args = ["generate", "--allow-unsupported", ...includes(name), rootOf(name), "-o", file("generated")];
  const prepare = () => rmSync(file("generated"), { recursive: true, force: true });
  const [ours, theirs] = [
    { command: [process.execPath, commandPath, ...args], prepare },
    { command: [tblgen, ...importer(name)] },
  ];
  console.log(compare({ title: `generate on ${name}`, yardstick: "llvm-tblgen -gen-global-isel", ours, theirs }, 7));
}

runMipsExample();
timeGenerate("AArch64");
printCounts();
