// Counters, the floating-point environment, and registers that a program names.

let hasSideEffects = true in {
  def CSRRS : Inst<(outs GPR:$rd), (ins i64imm:$register, GPR:$bits)>;
  let Uses = [FRM] in def ReadFRM : Inst<(outs GPR:$rd), (ins)>;
  let Defs = [FRM] in def WriteFRM : Inst<(outs), (ins GPR:$mode)>;
  let Uses = [FRM, FFLAGS] in def ReadFCSR : Inst<(outs GPR:$rd), (ins)>;
  let Defs = [FRM, FFLAGS] in def WriteFCSR : Inst<(outs), (ins GPR:$value)>;
}

def : Legalize<[G_READCYCLECOUNTER, G_READSTEADYCOUNTER], [LegalFor<[i64]>]>;
def : Pat<(i64 (G_READCYCLECOUNTER)), (CSRRS 0xc00, X0)>;
def : Pat<(i64 (G_READSTEADYCOUNTER)), (CSRRS 0xc01, X0)>;

def : Legalize<[G_GET_ROUNDING, G_SET_ROUNDING], [When<[HasF], LegalFor<[i32]>>]>;
def : Legalize<[G_GET_FPENV, G_SET_FPENV, G_GET_FPMODE, G_SET_FPMODE], [When<[HasF], LegalFor<[i64]>>]>;
def : Legalize<[G_RESET_FPENV, G_RESET_FPMODE], [When<[HasF], Legal>]>;

// The library's floats always round to nearest.
def : Lowering<(G_GET_ROUNDING), (results 1)>;

// FLT_ROUNDS numbers the modes as frm does, but for two exchanges: 0 with 1, and 2 with 3.
def otherNumbering : OutPatFrag<(ops node:$mode), (XOR $mode, (SLTIU $mode, 4))>;

let Predicates = [HasF] in {
  def : Pat<(i32 (G_GET_ROUNDING)), (sequence (ReadFRM:$mode), (otherNumbering $mode))>;
  def : Pat<(G_SET_ROUNDING i32:$value), (sequence (ANDI:$mode $value, 7), (WriteFRM (otherNumbering $mode)))>;
  def : Pat<(i64 (G_GET_FPENV)), (ReadFCSR)>;
  def : Pat<(G_SET_FPENV i64:$value), (WriteFCSR $value)>;
  def : Pat<(G_RESET_FPENV), (WriteFCSR X0)>;
  def : Pat<(i64 (G_GET_FPMODE)), (ReadFCSR)>;
  def : Pat<(G_SET_FPMODE i64:$value), (WriteFRM (SRLI $value, 5))>;
  def : Pat<(G_RESET_FPMODE), (WriteFRM X0)>;
}

def : Legalize<[G_READ_REGISTER, G_WRITE_REGISTER], [CustomFor<"copyNamedRegister", [i64]>]>;

// The hardware-assisted address sanitizer checks an access in a routine that takes the base of its shadow in x5.
def int_hwasan_check_memaccess_shortgranules
    : Intrinsic<[], [llvm_ptr_ty, llvm_ptr_ty, llvm_i32_ty], [ImmArg<ArgIndex<2>>], name = "llvm.hwasan.check.memaccess.shortgranules">;
let hasSideEffects = true, Uses = [X5], Defs = [X1, X6, X7, X28, X29, X30, X31] in
def HWASAN_CHECK_MEMACCESS_SHORTGRANULES : Inst<(outs), (ins GPRJALR:$address, i32imm:$access)>;
def : Pat<(int_hwasan_check_memaccess_shortgranules i64:$shadow, i64:$address, timm:$access),
          (sequence (copyTo X5, $shadow), (HWASAN_CHECK_MEMACCESS_SHORTGRANULES $address, $access))>;
