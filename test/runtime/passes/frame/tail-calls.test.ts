import { expect } from "chai";
import { compileMir } from "../../../../runtime/index.js";
import { bodyLines, mirFunction, toyTarget } from "../../../support/toy-target.js";

describe("tail calls", () => {
  const target = toyTarget(`
    let isCall = true in def CALL : Op<(ins unknown:$callee), (outs)>;
    let isCall = true, isTerminator = true, isBarrier = true in def JUMP : Op<(ins unknown:$callee, i32imm:$zero), (outs)>;
    let hasSideEffects = true in foreach name = ["ENTER", "LEAVE"] in def name : Op<(ins i32imm:$bytes), (outs)>;
    def : LibcallConvention {
      let Call = CALL; let Preserved = "csr"; let FrameSetup = ENTER; let FrameDestroy = LEAVE;
      let StackPointer = R3; let Word = i32;
    }
    def : TailCallOpcodes<CALL, JUMP, ["fastcc"]>, Requires<[Where<(not (isWeakSymbol (operandAt 0)))>]>;`);

  function run({
    head = "i32 @f()",
    call = "%r = tail call i32 @g()",
    exit = "ret i32 %r",
    callee = "",
    passing = "",
    bytes = 0,
    header = "",
  }) {
    const ir = [`declare ${callee} i32 @g()`, `define ${head} {`, call, exit, "}"].join("\n  ");
    const body = `${header && "%p:_(p0) = G_FRAME_INDEX %fixed-stack.0\n%a:_(s32) = G_LOAD %p :: (invariant load (s32) from %fixed-stack.0)"}
      ENTER ${bytes}\n${passing}\nCALL @g, csr, implicit $r1, implicit-def $r0\nLEAVE ${bytes}
      %r:_(s32) = COPY $r0\n$r0 = COPY %r\nRET implicit $r0`;
    return compileMir(`--- |\n  ${ir}\n...\n${mirFunction(body, header)}`, target, {
      runPasses: ["tail-calls"],
      verify: true,
    });
  }
  const JUMP = "JUMP @g, 0, csr, implicit $r1";

  it("replaces the call, its frame and the return", () => {
    const mir = run({
      exit: "  #dbg_value(i32 %r)\n  call void @llvm.lifetime.end.p0(ptr null)\n  ret i32 %r, !dbg !1",
    });
    expect(bodyLines(mir)).to.eql([JUMP]);
    expect(mir).to.match(/hasTailCall: +true/);
    expect(run({ call: "%r = tail call fastcc signext i32 @g()", head: "signext i32 @f()" })).to.include(JUMP);
  });

  for (const [why, options] of Object.entries({
    "is not marked": { call: "%r = call i32 @g()" },
    "is marked notail": { call: "%r = notail call i32 @g()" },
    "is followed by more code": { exit: "store i32 0, ptr null\n  ret i32 %r" },
    "has another value returned": { exit: "ret i32 0" },
    "leaves its result to be extended": { head: "zeroext i32 @f()" },
    "has another convention": { call: "%r = tail call coldcc i32 @g()" },
    "has its result put elsewhere": { head: "i32 @f(ptr sret({ i8 }) %s)" },
    "the description rules out": { callee: "extern_weak" },
    "the function rules out": { head: 'i32 @f() "disable-tail-calls"="true"' },
    "needs more stack than the function was given": { bytes: 4 },
    "passes a frame object": {
      passing: "%s:_(p0) = G_FRAME_INDEX %stack.0\n$r1 = COPY %s",
      header: "fixedStack: [{ id: 0, size: 4 }]\nstack: [{ id: 0, size: 4 }]\n",
    },
  })) {
    it(`keeps a call that ${why}`, () => void expect(run(options)).to.include("CALL @g").and.not.include("JUMP"));
  }

  it("honours musttail or refuses it", () => {
    const call = "%r = musttail call i32 @g()";
    expect(run({ call, head: 'i32 @f() "disable-tail-calls"="true"' })).to.include(JUMP);
    expect(() => run({ call, callee: "extern_weak" })).to.throw("a musttail call cannot become a jump");
    expect(() => run({ call: "%r = musttail call i32 @other()" })).to.throw("a musttail call of the IR is not among");
  });

  it("puts arguments where the function's own were, which may then not be read again", () => {
    const header = "fixedStack: [{ id: 0, offset: 0, size: 4, isImmutable: true }]\n";
    const passing = (value) =>
      `%sp:_(p0) = COPY $r3\n%b:_(s32) = G_ADD %a, %a\nG_STORE ${value}, %sp :: (store (s32) into stack)`;
    const changed = run({ header, bytes: 4, passing: passing("%b") });
    expect(changed)
      .to.include("(store (s32) into %fixed-stack.0)")
      .and.include("isImmutable: false")
      .and.not.include("invariant");
    expect(run({ header, bytes: 4, passing: passing("%a") }))
      .to.include(JUMP)
      .and.include("invariant")
      .and.not.include("G_STORE");
  });
});
