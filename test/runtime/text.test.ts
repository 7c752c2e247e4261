import { expect } from "chai";
import { compileMir, compileMirFile, MirError, MirFile } from "../../runtime/index.js";
import { parseFloatLiteral, printFloatLiteral } from "../../runtime/mir/float-text.js";
import { bodyLines, mirFunction, toyTarget } from "../support/toy-target.js";

const target = toyTarget();
const reprint = (text) => compileMir(text, target, { runPasses: ["none"] });

const STACK = "stack:\n  - { id: 0, size: 4 }\n";

const GENERIC = `--- |
  target triple = "toy"
  @"a;b" = global i32 0
  define void @f() { ret void } ; é
...
---
name:            f
alignment:       4
frameInfo:
  maxCallFrameSize: 18446744073709551615
stack:
  - { id: 0, name: 'a b', size: 4, 
      stack-id: default }
jumpTable:
  kind:            custom32
  entries:
    - id:              0
      blocks:          [ '%bb.1' ]
body:             |
  bb.0.entry (align 4):
    successors: %bb.1(0x80000000)
    liveins: $r0, $r1:0x0000000000000003
  
    %0:_(p0) = COPY $r0
    %1:_(s128) = G_CONSTANT i128 -170141183460469231731687303715884105728
    %2:_(s32) = G_FCONSTANT float 1.500000e+00
    %3:_(s1) = nnan ninf G_FCMP floatpred(olt), %2(s32), %2, debug-location !4
    %4:_(<2 x s32>) = G_LOAD %0(p0) :: (volatile "x-y" load (<2 x s32>) from %ir."a, b" + 8, align 4, !tbaa !3, addrspace 1)
    %5:_(<3 x s32>) = G_SHUFFLE_VECTOR %4(<2 x s32>), %4, shufflemask(0, undef, 3)
    %6:_(s32) = G_INTRINSIC intrinsic(@llvm.toy.id), 7, %2(s32)
    %7:_(p0) = G_GLOBAL_VALUE target-flags(toy-hi) @"a;b" - 4
    INLINEASM &"mov $0, 1; nop", 1 /* sideeffect, attdialect */, 10 /* regdef */, def early-clobber %8:word, !9
    DBG_VALUE %2(s32), $noreg, !5, !DIExpression(DW_OP_plus_uconst, 2, DW_OP_stack_value), debug-location !4
    G_BRJT %0(p0), %jump-table.0, %2(s32)
  
  bb.1 (%ir-block."x y"):
    RET implicit $r0
...
`;

const ALLOCATED = `---
name:            f
selected:        true
isSSA:           false
body:             |
  bb.0:
    renamable $r0 = frame-setup WHATEVER killed renamable $r1(tied-def 0), csr_toy, implicit-def dead $cc
    frame-setup CFI_INSTRUCTION offset $r1, -8
    undef %0.lo:pair = MOVI 1
    %0.hi:pair = MOVI 2
    BUNDLE implicit-def $r0 {
      $r0 = MOVI 3
      NOP internal $r0
    }
    RET
...
`;

