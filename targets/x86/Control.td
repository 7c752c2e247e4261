// Jumps, jump tables, calls and traps.

let isBranch = true, isTerminator = true, isBarrier = true in {
  def JMP_1 : Inst<(outs), (ins target:$to), (G_BR $to), [(br bb:$to)]>;
  foreach w = FullWidths in {
    def JMP#w.Bits#r : Inst<(outs), (ins w.RC:$to), (G_BRINDIRECT $to), [(brind w.RC:$to)]>;
    def JMP#w.Bits#m : Inst<(outs), (ins mem:$m), (G_BRINDIRECT (w.VT (G_LOAD $m)))> { let mayLoad = true; }
  }
}

// The input says what a table holds: addresses, or in PIC their distances from the table or from the GOT.
def hasAbsoluteJumpTables : HookTest<"hasAbsoluteJumpTables">;

let Predicates = [Where<(hasAbsoluteJumpTables)>], AddedComplexity = 1 in {
  def : Pat<(G_BRJT $_address, $table, GR64:$index), (JMP64m zero_reg, 8, (asIndex64 $index), $table, zero_reg)>;
  def : Pat<(G_BRJT $_address, $table, GR32:$index), (JMP32m zero_reg, 4, (asIndex32 $index), $table, zero_reg)>;
}
def : Pat<(G_BRJT GR64:$address, $table, GR64:$index),
          (JMP64r (ADD64rr (MOVSX64rm32 $address, 4, (asIndex64 $index), 0, zero_reg), $address))>;
def : Pat<(G_BRJT GR32:$address, $table, GR32:$index),
          (JMP32r (ADD32rm (globalOffsetTable $table), $address, 4, (asIndex32 $index), 0, zero_reg))>;

// Calls and returns arrive lowered.

multiclass Calls<string direct, Width w, Register stack> {
  let isCall = true, Uses = [stack, SSP] in {
    def NAME#direct : Action<(ins unknown:$callee)>;
    def NAME#CALL#w.Bits#r : Action<(ins w.RC:$callee)>;
  }
  let Defs = [stack, EFLAGS, SSP], Uses = [stack, SSP] in {
    def NAME#ADJCALLSTACKDOWN#w.Bits : Action<(ins i32imm:$bytes, i32imm:$pushed, i32imm:$kept)>;
    def NAME#ADJCALLSTACKUP#w.Bits : Action<(ins i32imm:$bytes, i32imm:$popped)>;
  }
}

defm "" : Calls<"CALLpcrel32", W32, ESP>;
defm "" : Calls<"CALL64pcrel32", W64, RSP>;

def RET : Action<(ins i32imm:$popped, variable_ops)> {
  let isReturn = true;
  let isTerminator = true;
  let isBarrier = true;
}

let hasSideEffects = true in {
  def TRAP : Inst<(outs), (ins), (G_TRAP), [(trap)]>;
  def INT3 : Inst<(outs), (ins), (G_DEBUGTRAP), [(debugtrap)]>;
}

// The call lowering asserts how a narrow argument on the stack is extended, but does not say so on its load.
def : TargetPass<"x86-extend-arguments", "extendStackArguments", after = "irtranslator">;
def : TargetPass<"x86-pic-calls", "callThroughPlt", before = "instruction-select">;
