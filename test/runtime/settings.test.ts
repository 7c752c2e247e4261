import { expect } from "chai";
import { compileMir, MachineModule, MirError, Pipeline } from "../../runtime/index.js";
import { tdsel } from "../support/cli.js";
import { starter } from "../support/starter.js";
import { mirFunction, toyErrors, toyTarget } from "../support/toy-target.js";

const flag = (name, value) => `!llvm.module.flags = !{!0}\n!0 = !{i32 1, !"${name}", ${value}}`;

function moduleWith(attributes, rest = "", convention = "") {
  const ir = `define ${convention} void @f() #0 {\n  ret void\n}\nattributes #0 = { ${attributes} }\n${rest}`;
  return `--- |\n${ir.replaceAll(/^/gm, "  ")}\n...\n${mirFunction("RET")}`;
}

describe("settings", () => {
  const target = toyTarget(`
    def FeatureOdd : SubtargetFeature<"odd">;
    def : UnusedFeatures<["fastest"], [FeatureFaster]>;
    def : Processor<"plain", NoItineraries, []>;
    def : Processor<"strange", NoItineraries, [FeatureOdd]>;
    def : Refuses<FeatureName, ["odd"], "it is odd">;
    def : Refuses<ProcessorName, ["tiny"], "it is tiny">;
    def : Ignores<FunctionAttribute, ["nounwind", "hint-*", "mode"]>;
    def : Implements<FunctionAttribute, ["mode=quick"], [FeatureFaster]>;
    def : Refuses<FunctionAttribute, ["mode=slow"], "it is slow">, Requires<[HasFast]>;
    def : LeavesToLlc<ConventionName, ["oddcc"], "it is lowered wrongly">;
    def : Implements<ModuleFlag, ["speed=1"], [FeatureFast]>;
    def : Implements<RelocationModelName, ["pic"]>;
    def : Implements<TriplePart, ["os*"]>;
    def : Refuses<LlcFlag, ["risky"], "it is risky">;
    def : Pat<(i32 (add Word:$a, 0)), (MOVI 0)>, Provided<(hasAttribute "tested")>;`);

  function subtargetOf(text, options = {}) {
    let found;
    const pipeline = new Pipeline(target).insert({ name: "look", run: (fn) => void (found = fn.subtarget) });
    compileMir(text, target, { pipeline, runPasses: ["look"], ...options });
    return found;
  }
  const refusalOf = (text, options = {}) => {
    try {
      return subtargetOf(text, options) && "accepted";
    } catch (error) {
      return `${error.code}: ${error.message}`;
    }
  };

  it("accepts what is stated, and what a rule tests", () => {
    expect(
      refusalOf(moduleWith('nounwind "hint-a"="b" "mode"="any" "tested"'), { triple: "toy-unknown-os3.1" }),
    ).to.equal("accepted");
  });

  it("turns on features by attributes and module flags", () => {
    expect(subtargetOf(moduleWith("nounwind")).has("fast")).to.equal(false);
    expect(subtargetOf(moduleWith('"mode"="quick"')).has("fast")).to.equal(true);
    expect(subtargetOf(moduleWith("", flag("speed", "i32 1"))).has("fast")).to.equal(true);
  });

  for (const [what, text, options] of [
    ["function attribute 'uwtable=sync'", moduleWith("nounwind uwtable(sync)")],
    ["module flag 'speed=2'", moduleWith("", flag("speed", "i64 2"))],
    ["module flag 'list'", moduleWith("", flag("list", "!{}"))],
    ["feature 'novel'", moduleWith('"target-features"="+fast,+novel"')],
    ["feature '-novel'", moduleWith('"target-features"="-novel"')],
    ["triple part 'other' of 'toy-os-other'", moduleWith(""), { triple: "toy-os-other" }],
    ["code model 'large'", moduleWith("", flag("Code Model", "i32 4"))],
    ["code model 'large'", moduleWith("", '@g = global i8 0, code_model "large"')],
    ["ABI 'wide'", moduleWith("", flag("target-abi", '!"wide"'))],
    ["calling convention 'coldcc'", moduleWith("", "", "internal coldcc")],
  ] as const) {
    it(`names the ${what}, which nothing states`, () => {
      expect(refusalOf(text, options)).to.equal(`unstated-setting: the ${what} is unknown to the description of Toy`);
    });
  }

  it("gives the reason of a refusal, however the setting came about", () => {
    const odd = "refused-setting: the feature 'odd' is not supported: it is odd";
    expect(refusalOf(moduleWith('"target-cpu"="strange"'))).to.equal(odd);
    expect(refusalOf(moduleWith(""), { features: "+odd" })).to.equal(odd);
    expect(refusalOf(moduleWith(""), { cpu: "strange", features: "-odd" })).to.equal("accepted");
    expect(refusalOf(moduleWith(""), { cpu: "tiny" })).to.include("it is tiny");
    expect(refusalOf(moduleWith('"mode"="slow"'))).to.equal("accepted");
    expect(refusalOf(moduleWith('"mode"="slow"'), { features: "+fast" })).to.include("it is slow");
    expect(refusalOf(moduleWith(""), { llcFlags: ["--harmless=1", "-risky"] })).to.include("it is risky");
    expect(refusalOf(moduleWith("", "", "oddcc"))).to.match(/^not-handed-over: .*lowered wrongly/);
  });

  it("does not take the option's processor in place of a function's unknown one", () => {
    expect(refusalOf(moduleWith('"target-cpu"="novel"'), { cpu: "plain" })).to.include("unknown processor 'novel'");
  });

  it("follows an unused feature to those that it implies, and back", () => {
    expect(target.subtarget({ features: "+fastest" }).has("fast")).to.equal(true);
    expect(target.subtarget({ features: "+fastest,-fast" }).has("fastest")).to.equal(false);
  });

  it("is position-independent for a module with a PIC level, unless told otherwise", () => {
    const text = moduleWith("", flag("PIC Level", "i32 2"));
    expect(subtargetOf(text).positionIndependent).to.equal(true);
    expect(subtargetOf(text, { positionIndependent: false }).positionIndependent).to.equal(false);
  });

  it("leaves a refused function to llc if asked, but only one that the IR defines", () => {
    expect(compileMir(moduleWith("cold"), target, { fallback: true })).to.match(
      /failedISel: +true\nbody: +\|\n {2}bb.0:\n/,
    );
    expect(() => compileMir(mirFunction("RET"), target, { fallback: true, features: "+odd" })).to.throw(
      MirError,
      "odd",
    );
  });

  it("lets no statement depend on an instruction", () => {
    expect(toyErrors('def : Ignores<ModuleFlag, ["a"]>, Requires<[Where<(hasFlag "nsw")>]>;')[0]).to.include(
      "only on the subtarget",
    );
  });

  it("takes any setting, with one warning, if the description states none", async () => {
    const tiny = starter();
    tiny.replace("Tiny.td", 'include "tdsel/CommonSettings.td"\ndef : Ignores<TriplePart, ["none", "elf"]>;', "");
    const { status, stderr } = await tdsel(["run", "--target", tiny.description, "-"], moduleWith('"novel"'));
    expect(status).to.equal(0);
    expect(stderr).to.match(/^tdsel: warning: .*Tiny\.td states no settings.*\n$/);
  });
});