describe("MIR text", () => {
  it("carries through what it does not interpret", () => {
    expect(reprint(GENERIC)).to.equal(GENERIC.replace("size: 4, \n", "size: 4,\n"));
    expect(reprint(ALLOCATED)).to.equal(ALLOCATED);
  });

  it("reads the same however the text is cut or its lines end", () => {
    const saved = `\uFEFF${GENERIC.replaceAll("\n", "\r\n").trimEnd()}`;
    for (const size of [1, 7, 1000]) {
      let printed = "";
      const chunks = Array.from({ length: Math.ceil(saved.length / size) }, (_, i) =>
        saved.slice(i * size, (i + 1) * size),
      );
      compileMirFile(new MirFile(() => chunks), target, { runPasses: ["none"] }, (text) => (printed += text));
      expect(printed).to.equal(reprint(GENERIC));
    }
  });

  const TWO_FUNCTIONS = "--- |\n  ; IR\n...\n# f\n---\nname: f\nstack:\n- { id: 0 }\n\n...\n---\n\nname: g\n";
  for (const [fault, line, message] of [
    ["body: |\n  bb.0:\n    FOO %bb.1", 16, "there is no block bb.1"],
    ["# again\nname: h", 15, "'name' is given twice"],
    ["stack: []\n----\nbody |", 16, "expected a key"],
    ["... # done\n\n  more", 16, "text after '...'"],
    ["---\n\n  name: h", 16, "expected a key"],
    ["--- |\n  ; IR", 14, "only in the first document"],
  ]) {
    it(`places the fault of ${JSON.stringify(fault)} however the text is cut`, () => {
      const text = `${TWO_FUNCTIONS}${fault}\n`;
      for (let size = 1; size <= text.length; size++) {
        const file = new MirFile(() => text.match(new RegExp(`.{1,${size}}`, "gs")));
        expect(() => [...file.functions(() => target.subtarget())])
          .to.throw(MirError, message)
          .with.property("line", line);
      }
    });
  }

  it("prints numbers of every length, and text that is not ASCII", () => {
    const numbers = [
      0n,
      9n,
      10n,
      9999n,
      10000n,
      ...[29n, 30n, 31n, 32n, 63n].flatMap((bits) => [(1n << bits) - 1n, 1n << bits]),
    ];
    const lines = [
      `%4294967295:word = FOO ${numbers.join(", ")}, -${numbers.slice(1).join(", -")}`,
      'FOO &"é€😀", &"Ã©"',
    ];
    expect(bodyLines(reprint(mirFunction(lines.join("\n"))))).to.eql(lines);
  });

  it("prints a selected function's registers, with their flags, as it read them", () => {
    const lines = [
      "%9999:word = FOO $r0, implicit $r0, implicit-def dead $r0, implicit-def $r0",
      "%10000:other = nsw FOO %9999, %9999.lo, killed %9999, -10000, 9999",
      "%x:word, %1:word = BAR %10000, undef %2:word, debug-location !1",
      "$r1 = FOO %x :: (load (s32))",
      "%3:word = NONE",
      "NONE",
    ];
    expect(bodyLines(reprint(mirFunction(lines.join("\n"), "selected: true\n")))).to.eql(lines);
  });

  it("refuses an instruction that differs from a sound one only in a type or in its count of results", () => {
    const sound = "%0:_(s32) = COPY $r0\n%1:_(s64) = G_ZEXT %0\n%2:_(s32) = G_ADD %0, %0\n";
    expect(() => reprint(mirFunction(`${sound}%3:_(s32) = G_ZEXT %1`))).to.throw("the result must be wider");
    expect(() => reprint(mirFunction(`${sound}%3:_(s32) = G_ADD %0, %1`))).to.throw("operand 2 is s64");
    expect(() => reprint(mirFunction(`${sound}G_ADD %0, %0, %0`))).to.throw("it has 0 results");
  });

  it("counts an error's column in characters", () => {
    const columnAfter = (name) => {
      try {
        reprint(mirFunction(`FOO &"${name}", %0(t)`));
      } catch (error) {
        return error.column;
      }
    };
    expect(columnAfter("é€")).to.be.a("number").that.equals(columnAfter("ab"));
  });

  it("keeps of the IR only an outline, and reads no further than the function that is asked for", () => {
    const ir = [
      "%t = type { i8 }",
      "@g = global i32 0",
      "define void @f() #0 {",
      "  call void @body({} {})",
      "}",
      "@h = global i8 1",
    ];
    const rest = [
      'attributes #0 = { "key"="value" }',
      "!llvm.module.flags = !{!1}",
      "!0 = !DILocation(line: 1)",
      '!1 = !{i32 1, !"flag", i32 7}',
    ];
    const lines = ["--- |", ...[...ir, ...rest].map((line) => `  ${line}`), "---", "name: f", "---", "name: g"];
    for (const pieces of [lines.map((line) => `${line}\n`), [`${lines.join("\n")}\n`]]) {
      const file = new MirFile(function* () {
        yield* pieces;
        throw new Error("read too far");
      });
      const { module } = file;
      expect(module.outline)
        .to.include("@h = global")
        .and.not.match(/@body|DILocation/);
      expect([module.functionAttribute("f", "key"), module.flag("flag")]).to.eql(["value", "7"]);
      expect(["!1", "!0", "%t"].map((name) => module.definition(name))).to.eql([
        'i32 1, !"flag", i32 7',
        undefined,
        "{ i8 }",
      ]);
      expect(module.ir).to.include("@body");
      expect(file.functions(() => target.subtarget()).next().value.name).to.equal("f");
    }
  });

  it("quotes the names that llc prints but cannot read", () => {
    expect(bodyLines(reprint(mirFunction("bb.0.scale it:\n%0:_(p0) = G_FRAME_INDEX %stack.0.a b\nRET", STACK)))).to.eql(
      ['bb.0 (%ir-block."scale it"):', "%0:_(p0) = G_FRAME_INDEX %stack.0", "RET"],
    );
  });

  it("takes classes and hints from the register list", () => {
    const header =
      "registers:\n  - { id: 0, class: word }\n  - id: 1\n    class: word\n    preferred-register: '$r2'\n";
    const printed = reprint(mirFunction("%0 = COPY $r0\n%1 = COPY %0\nRET", header));
    expect(printed).to.include("registers:\n  - { id: 1, class: word, preferred-register: '$r2' }\n");
    expect(bodyLines(printed)).to.eql(["%0:word = COPY $r0", "%1:word = COPY %0", "RET"]);
  });

  it("keeps a block that has no successors from falling through", () => {
    expect(bodyLines(reprint(mirFunction("bb.0:\nsuccessors:\nbb.1:\nRET")))).to.eql(["successors:", "bb.1:", "RET"]);
  });

  it("reads and prints the bits of floats", () => {
    const literals = [
      ["float 1.0e+00", 0x3f800000n, 32],
      ["float 0xFFF4000020000000", -0x5fffffn, 32],
      ["double -0.0", -(1n << 63n), 64],
      ["half 0xHBC00", -0x4400n, 16],
      ["half 5.9604644775390625e-08", 1n, 16],
      ["fp128 0xL00000000000000013FFF000000000000", (0x3fffn << 112n) | 1n, 128],
    ] as const;
    for (const [text, bits, width] of literals) {
      expect(parseFloatLiteral(text), text).to.equal(bits);
      expect(parseFloatLiteral(printFloatLiteral(bits, width)), text).to.equal(bits);
    }
  });

  it("finds an object however its row is written, and only in its own function", () => {
    const use = "%0:_(p0) = G_FRAME_INDEX %stack.1";
    for (const rows of [" [{size: 4, id: 1}]", "\n- size: 4\n  id: '1'", "\n  - { id: 0 }\n  - id: 1"])
      expect(bodyLines(reprint(mirFunction(use, `stack:${rows}\n`)))).to.eql([use]);
    expect(() => reprint(mirFunction(use, "stack: [{ id: 1 }]\n") + mirFunction(use, STACK))).to.throw("no %stack.1");
  });

  it("lets a legalized function with no IR leave out a whole list", () => {
    const use = "%0:_(p0) = G_FRAME_INDEX %stack.1";
    expect(bodyLines(reprint(mirFunction(use, "legalized: true\n")))).to.eql([use]);
    expect(() => reprint(mirFunction(use, `legalized: true\n${STACK}`))).to.throw("no %stack.1");
  });

  it("refuses a second body for a function of the IR", () => {
    const twice = GENERIC + GENERIC.slice(GENERIC.indexOf("---\nname"));
    expect(() => reprint(twice)).to.throw(MirError, "the function 'f' is defined twice");
  });

  it("refuses a jump table that leads to no block", () => {
    expect(() => reprint(GENERIC.replace("'%bb.1'", "'%bb.2'"))).to.throw(MirError, "a jump table names bb.2");
  });

  it("refuses a global that the embedded IR lacks, if that declares any", () => {
    const withIr = (ir: string, line: string) => () => reprint(`--- |\n  ${ir}\n...\n${mirFunction(line)}`);
    const ir = 'declare void @f() @"h"\n    = global [2 x i8] c"@g" ; @g';
    for (const line of ["FOO @g", "FOO blockaddress(@g, %ir-block.0)", "FOO :: (load (s8) from @g)"]) {
      expect(withIr(ir, line)).to.throw(MirError, "has no @g").that.includes({ code: "undefined-symbol", line: 9 });
      expect(withIr(ir, line.replace("@g", "@h"))()).to.include("@h");
      expect(withIr('target triple = "toy"', line)()).to.include("@g");
    }
  });

  it("holds generic code to SSA, whatever the header says", () => {
    const body = (name: string) => `%0:_(s32) = G_CONSTANT i32 1\n${name}:_(s32) = G_ADD %0, %0`;
    expect(reprint(mirFunction(body("%1"), "isSSA: false\n"))).to.include("G_ADD");
    const again = `${body("%1")}\n%1:_(s32) = G_CONSTANT i32 2`;
    expect(() => reprint(mirFunction(again, "isSSA: false\n"))).to.throw(MirError, "%1 is defined twice");
  });

  it("lets unreachable blocks use values in any order, but for a circle", () => {
    const body = (source: string) => `bb.0:\nRET\nbb.1:\n%0:_(s32) = G_ADD %1, %1\nbb.2:\n%1:_(s32) = COPY ${source}`;
    expect(reprint(mirFunction(body("$r0")))).to.include("G_ADD");
    expect(() => reprint(mirFunction(body("%0")))).to.throw(MirError, "is made of itself");
  });

  it("refuses an access that cuts through the lanes of a vector", () => {
    const body = "%0:_(p0) = COPY $r0\n%1:_(<3 x s32>) = G_LOAD %0 :: (load (s32))";
    expect(() => reprint(mirFunction(body))).to.throw(MirError, "the same number of bits for each lane");
  });

  const define = "%0:_(s32) = COPY $r0";
  const REFUSED = [
    ["%1:_(s32) = G_ADD %0, %9", "undefined-register", "%9 is used but never defined"],
    ["%1:_(s32) = G_ADD %0, %1", "undefined-register", "%1 is not defined on every path"],
    ["%0:_(s32) = COPY $r1", "duplicate-definition", "%0 is defined twice"],
    ["%1:_(s64) = G_ADD %0, %0", "malformed-mir", "must have the type of operand 0"],
    ["%1:_(s32) = G_ADD %0(s8), %0", "type-clash", "%0 is s8 here, but s32 elsewhere"],
    ["%1:_(s32) = G_ADD %0", "malformed-mir", "it has 2 operands"],
    ["%1:_(s32) = G_ADD %0, 5", "bad-operand", "operand 2 of G_ADD must be a virtual register"],
    ["%1:_(s8) = G_ZEXT %0", "malformed-mir", "the result must be wider"],
    ["%1:_(s32) = G_LOAD %0", "malformed-mir", "it needs a memory operand"],
    ["%1:_(s99999999) = G_ZEXT %0", "bad-type", "at most 65536 bits"],
    ["%1:_(s1) = G_ICMP intpred(less), %0, %0", "mir-syntax", "unknown predicate 'less'"],
    ["%1:_(s32) = G_CONSTANT i64 5", "type-clash", "a literal of type i64"],
    ["%1:_(s64) = G_FCONSTANT float 1.0", "type-clash", "a literal of type float"],
    ["%1:_(s32) = G_LOAD %0 :: (load (s32), align 0)", "mir-syntax", "expected a memory operand"],
    ["%1:_(s32) = G_PTR_ADD %0, %0", "malformed-mir", "it needs a pointer"],
    ["%1:_(s0) = G_TRUNC %0", "malformed-mir", "neither type can be empty"],
    ["%1:_(<2 x s16>) = G_CTPOP %0", "malformed-mir", "the same number of lanes"],
    ["%1:_(<4 x s16>) = G_BUILD_VECTOR %0, %0", "malformed-mir", "a value for each lane"],
    ["%1:_(p0) = G_FRAME_INDEX 7", "malformed-mir", "it needs a symbol"],
    ["%1:_(p0) = G_FRAME_INDEX @g", "malformed-mir", "it needs a symbol for a frame object"],
    ["%1:_(s32) = G_GLOBAL_VALUE @g", "malformed-mir", "operand 0 must be a pointer"],
    ["%1:_(s32) = G_FCONSTANT float 0xH3C00", "malformed-mir", "a literal"],
    ["G_FENCE 4, %0", "malformed-mir", "must be immediates"],
    ["%1:_(s32) = G_PTRMASK %0, %0", "malformed-mir", "it needs a pointer"],
    ["%1:_(p0) = G_FRAME_INDEX %stack.0", "undefined-symbol", "there is no %stack.0"],
    ["%1:_(p0) = G_FRAME_INDEX %fixed-stack.0", "undefined-symbol", "'fixedStack' has no row"],
    ["%1:_(p0) = G_CONSTANT_POOL %const.2", "undefined-symbol", "there is no %const.2"],
    ["%1:_(p0) = G_JUMP_TABLE %jump-table.0", "undefined-symbol", "there is no %jump-table.0"],
    ["FOO :: (load (s32) from %stack.1 + 4)", "undefined-symbol", "there is no %stack.1"],
    ["G_BR %bb.7", "undefined-block", "there is no block bb.7"],
    ["%1:_(s32) G_ADD %0, %0", "mir-syntax", "expected '='"],
    ['INLINEASM &"nop', "mir-syntax", 'no closing "'],
  ];
  for (const [line, code, message] of REFUSED) {
    it(`refuses ${line}`, () => {
      expect(() => reprint(mirFunction(`${define}\n${line}`)))
        .to.throw(MirError, message)
        .that.includes({ code, line: 6 });
    });
  }
});
