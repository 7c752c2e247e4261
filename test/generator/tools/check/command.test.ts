import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "chai";
import { check } from "../../../../generator/index.js";
import { tdsel } from "../../../support/cli.js";
import { projectPath, scratchFolder, useScratchCache } from "../../../support/files.js";
import { smallWith } from "./small.js";

const FAULTS = [
  /* 1 */ "def : Legalize<[G_SUB], [LegalFor<[i32]>]>;",
  /* 2 */ "def : Pat<(sub Word:$a, simm8:$b), (WITH_IMM $a, $b)>;",
  /* 3 */ "def : Legalize<[G_FNEG], [LegalFor<[f64]>]>;",
  /* 4 */ "def : Legalize<[G_MUL], [LegalFor<[i32]>]>; def : Pat<(mul Word:$a, Word:$b), (A $a, $b)>;",
  /* 5 */ "def : Mapping<[G_MUL], [], [Ints]>;",
  /* 6 */ "def : Mapping<[G_MUL], [], [Reals], cost = 9>;",
  /* 7 */ "def : Legalize<[G_AND], [When<[HasFast], LegalFor<[i32]>>]>;",
  /* 8 */ "def : Pat<(and Word:$a, Word:$b), (A $a, $b)>, Requires<[HasFaster]>;",
  /* 9 */ "def : Legalize<[G_XOR], [ForTypes<0, [i16], MinScalar<0, i64>>, ForTypes<0, [i64], MaxScalar<0, i16>>]>;",
  /* 10 */ "def : Legalize<[G_ICMP], [LegalFor<[i32], [i32]>, MinScalar<0, i32>]>;",
  /* 11 */ "foreach test = [seteq, setne, setlt, setle, setgt, setge, setult, setule, setugt] in",
  /* 12 */ "  def : Pat<(i32 (test Word:$a, Word:$b)), (A $a, $b)>;",
  /* 13 */ "def : Legalize<[G_UDIV], [Lower]>; def : Lowering<(G_UDIV $a, $b), (G_UDIV $b, $a)>;",
  /* 14 */ 'def Operand2 : ComplexPattern<i32, 1, "matchOperand">;',
  /* 15 */ "def : Legalize<[G_SMIN], [LegalFor<[i32]>]>; def : Pat<(smin Word:$a, Operand2:$b), (A $a, $b)>;",
  /* 16 */ 'def : Legalize<[G_SMAX], [Custom<"splitMax">]>;',
  /* 17 */ 'def isEven : HookTest<"isEven">; def : Legalize<[G_UMIN, G_UMAX], [LegalFor<[i32]>]>;',
  /* 18 */ "foreach op = [umin, umax] in def : Pat<(op Word:$a, Word:$b), (A $a, $b)>, Provided<(isEven $a)>;",
  /* 19 */ "def : Pat<(umax Word:$a, Word:$b), (B $a, $b)>, Provided<(not (isEven $a))>;",
  /* 20 */ "def : Legalize<[G_OR], [MinScalar<0, i32>, LowerFor<[i8]>]>; // </script><b>",
];