describe("the embedded IR", () => {
  it("gives a function's attributes, however they are written", () => {
    const module = new MachineModule(`
      define range(i8 0, 2) i8 @"f(x)"(ptr byval({ i8 }) "p"="q" %a) unnamed_addr cold #1 "a"="b (" #2 section "s" align 4 {
      }
      attributes #1 = { memory(argmem: read) alignstack=8 }
      attributes #2 = { "c" }\n`);
    expect(Object.fromEntries(module.functionAttributes("f(x)"))).to.eql({
      cold: "",
      memory: "argmem: read",
      alignstack: "8",
      a: "b (",
      c: "",
    });
  });

  it("gives the bodies in any order, and again, wherever its pieces are cut", () => {
    const lines = ["a", "b", "c"].flatMap((name) => [`define void @${name}() {\n`, `  ; ${name} }\n`, "}\n"]);
    for (const pieces of [lines, [lines.join("")]]) {
      const module = new MachineModule(() => pieces);
      const order = ["b", "a", "a", "c", "b"];
      expect(order.map((name) => module.bodyText(name))).to.eql(order.map((name) => `  ; ${name} }\n`));
      expect(module.body("absent")).to.eql([]);
    }
  });
});

describe("another architecture's features", () => {
  for (const [triple, body] of [
    ["aarch64-linux-gnu", "RET_ReallyLR"],
    ["x86_64-linux-gnu", "RET 0"],
  ]) {
    it(`change nothing on ${triple} if they are RISC-V's letters`, async () => {
      const run = (...more: string[]) => tdsel(["run", `-mtriple=${triple}`, ...more, "-"], mirFunction(body));
      const plain = await run();
      expect(plain.status, plain.stderr).to.equal(0);
      expect(await run("-mattr=+m,+f,+d,+a")).to.eql(plain);
    });
  }
});
