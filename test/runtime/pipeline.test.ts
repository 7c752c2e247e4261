import { expect } from "chai";
import { compileMir, MirError, Pipeline } from "../../runtime/index.js";
import { mirFunction, selectToy, toyTarget } from "../support/toy-target.js";

describe("the pipeline", () => {
  const empty = mirFunction("RET");
  const ran: string[] = [];
  const note = (name) => (fn) => void ran.push(`${name}${fn.header.is("selected") ? " selected" : ""}`);
  const target = toyTarget(
    `def : TargetPass<"early", "early", before = "legalizer">;
     def : TargetPass<"polish", "polish", after = "instruction-select", optional = true>;
     def : TargetPass<"spare", "spare">;`,
    { early: note("early"), polish: note("polish"), spare: note("spare") },
  );
  const passesRun = (options, text = empty) => {
    ran.length = 0;
    compileMir(text, target, options);
    return ran;
  };

  it("runs a target's passes and a user's in their places", () => {
    const pipeline = new Pipeline(target).insert({ name: "mine", run: note("mine") }, { after: "early" });
    expect(passesRun({ pipeline })).to.eql(["early", "mine", "polish selected"]);
  });

  it("runs the part that the options ask for", () => {
    expect(passesRun({ optLevel: 0 })).to.eql(["early"]);
    expect(passesRun({ stopAfter: "legalizer" })).to.eql(["early"]);
    expect(passesRun({ startAfter: "early" })).to.eql(["polish selected"]);
    expect(passesRun({ runPasses: ["spare", "early"] })).to.eql(["spare", "early"]);
  });

  it("goes on from where the function's header says that it is", () => {
    expect(passesRun({}, mirFunction("RET", "legalized: true\n"))).to.eql(["polish selected"]);
  });

  it("lists the known names beside an unknown one", () => {
    expect(() => passesRun({ runPasses: ["nope"] })).to.throw(
      MirError,
      /unknown pass 'nope'; known: .*early.*legalizer/,
    );
    expect(() => passesRun({ triple: "vax-dec" })).to.throw(MirError, "unknown triple 'vax-dec'; known: toy");
  });

  it("names the function, the pass, the line and the instruction of a failure", () => {
    expect(() => selectToy(target, "%r:_(s32) = G_MUL %a, %b"))
      .to.throw(MirError, "cannot select G_MUL: no pattern matches (function 'f', in the pass 'instruction-select')")
      .that.deep.includes({ line: 8, notes: [{ message: "the instruction is: %r:ints(s32) = G_MUL %a, %b" }] });
  });

  it("verifies that a legalized function is legal", () => {
    const pipeline = new Pipeline(target).insert({ name: "idle", run: () => {}, establishes: "legalized" });
    const text = mirFunction("%0:_(s13) = G_CONSTANT i13 1\nRET");
    expect(() => compileMir(text, target, { pipeline, runPasses: ["idle"], verify: true })).to.throw(
      "not legal after the legalizer",
    );
  });

  it("verifies after each pass, and blames the one at fault", () => {
    const run = (fn) => void (fn.blocks[0].last.prev.ops[1] = fn.blocks[0].first.reg(0));
    const pipeline = new Pipeline(target).insert({ name: "careless", run });
    const text = mirFunction("%0:_(s32) = COPY $r0\n%1:_(s32) = COPY $r1\n$r0 = COPY %1\nRET");
    expect(() => compileMir(text, target, { pipeline, runPasses: ["careless"], verify: true })).to.throw(
      /setOperand.*'careless'/,
    );
  });
});
