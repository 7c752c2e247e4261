// The generic opcodes of LLVM 22's MIR, grouped by the shape of their operands.

multiclass Generics<dag results, dag operands, list<string> names> {
  foreach name = names in
    def NAME # name : GenericInstruction {
      let OutOperandList = results;
      let InOperandList = operands;
    }
}

multiclass GenericValues<dag operands, list<string> names> : Generics<(outs type0:$dst), operands, names>;
multiclass GenericEffects<dag operands, list<string> names> : Generics<(outs), operands, names>;

// Constants and addresses
defm G_ : GenericValues<(ins), ["IMPLICIT_DEF"]>;
defm G_ : GenericValues<(ins unknown:$what),
  ["CONSTANT", "FCONSTANT", "FRAME_INDEX", "GLOBAL_VALUE", "BLOCK_ADDR", "JUMP_TABLE", "CONSTANT_POOL", "VSCALE",
   "STEP_VECTOR"]>;

// One operand of the result's type
defm G_ : GenericValues<(ins type0:$a),
  ["ABS", "BSWAP", "BITREVERSE", "FREEZE", "CONSTANT_FOLD_BARRIER", "FNEG", "FABS", "FSQRT", "FCANONICALIZE", "FCEIL",
   "FFLOOR", "FRINT", "FNEARBYINT", "INTRINSIC_TRUNC", "INTRINSIC_ROUND", "INTRINSIC_ROUNDEVEN", "FEXP", "FEXP2",
   "FEXP10", "FLOG", "FLOG2", "FLOG10", "FSIN", "FCOS", "FTAN", "FASIN", "FACOS", "FATAN", "FSINH", "FCOSH", "FTANH"]>;
defm G_ : GenericValues<(ins type0:$a, untyped_imm_0:$amount),
  ["SEXT_INREG", "ASSERT_SEXT", "ASSERT_ZEXT", "ASSERT_ALIGN"]>;

// One operand of another type
defm G_ : GenericValues<(ins type1:$a),
  ["ANYEXT", "SEXT", "ZEXT", "TRUNC", "TRUNC_SSAT_S", "TRUNC_SSAT_U", "TRUNC_USAT_U", "BITCAST", "PTRTOINT", "INTTOPTR",
   "ADDRSPACE_CAST", "CTLZ", "CTLZ_ZERO_UNDEF", "CTTZ", "CTTZ_ZERO_UNDEF", "CTPOP", "FPEXT", "FPTRUNC", "FPTOSI",
   "FPTOUI", "FPTOSI_SAT", "FPTOUI_SAT", "SITOFP", "UITOFP", "LROUND", "LLROUND", "INTRINSIC_LRINT", "INTRINSIC_LLRINT",
   "SPLAT_VECTOR"]>;
defm G_VECREDUCE_ : GenericValues<(ins type1:$a),
  ["ADD", "MUL", "AND", "OR", "XOR", "SMIN", "SMAX", "UMIN", "UMAX", "FADD", "FMUL", "FMIN", "FMAX", "FMINIMUM",
   "FMAXIMUM"]>;
defm G_ : GenericValues<(ins type1:$a, untyped_imm_0:$which),
  ["EXTRACT", "EXTRACT_SUBVECTOR", "IS_FPCLASS", "INTRINSIC_FPTRUNC_ROUND"]>;

// Two operands
let isCommutable = true in
defm G_ : GenericValues<(ins type0:$a, type0:$b),
  ["ADD", "MUL", "AND", "OR", "XOR", "SMIN", "SMAX", "UMIN", "UMAX", "UMULH", "SMULH", "UADDSAT", "SADDSAT", "ABDS",
   "ABDU", "UAVGFLOOR", "UAVGCEIL", "SAVGFLOOR", "SAVGCEIL", "FADD", "FMUL", "FMINNUM", "FMAXNUM", "FMINNUM_IEEE",
   "FMAXNUM_IEEE", "FMINIMUM", "FMAXIMUM", "FMINIMUMNUM", "FMAXIMUMNUM"]>;
defm G_ : GenericValues<(ins type0:$a, type0:$b),
  ["SUB", "SDIV", "UDIV", "SREM", "UREM", "USUBSAT", "SSUBSAT", "FSUB", "FDIV", "FREM", "FPOW", "FATAN2"]>;
