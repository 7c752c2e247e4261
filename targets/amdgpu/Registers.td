// Scalar registers hold one value for the wave, vector registers one for each lane.

foreach i = 0...7 in def sub#i : SubRegIndex<32, !mul(i, 32)>;

foreach i = 0...105 in def SGPR#i : Register;
foreach i = 0...255 in def VGPR#i : Register;
foreach name = ["M0", "SCC", "MODE", "FLAT_SCR", "SP_REG", "FP_REG", "PRIVATE_RSRC_REG", "VCC_LO", "VCC_HI", "EXEC_LO",
                "EXEC_HI"] in
  def "" # name : Register;

let SubRegIndices = [sub0, sub1] in {
  def VCC : RegisterWithSubRegs<"", [VCC_LO, VCC_HI]>;
  def EXEC : RegisterWithSubRegs<"", [EXEC_LO, EXEC_HI]>;
}

// Their upper halves are where LDS and scratch memory lie in the flat address space.
foreach name = ["SRC_SHARED_BASE", "SRC_PRIVATE_BASE"] in {
  defvar halves = [name # "_LO", name # "_HI"];
  foreach half = halves in def "" # half : Register;
  def "" # name : RegisterWithSubRegs<"", !foreach(half, halves, !cast<Register>(half))> {
    let SubRegIndices = [sub0, sub1];
  }
}

class Registers<list<ValueType> types, dag members> : RegisterClass<"AMDGPU", types, 32, members>;

// Runs of `words` registers that start at a multiple of `step`.
class Runs<RegisterClass of, int words, int step>
    : RegisterTuples<!foreach(i, !range(words), !cast<SubRegIndex>("sub" # i)),
                     !foreach(i, !range(words), (decimate (shl of, i), step))>;

defvar Types32 = [i32, f32, i16, f16, v2i16, v2f16];
defvar Types64 = [i64, f64, v2i32];

def SGPR_32 : Registers<Types32, (sequence "SGPR%u", 0, 105)>;
def SReg_32_XM0_XEXEC : Registers<!listconcat(Types32, [i1]), (add SGPR_32, VCC_LO, VCC_HI, SP_REG, FP_REG)>;
def SReg_32 : Registers<!listconcat(Types32, [i1]), (add SReg_32_XM0_XEXEC, M0, EXEC_LO, EXEC_HI)>;
def SGPR_64 : Registers<Types64, (add Runs<SGPR_32, 2, 2>)>;
def CCR_SGPR_64 : Registers<Types64, (trunc SGPR_64, 15)>;
def SReg_64_XEXEC : Registers<!listconcat(Types64, [i1]), (add SGPR_64, VCC)>;
def SReg_64 : Registers<!listconcat(Types64, [i1]), (add SReg_64_XEXEC, EXEC, SRC_SHARED_BASE, SRC_PRIVATE_BASE)>;
def SGPR_96 : Registers<[v3i32], (add Runs<SGPR_32, 3, 4>)>;
def SGPR_128 : Registers<[v4i32], (add Runs<SGPR_32, 4, 4>)>;
def SReg_128 : Registers<[v4i32], (add SGPR_128, PRIVATE_RSRC_REG)>;
def SGPR_256 : Registers<[v8i32], (add Runs<SGPR_32, 8, 4>)>;

def VGPR_32 : Registers<Types32, (sequence "VGPR%u", 0, 255)>;
def VReg_64 : Registers<Types64, (add Runs<VGPR_32, 2, 1>)>;
def VReg_96 : Registers<[v3i32], (add Runs<VGPR_32, 3, 1>)>;
def VReg_128 : Registers<[v4i32], (add Runs<VGPR_32, 4, 1>)>;
def VReg_256 : Registers<[v8i32], (add Runs<VGPR_32, 8, 1>)>;

// What a vector instruction can read.
let isAllocatable = false in {
  def VS_32 : Registers<Types32, (add VGPR_32, SReg_32)>;
  def VS_64 : Registers<Types64, (add VReg_64, SReg_64)>;
}

// A boolean is bit 0 of an SGPR, or in the VCC bank a mask with a bit for each lane. The other bits of the one, and
// the bits of inactive lanes in the other, are undefined.
def SGPR : RegisterBank<"SGPR", [SReg_32, SReg_64, SGPR_96, SGPR_128, SReg_128, SGPR_256]>;
def VGPR : RegisterBank<"VGPR", [VGPR_32, VReg_64, VReg_96, VReg_128, VReg_256]>;
def LaneMask : RegisterBank<"VCC", []>;

def : DefaultClass<LaneMask, [i1], SReg_32_XM0_XEXEC, [IsWave32]>;
def : DefaultClass<LaneMask, [i1], SReg_64_XEXEC, [IsWave64]>;
def : LaneMasks<LaneMask, (ifElse (isWave32), 32, 64), [EXEC, EXEC_LO]>;
def : ReservedRegisters<[EXEC, SP_REG, FP_REG, FLAT_SCR, SRC_SHARED_BASE, SRC_PRIVATE_BASE]>;
