/** Runs selected code. The reference is LLVM's SelectionDAG, as its GlobalISel miscompiles some programs. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { projectPath, scratchFolder } from "./files.js";
import { finish, llc, llvmTool, type Machine, runProgram, select, translate } from "./llvm.js";
import { type Profile, randomModule } from "./programs/index.js";

function clang(machine: Machine, args: readonly string[], input?: string): Promise<string> {
  const features = machine.features?.split(",").map((feature) => feature.slice(1)) ?? [];
  const extensions = features.filter((feature) => feature.startsWith("z"));
  const architecture = machine.triple.startsWith("riscv")
    ? [["-march=rv64imfd", ...extensions].join("_")]
    : machine.triple.startsWith("aarch64")
      ? []
      : [`-march=${machine.cpu}`, ...features.map((feature) => `-m${feature}`)];
  const common = ["-O2", "-std=gnu11", "-w", "-fno-pic", "-fno-stack-protector", "-ffp-contract=off"];
  return runProgram(llvmTool("clang"), [`--target=${machine.triple}`, ...architecture, ...common, ...args], { input });
}

/** C source text to LLVM IR. */
export async function compileC(machine: Machine, source: string, flags: readonly string[] = []): Promise<string> {
  const ir = await clang(machine, [...flags, "-S", "-emit-llvm", "-x", "c", "-", "-o", "-"], source);
  // llc's IRTranslator refuses this convention on some machines.
  return ir.replaceAll(" fastcc ", " ");
}

/** Links the object file that `compile` writes with the C text `driver`, runs it, and gives what it prints. */
async function buildAndRun(machine: Machine, driver: string, compile: (object: string) => Promise<unknown>) {
  const folder = scratchFolder({ "driver.c": driver });
  const [source, object, program] = ["driver.c", "subject.o", "program"].map((name) => join(folder, name));
  await compile(object);
  await clang(machine, ["-static", "-fuse-ld=lld", source, object, "-lm", "-o", program]);
  return machine.runner ? runProgram(machine.runner, [program]) : runProgram(program, []);
}

interface ExecuteOptions {
  /** C text with `main`, for IR that has none. */
  readonly driver?: string;
  /** More options for `tdsel run`. */
  readonly flags?: readonly string[];
}

/** What the program prints when tdsel has selected it. */
export async function execute(machine: Machine, ir: string, { driver, flags }: ExecuteOptions = {}): Promise<string> {
  return executeSelected(machine, await select(machine, await translate(machine, ir), flags), driver);
}

export function executeSelected(machine: Machine, mir: string, driver = ""): Promise<string> {
  return buildAndRun(machine, driver, (object) => finish(machine, mir, object));
}

export function executeReference(machine: Machine, ir: string, { driver = "" }: ExecuteOptions = {}): Promise<string> {
  return buildAndRun(machine, driver, (object) =>
    llc(machine, ["-O0", "-global-isel=0", "-fast-isel=0", "-filetype=obj", "-o", object], ir),
  );
}

export async function expectSameAsReference(machine: Machine, ir: string, options?: ExecuteOptions): Promise<void> {
  const [ours, reference] = await Promise.all([execute(machine, ir, options), executeReference(machine, ir, options)]);
  expect(reference, "the program must print something").to.not.equal("");
  expect(ours).to.equal(reference);
}

/** A driver that calls each of `names`, all `i64 (i64, i64, i64, ptr)`, on 200 inputs, and prints a line for each. */
export function subjectDriver(names: readonly string[]): string {
  const list = names.map((name) => `X(${name})`).join(" ");
  return `#define SUBJECTS ${list}\n#include "${projectPath("test/support/programs/driver.c")}"\n`;
}

/** One module holds all the programs, so that a hundred cost little more than one. Line fN is seed + N. */
export function expectRandomProgramsRight(
  machine: Machine,
  profile: Profile,
  { count = 20, seed = 0, flags = [] as readonly string[] } = {},
): Promise<void> {
  const driver = subjectDriver(Array.from({ length: count }, (_, index) => `f${index}`));
  return expectSameAsReference(machine, randomModule(profile, { count, seed }), { driver, flags });
}

/** Checks each of the programs on which some selector has gone wrong. */
export async function expectKnownTrapsAvoided(machine: Machine): Promise<void> {
  const folder = projectPath("test/llvm/programs");
  for (const name of readdirSync(folder)) await expectStatedResults(machine, readFileSync(join(folder, name), "utf8"));
}

/** Checks IR that defines `@f`, over i64, against its own comments of the form "; RIGHT: f(1, 2) = 3". */
export async function expectStatedResults(machine: Machine, ir: string, flags?: readonly string[]): Promise<void> {
  const rows = [...ir.matchAll(/^; RIGHT: f\((.*)\) = (\w+)/gm)];
  expect(rows, "the '; RIGHT:' comments").to.not.be.empty;
  const parameters = rows[0][1].split(",").map(() => "unsigned long long");
  const driver = `#include <stdio.h>
    unsigned long long f(${parameters.join(", ")});
    int main(void) { ${rows.map(([, args]) => `printf("f(${args}) = %llu\\n", f(${args}));`).join(" ")} }`;
  const expected = rows.map(([, args, result]) => `f(${args}) = ${BigInt(result)}\n`).join("");
  expect(await execute(machine, ir, { driver, flags })).to.equal(expected);
}
