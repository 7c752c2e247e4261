// The action `Libcall`: how a routine is called, and which routine computes what.

// The registers in which a `LibcallConvention` passes floats of one `type`. The nth float argument takes the nth register of
// its type's `arguments`; with none, the type goes on the stack whole. A result arrives in `results` as `resultType`, and is
// rounded if that is wider. `heldIn` is a type that the registers can hold, if not `type` itself; the float is then its low bits.
//   def SingleFloats : FloatRegisters<f32, [F0, F1], [F0]>;
class FloatRegisters<ValueType type, list<Register> arguments, list<Register> results, ValueType resultType = type,
                     ValueType heldIn = type> {
  ValueType Type = type;
  list<Register> Arguments = arguments;
  list<Register> Results = results;
  ValueType ResultType = resultType;
  ValueType HeldIn = heldIn;
}

// How the legalizer calls a routine. The first convention whose `Predicates` hold is used. Integers, and floats that have no
// registers, travel in words, lowest first: in `Arguments` while those last, then on the stack. A result too wide for
// `Results` is written through a pointer, which is passed first. Every field whose default is `?` must be set.
//   def : LibcallConvention {
//     let Call = CALL;
//     let Preserved = "csr_all";
//     let FrameSetup = ENTER;
//     let FrameDestroy = LEAVE;
//     let StackPointer = SP;
//     let Word = i32;
//     let Arguments = [R0, R1, R2, R3];
//     let Results = [R0, R1];
//   }
class LibcallConvention {
  list<Predicate> Predicates = [];
  Instruction Call = ?;           // takes the callee; its Defs and Uses are added
  string CalleeFlags = "";        // the callee's target flags
  string Preserved = ?;           // the register mask, as MIR names it
  Instruction FrameSetup = ?;     // takes the bytes of stack arguments, then zeros
  Instruction FrameDestroy = ?;   // takes the same, then the bytes that the callee has popped
  Register StackPointer = ?;
  int StackAlignment = 16;  // in bytes
  ValueType Word = ?;  // the type in which integers are passed
  list<Register> Arguments = [];
  list<Register> Results = [];
  list<FloatRegisters> Floats = [];  // for each type of float that has registers of its own
  bit SignExtends32 = false;      // a 32-bit integer is sign-extended to a word, even if it is unsigned
  bit PopsResultAddress = false;  // the callee pops the pointer to a result in memory
}

// A `call` that the IR marks `tail` or `musttail` becomes this `jump`, which takes the callee and then zeros. The first
// that holds is used, and its `Predicates` may ask about the call. `conventions` are those, as the IR spells them, that
// preserve the same registers as C's and leave the stack as it does.
//   def : TailCallOpcodes<CALL, JUMP, ["fastcc"]>;
class TailCallOpcodes<Instruction call, Instruction jump, list<string> conventions = []> {
  Instruction Call = call;
  Instruction Jump = jump;
  list<string> Conventions = conventions;
  list<Predicate> Predicates = [];
}

// The opcodes whose routines take and give unsigned integers.
defvar UnsignedOps = [G_UDIV, G_UREM, G_UMULH, G_UMIN, G_UMAX, G_LSHR, G_CTPOP, G_UITOFP, G_FPTOUI];

// The function `name` computes `opcode`. `types` gives each type index. A narrower integer is extended to fit, by its sign if
// `signed`, as it is by default unless the opcode is one of `UnsignedOps`; `iPTR` is a pointer or an integer as wide. A target's
// own routines are tried before the shared ones, and otherwise the first that fits and whose `Predicates` hold is called.
//   def : Routine<"fast_divide", G_UDIV, [i32]>;
class Routine<string name, Instruction opcode, list<ValueType> types,
              bit signed = !empty(!filter(other, UnsignedOps, !eq(other, opcode)))> {
  string Name = name;
  Instruction Opcode = opcode;
  list<ValueType> Types = types;
  bit IsSigned = signed;
  bit IsShared = false;
  list<int> Order = [];  // which of the opcode's register operands, from 0, each argument is; by default all in turn
  list<Predicate> Predicates = [];  // they may ask about the instruction, as for its ordering
}

// The function `name` decides the float predicate `decided` for values of `type`. The predicate holds if the routine's result
// stands in the integer relation `result` to 0. That result has 32 bits, or a word's if the word is narrower.
//   def : CompareRoutine<"float_is_less", f32, "olt", "ne">;
class CompareRoutine<string name, ValueType type, string decided, string result> : Routine<name, G_FCMP, [i32, type]> {
  string Decided = decided;
  string Result = result;
}