describe("tdsel check", () => {
  useScratchCache();

  describe("on a description with holes and a cycle", () => {
    const path = smallWith(...FAULTS);
    const [saved, page] = [join(dirname(path), "saved"), join(dirname(path), "matrix.html")];
    let status, diagnostics;
    const at = (line: number) => diagnostics.filter((found) => found.file === path && found.line === line);
    const messagesAt = (line: number) =>
      at(line).map(({ severity, code, message }) => `${severity} ${code}: ${message}`);

    before(async () => {
      const result = await tdsel(["check", path, "--json", "--save", saved, "--matrix", page]);
      status = result.status;
      ({ diagnostics } = JSON.parse(result.stdout));
    });

    it("fails, with a finding on each faulty line and on no other", () => {
      expect(status).to.equal(1);
      const lines = diagnostics.filter(({ severity }) => severity !== "note").map(({ line }) => line);
      expect(lines.sort((a, b) => a - b)).to.eql([1, 3, 4, 7, 9, 10, 13, 20]);
    });

    it("finds an opcode whose only pattern can fail", () => {
      expect(messagesAt(1)).to.eql([
        "error no-pattern: 's32 = G_SUB s32, s32' is legal, but cannot be selected in [ints]: no pattern matches (-mtriple=small)",
      ]);
    });

    it("finds a legal type with no mapping", () => {
      expect(messagesAt(3)).to.eql([
        "error no-mapping: 's64 = G_FNEG s64' is legal, but cannot be given banks: no mapping applies (-mtriple=small)",
      ]);
    });

    it("tries a mapping that is not the default, and names it", () => {
      expect(at(4)[0].message).to.contain("in [reals]");
      expect(at(4)[0].notes[0]).to.include({ line: 6, message: "this mapping puts it there" });
    });

    it("tries a feature that no processor has", () => {
      expect(at(7)[0].witness.options).to.equal("-mtriple=small -mattr=+fast -run-pass=instruction-select");
    });

    it("finds a cycle, and lists its steps", () => {
      expect(at(9)[0].code).to.equal("legalizer-cycle");
      expect(at(9)[0].notes.map(({ message }) => message)).to.include.members([
        "then G_XOR (s16): widen type 0 to s64",
        "then G_XOR (s64): narrow type 0 to s16",
      ]);
    });

    it("finds the one predicate that is missing at types that only the legalizer makes", () => {
      expect(at(10)[0].message).to.match(/^'s32 = G_ICMP intpred\(uge\), s32, s32' is legal/);
    });

    it("calls unknown what hangs on a hook, and only that", () => {
      expect([14, 16, 17].flatMap(messagesAt)).to.eql([
        "note unknown: whether G_SMIN can always be selected hangs on the hook 'matchOperand'",
        "note unknown: whether legalizing G_SMAX, G_ABDS, G_ABS, G_SDIV, G_SREM or 9 others ends hangs on the hook 'splitMax'",
        "note unknown: whether G_UMIN can always be selected hangs on the hook 'isEven'",
      ]);
    });

    it("finds a legality rule behind a step that it has seen to apply", () => {
      expect(messagesAt(20)).to.eql([
        "warning never-fires: LowerFor<[i8]> can never fire for G_OR: MinScalar<0, i32> decides first",
      ]);
    });

    it("gives each hole and cycle a function on which tdsel run fails in that way", async () => {
      const codes = { "no-pattern": "cannot-select", "no-mapping": "cannot-map", "legalizer-cycle": "legalizer-cycle" };
      const shown = diagnostics.filter(({ witness }) => witness);
      expect(shown).to.have.length(7);
      for (const { code, line, witness } of shown) {
        const { stderr } = await tdsel(
          ["run", "--target", path, ...witness.options.split(" "), "-", "-o", "-"],
          witness.mir,
        );
        // The cycle of line 9 also makes a shift, for which there is no rule.
        expect(stderr).to.contain(`[${line === 9 ? "cannot-legalize" : codes[code]}]`);
      }
    });

    it("draws a matrix that needs no other file, with holes marked and each cell tied to its rule", () => {
      const html = readFileSync(page, "utf8");
      expect(html).not.to.match(/\b(src|href)=|url\(|<\/script><b>/);
      const { sheets, entries, rules } = JSON.parse(/type="application\/json">(.*)<\/script>/.exec(html)[1]);
      const cell = (sheet: number, opcode: string, type: string) => {
        const { rows, columns } = sheets[sheet];
        const [, cells] = rows.find(([name]) => name === opcode);
        const own = cells[columns.indexOf(type)].map((index) => entries[index]);
        return own.map(({ action, mark, rule }) => `${action} ${mark} ${rules[rule]?.place}`);
      };
      expect(cell(0, "G_SUB", "s32")).to.eql(["legal hole Rules.td:1"]);
      expect(cell(0, "G_XOR", "s16")).to.eql(["widen cycle Rules.td:9"]);
      expect(cell(0, "G_ADD", "s8")).to.eql(["widen  Small.td:38"]);
      expect(cell(0, "G_SMIN", "s32")).to.eql(["legal unknown Rules.td:15"]);
      expect(
        sheets.filter((_, i) => cell(i, "G_AND", "s32")[0].startsWith("legal hole")).map(({ title }) => title),
      ).to.eql(["-mtriple=small -mattr=+fast"]);
    });

    it("saves regression files that fail until the description is mended", async () => {
      const file = join(saved, "no-pattern-g_sub.mir");
      expect(readdirSync(saved)).to.have.length(7);
      expect((await tdsel(["test", file])).status).to.equal(1);
      writeFileSync(path, `${readFileSync(path, "utf8")}def : Pat<(sub Word:$a, Word:$b), (A $a, $b)>;\n`);
      expect((await tdsel(["test", file])).status).to.equal(0);
    });
  });

  it("gives functions that can be read back, whatever their operands", async () => {
    const opcodes = "FRAME_INDEX GLOBAL_VALUE BLOCK_ADDR JUMP_TABLE CONSTANT_POOL BRJT BR FENCE".split(" ");
    const typed = "PHI BRCOND FCONSTANT FCMP SHUFFLE_VECTOR UNMERGE_VALUES ATOMIC_CMPXCHG MEMCPY".split(" ");
    const path = smallWith(
      ...opcodes.map((name) => `def : Legalize<[G_${name}], [Legal]>;`),
      ...typed.map((name) => `def : Legalize<[G_${name}], [LegalFor<[i1, i16, i32, v2i16]>]>;`),
    );
    const witnesses = (await check(path)).diagnostics.flatMap(({ code, witness }) =>
      code.startsWith("no-") ? witness : [],
    );
    expect([...new Set(witnesses.map(({ name }) => name.slice("G_".length)))]).to.have.members([...opcodes, ...typed]);
    for (const { options, mir } of witnesses) {
      const { stderr } = await tdsel(["run", "--target", path, ...options.split(" "), "-", "-o", "-"], mir);
      expect(stderr, mir).to.match(/\[cannot-(map|select)\]/);
    }
  });

  it("passes a description that selects all that it calls legal", async () => {
    const { passed, diagnostics, tried } = await check(smallWith());
    expect(diagnostics.map(({ severity, code }) => `${severity} ${code}`)).to.eql(["note not-covered"]);
    expect(passed).to.equal(true);
    expect(tried.subtargets).to.equal(1);
  });

  it("counts a pattern that cannot be imported, which is an error unless it is allowed", async () => {
    const path = smallWith("def : Pat<(i32 Word:$a), (ONE $a)>;");
    for (const [words, status, severity] of [
      [[], 1, "error"],
      [["--allow-unsupported"], 0, "warning"],
    ] as const) {
      const result = await tdsel(["check", "--json", path, ...words]);
      const { patterns, diagnostics } = JSON.parse(result.stdout);
      expect(result.status).to.equal(status);
      expect(patterns).to.eql({ total: 3, imported: 2, needHooks: 0, unsupported: 1 });
      expect(diagnostics[0]).to.include({ severity, code: "unsupported-pattern", file: path, line: 1 });
    }
  });

  it("reports a syntax error as JSON too, and writes no matrix", async () => {
    const folder = scratchFolder({ "Bad.td": "def A {\n  int x = ;\n}\n" });
    const words = ["check", "--json", join(folder, "Bad.td"), "--matrix", join(folder, "matrix.html")];
    const { status, stdout } = await tdsel(words);
    expect(status).to.equal(1);
    expect(JSON.parse(stdout).diagnostics[0]).to.include({ severity: "error", line: 2, column: 11 });
    expect(readdirSync(folder)).to.eql(["Bad.td"]);
  });

  it("does not write the matrix over a description", async () => {
    expect((await tdsel(["check", "--matrix", "A.td", "B.td"])).status).to.equal(2);
  });

  it("prints what its page in the manual shows", async () => {
    const manual = readFileSync(projectPath("docs/check.md"), "utf8");
    const [rules, output] = ["tablegen", "text"].map(
      (kind) => new RegExp(`\`\`\`${kind}\n([^]*?)\`\`\``).exec(manual)[1],
    );
    const path = join(scratchFolder({ "Mine.td": rules }), "Mine.td");
    const { stderr } = await tdsel(["check", path, "-I", projectPath("targets/starter")]);
    expect(stderr.replaceAll(path, "Mine.td").replaceAll(projectPath("targets/starter/"), "")).to.contain(output);
  });
});