defm G_ : GenericValues<(ins type0:$a, type1:$b),
  ["SHL", "LSHR", "ASHR", "ROTL", "ROTR", "USHLSAT", "SSHLSAT", "FCOPYSIGN", "FPOWI", "FLDEXP"]>;
defm G_ : Generics<(outs ptype0:$dst), (ins ptype0:$a, type1:$b), ["PTR_ADD", "PTRMASK"]>;
defm G_ : GenericValues<(ins type1:$a, type1:$b), ["SCMP", "UCMP"]>;
defm G_ : GenericValues<(ins unknown:$predicate, type1:$a, type1:$b), ["ICMP", "FCMP"]>;
defm G_ : GenericValues<(ins type0:$a, type0:$b, untyped_imm_0:$scale),
  ["SMULFIX", "UMULFIX", "SMULFIXSAT", "UMULFIXSAT", "SDIVFIX", "UDIVFIX", "SDIVFIXSAT", "UDIVFIXSAT"]>;

// Three operands
defm G_ : GenericValues<(ins type0:$a, type0:$b, type0:$c), ["FMA", "FMAD"]>;
defm G_ : GenericValues<(ins type0:$high, type0:$low, type1:$amount), ["FSHL", "FSHR"]>;
defm G_ : GenericValues<(ins type0:$a, type1:$position, type1:$width), ["SBFX", "UBFX"]>;
defm G_ : GenericValues<(ins type1:$condition, type0:$a, type0:$b), ["SELECT"]>;

// Two results
let isCommutable = true in
defm G_ : Generics<(outs type0:$dst, type1:$overflow), (ins type0:$a, type0:$b), ["UADDO", "SADDO", "UMULO", "SMULO"]>;
defm G_ : Generics<(outs type0:$dst, type1:$overflow), (ins type0:$a, type0:$b), ["USUBO", "SSUBO"]>;
defm G_ : Generics<(outs type0:$dst, type1:$overflow), (ins type0:$a, type0:$b, type1:$carry),
  ["UADDE", "SADDE", "USUBE", "SSUBE"]>;
defm G_ : Generics<(outs type0:$quotient, type0:$remainder), (ins type0:$a, type0:$b), ["SDIVREM", "UDIVREM"]>;
defm G_ : Generics<(outs type0:$first, type0:$second), (ins type0:$a), ["FSINCOS", "FMODF"]>;
defm G_ : Generics<(outs type0:$fraction, type1:$exponent), (ins type0:$a), ["FFREXP"]>;

// Parts and lanes
defm G_ : GenericValues<(ins type1:$first, variable_ops),
  ["MERGE_VALUES", "BUILD_VECTOR", "BUILD_VECTOR_TRUNC", "CONCAT_VECTORS"]>;
defm G_ : Generics<(outs type0:$first, variable_ops), (ins type1:$whole), ["UNMERGE_VALUES"]>;
defm G_ : GenericValues<(ins type0:$whole, type1:$part, untyped_imm_0:$position), ["INSERT", "INSERT_SUBVECTOR"]>;
defm G_ : GenericValues<(ins type0:$vector, type1:$element, type2:$lane), ["INSERT_VECTOR_ELT"]>;
defm G_ : GenericValues<(ins type1:$a, type2:$b), ["EXTRACT_VECTOR_ELT", "VECREDUCE_SEQ_FADD", "VECREDUCE_SEQ_FMUL"]>;
defm G_ : GenericValues<(ins type1:$a, type1:$b, unknown:$mask), ["SHUFFLE_VECTOR"]>;
defm G_ : GenericValues<(ins type0:$vector, type1:$mask, type0:$rest), ["VECTOR_COMPRESS"]>;

