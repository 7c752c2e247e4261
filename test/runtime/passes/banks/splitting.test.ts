/** Split mappings and the three modes, on the machine of docs/banks.md. */
import { readFileSync } from "node:fs";
import { expect } from "chai";
import { compileMir, type CompileOptions, type RuleEvent, type Target } from "../../../../runtime/index.js";
import { projectPath } from "../../../support/files.js";
import { bodyLines, mirFunction, toyTarget } from "../../../support/toy-target.js";

const page = readFileSync(projectPath("docs/banks.md"), "utf8");
const [rules, example, mapped] = [...page.matchAll(/^```\w+\n([^`]*)\n```/gm)].map(([, code]) => code);

const PHIS = "def : SplitMapping<[G_PHI], [i64], Ints>;\ndef : Mapping<[G_PHI], [i64], [Reals]>;";
const LEGAL = "def : Legalize<[G_CONSTANT, G_LOAD, G_STORE, G_PHI, G_MERGE_VALUES, G_UNMERGE_VALUES], [Legal]>;";
const CARRIES = "def : Legalize<CarryOps, [Legal]>;";

const LOOP = `bb.0:
  successors: %bb.1
  %low:_(s32) = COPY $r0
  %p:_(p0) = COPY $r1
  %start:_(s64) = G_MERGE_VALUES %low, %low
  bb.1:
  successors: %bb.1, %bb.2
  %sum:_(s64) = G_PHI %start, %bb.0, %next, %bb.1
  %term:_(s64) = G_LOAD %p :: (load (s64))
  %next:_(s64) = G_ADD %sum, %term
  G_BRCOND %low, %bb.1
  bb.2:
  %r:_(s32), %s:_(s32) = G_UNMERGE_VALUES %next
  $r0 = COPY %r`;

describe("split mappings", () => {
  let target: Target;
  before(() => (target = toyTarget([rules, PHIS, LEGAL, CARRIES].join("\n"))));

  const select = (body: string, options: CompileOptions = {}, machine = target) =>
    bodyLines(
      compileMir(mirFunction(`${body}\nRET`), machine, { runPasses: ["regbankselect"], verify: true, ...options }),
    );
  const opcodes = (body: string, options?: CompileOptions) =>
    select(body, options)
      .flatMap((line) => /^bb\.\d|(?<=G_)(?!CONSTANT|PTR_ADD)\w+/.exec(line) ?? [])
      .join(" ");

  it("do what the manual shows", () => {
    expect(select(example).join("\n")).to.equal(`${mapped}\nRET`);
  });

  it("are taken by `fast` wherever they come first", () => {
    expect(opcodes(example, { bankMode: "fast" })).to.equal(
      "LOAD UNMERGE_VALUES UADDO UADDE MERGE_VALUES STORE LOAD UNMERGE_VALUES UADDO UADDE",
    );
  });

  it("are passed over by `greedy`, which does not see the users", () => {
    expect(opcodes(example, { bankMode: "greedy" })).to.equal("LOAD ADD STORE LOAD ADD UNMERGE_VALUES");
  });

  it("lose to moves outside a loop", () => {
    expect(opcodes(LOOP)).to.equal("MERGE_VALUES bb.1 PHI LOAD ADD BRCOND bb.2 UNMERGE_VALUES");
  });

  it("reach through a phi whose operand is defined later", () => {
    expect(opcodes(LOOP, { bankMode: "fast" })).to.equal("bb.1 PHI PHI LOAD UNMERGE_VALUES UADDO UADDE BRCOND bb.2");
  });

  it("must make legal instructions", () => {
    const withoutCarries = toyTarget([rules, LEGAL].join("\n"));
    expect(() => select(example, {}, withoutCarries)).to.throw("a split mapping has made a G_UADDO that is not legal");
  });

  it("are explained by their costs", () => {
    const events: RuleEvent[] = [];
    select(example, { observer: { ruleFired: (event) => events.push(event) } });
    const { detail } = events.find(({ instr }) => instr.desc.name === "G_ADD");
    expect(detail.replaceAll(/ at \S+/g, "")).to.equal(
      "global: other [2 x ints] costs 2 + 8 to move its operands + 4 to move its result; " +
        "chosen [reals] costs 1 + 0 to move its operands + 0 to move its result",
    );
  });
});
