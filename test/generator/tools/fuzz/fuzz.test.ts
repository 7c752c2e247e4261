import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import type { FuzzReport } from "../../../../generator/index.js";
import { tdsel } from "../../../support/cli.js";
import { projectPath, scratchFolder, useScratchCache } from "../../../support/files.js";
import { starter, tinyFunction } from "../../../support/starter.js";

type Starter = ReturnType<typeof starter>;

async function reportOn({ description }: { description: string }, ...words: string[]) {
  const { stdout, status, stderr } = await tdsel(["fuzz", description, "--json", "--jobs=1", ...words]);
  return { ...(JSON.parse(stdout) as FuzzReport), status, stderr };
}

function addPass(target: Starter, body: string): void {
  target.append("Tiny.td", 'def : TargetPass<"tidy", "tidy", after = "legalizer">;');
  target.append(
    "hooks.ts",
    `export const tidy = (fn) => { for (const instr of fn.blocks[0].instructions()) ${body} };`,
  );
}

const PLANTED: Record<string, [pass: string | undefined, plant: (target: Starter) => void]> = {
  pattern: ["instruction-select", (it) => it.replace("Tiny.td", "(SUB $a, $b)>", "(SUB $b, $a)>")],
  "pattern that is wrong for one constant": [
    "instruction-select",
    (it) => it.append("Tiny.td", "def : Pat<(and (add GPR:$a, GPR:$b), (i32 77123)), (AND $a, $b)>;"),
  ],
  hook: ["instruction-select", (it) => it.replace("hooks.ts", "offset += step", "offset = step")],
  pass: [
    "tidy",
    (it) =>
      addPass(
        it,
        "if (instr.opcode === Op.G_SUB && constantOf(instr.ops[1]) === 0n) fn.setOperand(instr, 1, instr.ops[2]);",
      ),
  ],
  "pass that throws": [undefined, (it) => addPass(it, 'if (instr.opcode === Op.G_SUB) throw new Error("no");')],
};

describe("tdsel fuzz", function () {
  this.timeout(120_000);
  useScratchCache();

  it("finds nothing in the starter, and fires its patterns", async () => {
    const { status, functions, failures, unfired } = await reportOn(starter(), "--count=1000");
    expect([status, functions, failures]).to.eql([0, 1000, []]);
    expect(unfired.filter(({ file }) => file === "Tiny.td")).to.eql([]);
  });

  describe("on a machine of 16 bits with few registers for calls", () => {
    const page = readFileSync(projectPath("docs/new-target.md"), "utf8");
    const narrow = Array.from(page.matchAll(/```tablegen \w+=Wren.td\n(.*?)```/gs), ([, text]) => text)
      .join("")
      .replaceAll("32", "16")
      .replaceAll("$b, 31", "$b, 15")
      .replace("[R0, R1, R2, R3]", "[R0, R1]")
      .replace("Results = [R0, R1]", "Results = [R0]");
    const described = (text: string) => ({ description: join(scratchFolder({ "Wren.td": text }), "Wren.td") });

    it("finds nothing where the legalizer uses the stack", async () => {
      const opcodes = ["G_MUL", "G_FPEXT", "G_FCMP", "G_INSERT_VECTOR_ELT"].map((name) => `--opcode=${name}`);
      const { functions, failures } = await reportOn(described(narrow), "--count=200", ...opcodes);
      expect([functions, failures]).to.eql([200, []]);
    });

    it("takes a word from a routine that compares", async () => {
      const mir = tinyFunction("%x:_(s32) = G_MERGE_VALUES %a, %b", "%r:_(s16) = G_FCMP floatpred(oeq), %x, %x");
      const words = ["run", "-O0", "--target", described(narrow).description, "-"];
      const { stdout } = await tdsel(words, mir.replaceAll("(s32) = COPY", "(s16) = COPY"));
      expect(stdout).to.match(/CALL &__eqsf2, .*, implicit-def \$r0\n/);
    });

    it("extends the operands of an unsigned routine with zeros by default", async () => {
      const own = described(`${narrow}def : Routine<"__udivhi3", G_UDIV, [i16]>;`);
      expect((await reportOn(own, "--count=150", "--opcode=G_UDIV")).failures).to.eql([]);
    });

    it("shows what the pass at fault has made, and only that pass's rules", async () => {
      const own = described(`${narrow}def : Routine<"__udivhi3", G_UDIV, [i16], signed = true>;`);
      const [{ pass, output, rules }] = (await reportOn(own, "--count=150", "--opcode=G_UDIV")).failures;
      expect(pass).to.equal("legalizer");
      expect(output).to.include("CALL &__udivhi3");
      expect(rules.map(({ text }) => text).join())
        .to.include("Libcall")
        .and.not.include("GPR");
    });

    it("can be aimed at branches", async () => {
      const wrong = described(narrow.replace("(BCC $cc, $target)>", "(BCC 0, $target)>"));
      const { failures } = await reportOn(wrong, "--count=40", "--opcode=G_BRCOND");
      expect(failures[0].function).to.include("G_BRCOND");
    });
  });

  for (const [name, [pass, plant]] of Object.entries(PLANTED)) {
    it(`finds a fault in a ${name}, shrinks it, and saves a test that fails until it is mended`, async () => {
      const target = starter();
      plant(target);
      const { status, failures } = await reportOn(target, "--count=3000", "--save", target.path("found"));
      expect(status).to.equal(1);
      expect(failures[0].pass).to.equal(pass);
      expect(failures[0].size, failures[0].function).to.be.at.most(5);
      const saved = readdirSync(target.path("found")).length;
      expect((await tdsel(["test", target.path("found")])).stdout).to.include(`0 passed, ${saved} failed`);
      for (const file of ["Tiny.td", "hooks.ts"]) copyFileSync(starter().path(file), target.path(file));
      expect((await tdsel(["test", target.path("found")])).stdout).to.include(`${saved} passed, 0 failed`);
    });
  }

  it("gives the same for the same seed, and divides the count between shards and jobs", async () => {
    const target = starter();
    const first = await reportOn(target, "--count=101", "--shard=1/2", "--seed=7");
    expect(await reportOn(target, "--count=101", "--shard=1/2", "--seed=7")).to.eql(first);
    expect([first.functions, (await reportOn(target, "--count=101", "--shard=2/2")).functions]).to.eql([51, 50]);
    expect((await tdsel(["fuzz", target.description, "--count=101", "--jobs=2"])).stdout).to.include("101 functions");
  });

  it("ends when its time is up", async () => {
    const { status, functions } = await reportOn(starter(), "--count=100000000", "--seconds=1");
    expect([status, functions > 0]).to.eql([0, true]);
  });

  it("names an instruction that has no Meaning", async () => {
    const target = starter();
    target.replace("Tiny.td", "def : Meaning<SUB, (G_SUB $a, $b)>;", "");
    const { status, obstacles } = await reportOn(target, "--count=200");
    expect(status).to.equal(0);
    expect(obstacles.map(({ reason }) => reason)).to.include("SUB has no Meaning");
  });

  it("refuses what it does not know", async () => {
    const { description } = starter();
    for (const word of ["--opcode=G_NOTHING", "--count=0", "--stop-after=nothing"])
      expect((await tdsel(["fuzz", description, word])).status, word).to.equal(2);
  });
});