// Memory
let mayLoad = true in defm G_ : GenericValues<(ins ptype1:$address), ["LOAD", "SEXTLOAD", "ZEXTLOAD"]>;
let mayStore = true in {
  defm G_ : GenericEffects<(ins type0:$value, ptype1:$address), ["STORE"]>;
  defm G_ : GenericEffects<(ins ptype0:$to, type1:$byte, type2:$size, untyped_imm_0:$isTail), ["MEMSET"]>;
  defm G_ : GenericEffects<(ins ptype0:$to, type1:$size, untyped_imm_0:$isTail), ["BZERO"]>;
  defm G_ : GenericEffects<(ins type0:$list), ["VASTART"]>;
}
let mayLoad = true, mayStore = true in {
  defm G_ : GenericEffects<(ins ptype0:$to, ptype1:$from, type2:$size, untyped_imm_0:$isTail), ["MEMCPY", "MEMMOVE"]>;
  defm G_ : GenericEffects<(ins ptype0:$to, ptype1:$from, type2:$size), ["MEMCPY_INLINE"]>;
  defm G_ : GenericValues<(ins type1:$list, untyped_imm_0:$align), ["VAARG"]>;
  defm G_ATOMICRMW_ : GenericValues<(ins ptype1:$address, type0:$value),
    ["XCHG", "ADD", "SUB", "AND", "NAND", "OR", "XOR", "MIN", "MAX", "UMIN", "UMAX", "FADD", "FSUB", "FMIN", "FMAX",
     "FMINIMUM", "FMAXIMUM", "UINC_WRAP", "UDEC_WRAP", "USUB_COND", "USUB_SAT"]>;
  defm G_ : GenericValues<(ins ptype1:$address, type0:$expected, type0:$value), ["ATOMIC_CMPXCHG"]>;
  defm G_ : Generics<(outs type0:$old, type1:$success), (ins type2:$address, type0:$expected, type0:$value),
    ["ATOMIC_CMPXCHG_WITH_SUCCESS"]>;
}

// Control flow
defm G_ : GenericValues<(ins variable_ops), ["PHI"]>;
let isTerminator = true, isBranch = true in {
  defm G_ : GenericEffects<(ins type0:$condition, unknown:$block), ["BRCOND"]>;
  let isBarrier = true in {
    defm G_ : GenericEffects<(ins unknown:$block), ["BR"]>;
    defm G_ : GenericEffects<(ins type0:$address), ["BRINDIRECT"]>;
    defm G_ : GenericEffects<(ins ptype0:$address, unknown:$table, type1:$index), ["BRJT"]>;
  }
}

// Other effects
let hasSideEffects = true in {
  defm G_ : GenericEffects<(ins),
    ["TRAP", "DEBUGTRAP", "RESET_FPENV", "RESET_FPMODE", "INVOKE_REGION_START"]>;
  defm G_ : GenericEffects<(ins i8imm:$kind), ["UBSANTRAP"]>;
  defm G_ : GenericEffects<(ins i32imm:$ordering, i32imm:$scope), ["FENCE"]>;
  defm G_ : GenericEffects<(ins ptype0:$address, i32imm:$isWrite, i32imm:$locality, i32imm:$isData), ["PREFETCH"]>;
  defm G_ : GenericEffects<(ins type0:$value), ["STACKRESTORE", "SET_FPENV", "SET_FPMODE", "SET_ROUNDING"]>;
  defm G_ : GenericValues<(ins),
    ["STACKSAVE", "GET_FPENV", "GET_FPMODE", "GET_ROUNDING", "READCYCLECOUNTER", "READSTEADYCOUNTER"]>;
  defm G_ : GenericValues<(ins type1:$size, i32imm:$align), ["DYN_STACKALLOC"]>;
  defm G_ : GenericValues<(ins unknown:$register), ["READ_REGISTER"]>;
  defm G_ : GenericEffects<(ins unknown:$register, type0:$value), ["WRITE_REGISTER"]>;

  let mayRaiseFPException = true in {
    defm G_STRICT_ : GenericValues<(ins type0:$a), ["FSQRT"]>;
    defm G_STRICT_ : GenericValues<(ins type0:$a, type0:$b), ["FADD", "FSUB", "FMUL", "FDIV", "FREM"]>;
    defm G_STRICT_ : GenericValues<(ins type0:$a, type1:$b), ["FLDEXP"]>;
    defm G_STRICT_ : GenericValues<(ins type0:$a, type0:$b, type0:$c), ["FMA"]>;
  }
}

// Intrinsics: any number of results, then the intrinsic, then its arguments
multiclass GenericIntrinsic<string name> : Generics<(outs variable_ops), (ins unknown:$id, variable_ops), [name]>;

defm G_ : GenericIntrinsic<"INTRINSIC">;
let isConvergent = true in defm G_ : GenericIntrinsic<"INTRINSIC_CONVERGENT">;
let hasSideEffects = true, mayLoad = true, mayStore = true in {
  defm G_ : GenericIntrinsic<"INTRINSIC_W_SIDE_EFFECTS">;
  let isConvergent = true in defm G_ : GenericIntrinsic<"INTRINSIC_CONVERGENT_W_SIDE_EFFECTS">;
}