// The C library's functions for one `type`, whose names end in `suffix`. Those for `f128` end in "f128", unless a target
// whose `long double` it is says otherwise.
//   defm : MathRoutines<f128, "l">;
multiclass MathRoutines<ValueType type, string suffix> {
  foreach name = ["sqrt", "pow", "exp", "exp2", "exp10", "log", "log2", "log10", "sin", "cos", "tan", "asin", "acos", "atan",
                  "atan2", "sinh", "cosh", "tanh", "ceil", "floor", "rint", "nearbyint", "modf"] in
    def : Routine<name # suffix, !cast<Instruction>("G_F" # !toupper(name)), [type]>;
  foreach name = ["trunc", "round", "roundeven"] in
    def : Routine<name # suffix, !cast<Instruction>("G_INTRINSIC_" # !toupper(name)), [type]>;
  def : Routine<"sqrt" # suffix, G_STRICT_FSQRT, [type]>;
  foreach opcode = [G_FREM, G_STRICT_FREM] in def : Routine<"fmod" # suffix, opcode, [type]>;
  foreach opcode = [G_FMA, G_STRICT_FMA] in def : Routine<"fma" # suffix, opcode, [type]>;
  def : Routine<"fmin" # suffix, G_FMINNUM, [type]>;
  def : Routine<"fmax" # suffix, G_FMAXNUM, [type]>;
  foreach opcode = [G_FLDEXP, G_STRICT_FLDEXP] in def : Routine<"ldexp" # suffix, opcode, [type, i32]>;
  def : Routine<"frexp" # suffix, G_FFREXP, [type, i32]>;
  foreach opcode = [G_LROUND, G_LLROUND] in def : Routine<"llround" # suffix, opcode, [i64, type]>;
  foreach opcode = [G_INTRINSIC_LRINT, G_INTRINSIC_LLRINT] in def : Routine<"llrint" # suffix, opcode, [i64, type]>;
}

// Internal: a type, with its name in the compiler's support library and the suffix of its functions in the C library.
class RoutineMode<ValueType type, string name, string suffix = ""> {
  ValueType Type = type;
  string Name = name;
  string Suffix = suffix;
}

defvar RoutineIntegers = [RoutineMode<i32, "si">, RoutineMode<i64, "di">, RoutineMode<i128, "ti">];
defvar RoutineFloats = [RoutineMode<f32, "sf", "f">, RoutineMode<f64, "df">, RoutineMode<f80, "xf", "l">,
                        RoutineMode<f128, "tf", "f128">];

let IsShared = true in {
  def : Routine<"memcpy", G_MEMCPY, [iPTR, iPTR, iPTR], false>;
  def : Routine<"memmove", G_MEMMOVE, [iPTR, iPTR, iPTR], false>;
  def : Routine<"memset", G_MEMSET, [iPTR, i32, iPTR], false>;

  foreach i = RoutineIntegers in {
    def : Routine<"__mul" # i.Name # "3", G_MUL, [i.Type]>;
    // Only a 64-bit machine's library divides 128 bits.
    let Predicates = !if(!eq(i.Type, i128), [Where<(isGe (bitsOf (pointerIn 0)), 64)>], []<Predicate>) in {
      def : Routine<"__div" # i.Name # "3", G_SDIV, [i.Type]>;
      def : Routine<"__mod" # i.Name # "3", G_SREM, [i.Type]>;
      def : Routine<"__udiv" # i.Name # "3", G_UDIV, [i.Type]>;
      def : Routine<"__umod" # i.Name # "3", G_UREM, [i.Type]>;
    }
    foreach f = RoutineFloats in {
      def : Routine<"__fix" # f.Name # i.Name, G_FPTOSI, [i.Type, f.Type]>;
      def : Routine<"__fixuns" # f.Name # i.Name, G_FPTOUI, [i.Type, f.Type]>;
      def : Routine<"__float" # i.Name # f.Name, G_SITOFP, [f.Type, i.Type]>;
      def : Routine<"__floatun" # i.Name # f.Name, G_UITOFP, [f.Type, i.Type]>;
    }
  }

  foreach f = RoutineFloats in {
    foreach name = ["add", "sub", "mul", "div"] in foreach prefix = ["G_F", "G_STRICT_F"] in
      def : Routine<"__" # name # f.Name # "3", !cast<Instruction>(prefix # !toupper(name)), [f.Type]>;
    foreach row = [["eq", "oeq", "eq"], ["ne", "une", "ne"], ["unord", "uno", "ne"], ["unord", "ord", "eq"], ["lt", "olt", "slt"],
                   ["lt", "uge", "sge"], ["le", "ole", "sle"], ["le", "ugt", "sgt"], ["gt", "ogt", "sgt"], ["gt", "ule", "sle"],
                   ["ge", "oge", "sge"], ["ge", "ult", "slt"]] in
      def : CompareRoutine<"__" # row[0] # f.Name # "2", f.Type, row[1], row[2]>;
    foreach small = [RoutineMode<f16, "hf">] # RoutineFloats in
      if !lt(small.Type.Size, f.Type.Size) then {
        def : Routine<"__extend" # small.Name # f.Name # "2", G_FPEXT, [f.Type, small.Type]>;
        def : Routine<"__trunc" # f.Name # small.Name # "2", G_FPTRUNC, [small.Type, f.Type]>;
      }
    def : Routine<"__powi" # f.Name # "2", G_FPOWI, [f.Type, i32]>;
    defm : MathRoutines<f.Type, f.Suffix>;
  }
}
