// Loads, stores and atomics. A family of them shares its way to state an address.

// llc adds the waits and cache controls that an access's memory operand asks for.
def : AccessOrderings<load = 6, store = 6, update = 6, fenced = false>;

// `before` and `after` are the operands on each side of the data.
class MemoryFamily<dag before, dag after, dag address, list<int> spaces, list<Register> uses = [EXEC]> {
  list<int> Spaces = spaces;
  dag Before = before;
  dag After = after;
  dag Address = address;
  list<Register> Uses = uses;
}

def GlobalField : ImmWhere<i32, (fitsSigned $imm, 13)>;

def GlobalFamily : MemoryFamily<(ins VReg_64:$base), (ins GlobalField:$offset, Off:$cache), (G_ADD $base, $offset), [1, 4]>;
def FlatFamily : MemoryFamily<GlobalFamily.Before, GlobalFamily.After, GlobalFamily.Address, [0, 1, 4], [EXEC, FLAT_SCR]>;
def LocalFamily : MemoryFamily<(ins VGPR_32:$base), (ins i32imm:$offset, Off:$gds), (G_ADD $base, $offset), [3]>;
def ScratchFamily : MemoryFamily<(ins),
    (ins VGPR_or_Frame:$base, unknown:$resource, i32imm:$wave, i32imm:$offset, Off:$cache, Off:$swizzle),
                                 (G_ADD $base, $offset), [5]>;
// A uniform base with an unsigned 32-bit index. A load has the two the other way round.
defvar Indexed = (G_ADD (G_ADD $base, (i64 (G_ZEXT $index))), $offset);
def IndexedStores : MemoryFamily<(ins VGPR_32:$index), (ins SGPR_64:$base, GlobalField:$offset, Off:$cache), Indexed, [1, 4]>;
def IndexedLoads : MemoryFamily<(ins SGPR_64:$base, VGPR_32:$index), (ins GlobalField:$offset, Off:$cache), Indexed, [1, 4]>;

// What is moved: its type in memory, its registers, and its names in loads, in stores and in LDS instructions.
class Width<ValueType type, RegisterClass registers, string load, string store, string local, bit signed = false> {
  ValueType Type = type;
  RegisterClass Registers = registers;
  string Load = load;
  string Store = store;
  string Local = local;
  bit Signed = signed;
}
defvar Widths = [Width<i8, VGPR_32, "UBYTE", "BYTE", "U8">, Width<i8, VGPR_32, "SBYTE", "", "I8", true>,
                 Width<i16, VGPR_32, "USHORT", "SHORT", "U16">, Width<i16, VGPR_32, "SSHORT", "", "I16", true>,
                 Width<i32, VGPR_32, "DWORD", "DWORD", "B32">, Width<i64, VReg_64, "DWORDX2", "DWORDX2", "B64">,
                 Width<v3i32, VReg_96, "DWORDX3", "DWORDX3", "B96">,
                     Width<v4i32, VReg_128, "DWORDX4", "DWORDX4", "B128">];

multiclass Load<MemoryFamily family, Width width> {
  defvar value = !dag(width.Type, [(G_LOAD family.Address)], ?);
  let mayLoad = true, Uses = family.Uses, AccessSpaces = family.Spaces in def "" : Instr<(outs width.Registers:$dst),
                                                           !con(family.Before, family.After)>,
      Computes<!cond(!ge(width.Type.Size, 32): value, width.Signed: (G_SEXT value), true: (G_ZEXT value))>;
}

multiclass Store<MemoryFamily family, Width width> {
  let mayStore = true, Uses = family.Uses, AccessSpaces = family.Spaces in
    def "" : Instr<(outs), !con(family.Before, (ins width.Registers:$data), family.After)>,
      Computes<(G_STORE !dag(width.Type, [node], ["data"]), family.Address)>;
}

foreach width = Widths in {
  defm GLOBAL_LOAD_#width.Load : Load<GlobalFamily, width>;
  defm GLOBAL_LOAD_#width.Load#_SADDR : Load<IndexedLoads, width>;
  defm FLAT_LOAD_#width.Load : Load<FlatFamily, width>;
  defm DS_READ_#width.Local#_gfx9 : Load<LocalFamily, width>;
  if !le(width.Type.Size, 32) then defm BUFFER_LOAD_#width.Load#_OFFEN : Load<ScratchFamily, width>;
  if !not(width.Signed) then {
    defm GLOBAL_STORE_#width.Store : Store<GlobalFamily, width>;
    defm GLOBAL_STORE_#width.Store#_SADDR : Store<IndexedStores, width>;
    defm FLAT_STORE_#width.Store : Store<FlatFamily, width>;
    defm DS_WRITE_B#width.Type.Size#_gfx9 : Store<LocalFamily, width>;
    if !le(width.Type.Size, 32) then defm BUFFER_STORE_#width.Store#_OFFEN : Store<ScratchFamily, width>;
  }
}

// The scalar unit loads whole words.
multiclass ScalarLoad<ValueType type, RegisterClass registers> {
  let mayLoad = true, AccessSpaces = [1, 4] in
  def "" : Instr<(outs registers:$dst), (ins SGPR_64:$base, i32imm:$offset, Off:$cache)>,
      Computes<(type (G_LOAD (G_ADD $base, $offset)))>;
}
defm S_LOAD_DWORD_IMM : ScalarLoad<i32, SReg_32_XM0_XEXEC>;
foreach form = ["", "_ec"] in let Constraints = !if(!empty(form), "", "@earlyclobber $dst") in {
  defm S_LOAD_DWORDX2_IMM#form : ScalarLoad<i64, SGPR_64>;
  defm S_LOAD_DWORDX4_IMM#form : ScalarLoad<v4i32, SGPR_128>;
}

// The form with _RTN before `tail` returns the old value.
multiclass Atomic<MemoryFamily family, RegisterClass registers, dag data, dag effect, string tail = ""> {
  let mayLoad = true, mayStore = true, Uses = family.Uses, AccessSpaces = family.Spaces in {
    if !ne(!getdagop(effect), G_ATOMICRMW_XCHG) then
      def NAME # tail : Instr<(outs), !con(family.Before, data, family.After)>, Computes<effect>;
    def NAME # "_RTN" # tail : Instr<(outs registers:$dst), !con(family.Before, data, family.After)>, Computes<effect>;
  }
}

// An operation's names in global and flat memory, and in LDS with the letter of its type.
class AtomicOperation<Instruction opcode, string name, string local, string letter> {
  Instruction Opcode = opcode;
  string Name = name;
  string Local = local;
  string Letter = letter;
}
defvar AtomicOperations = [
  AtomicOperation<G_ATOMICRMW_XCHG, "SWAP", "WRXCHG", "B">, AtomicOperation<G_ATOMICRMW_AND, "AND", "AND", "B">,
  AtomicOperation<G_ATOMICRMW_OR, "OR", "OR", "B">, AtomicOperation<G_ATOMICRMW_XOR, "XOR", "XOR", "B">,
  AtomicOperation<G_ATOMICRMW_ADD, "ADD", "ADD", "U">, AtomicOperation<G_ATOMICRMW_SUB, "SUB", "SUB", "U">,
  AtomicOperation<G_ATOMICRMW_MIN, "SMIN", "MIN", "I">, AtomicOperation<G_ATOMICRMW_MAX, "SMAX", "MAX", "I">,
  AtomicOperation<G_ATOMICRMW_UMIN, "UMIN", "MIN", "U">, AtomicOperation<G_ATOMICRMW_UMAX, "UMAX", "MAX", "U">,
  AtomicOperation<G_ATOMICRMW_UINC_WRAP, "INC", "INC", "U">, AtomicOperation<G_ATOMICRMW_UDEC_WRAP, "DEC", "DEC", "U">,
  AtomicOperation<G_ATOMICRMW_FMIN, "FMIN", "MIN", "F">, AtomicOperation<G_ATOMICRMW_FMAX, "FMAX", "MAX", "F">];

// llc calls the 64-bit form of FMIN MIN_F64, and that of any other operation NAME_X2.
class AtomicSuffix<string name, ValueType type> {
  string Text = "_ATOMIC_" # !cond(!ne(type, i64): name,
                                   !eq(!substr(name, 0, 1), "F"): !substr(name, 1) # "_F64",
                                   true: name # "_X2");
}

defvar AtomicOps = !foreach(op, AtomicOperations, op.Opcode) # [G_ATOMICRMW_FADD, G_ATOMIC_CMPXCHG];

foreach type = [i32, i64] in {
  defvar n = type.Size;
  defvar x2 = !if(!eq(type, i64), "_X2", "");
  defvar registers = Holding<type>.VReg;
  defvar pair = !if(!eq(type, i64), VReg_128, VReg_64);
  foreach op = AtomicOperations in {
    defvar effect = !dag(op.Opcode, [GlobalFamily.Address, (type $data)], ?);
    defvar name = AtomicSuffix<op.Name, type>.Text;
    defm GLOBAL#name : Atomic<GlobalFamily, registers, (ins registers:$data), effect>;
    defm FLAT#name : Atomic<FlatFamily, registers, (ins registers:$data), effect>;
    defm DS_#op.Local : Atomic<LocalFamily, registers, (ins registers:$data), effect, "_" # op.Letter # n # "_gfx9">;
  }
  defvar swap = (G_ATOMIC_CMPXCHG GlobalFamily.Address, (bitsAt $data, n, n), (bitsAt $data, 0, n));
  defm GLOBAL_ATOMIC_CMPSWAP#x2 : Atomic<GlobalFamily, registers, (ins pair:$data), swap>;
  defm FLAT_ATOMIC_CMPSWAP#x2 : Atomic<FlatFamily, registers, (ins pair:$data), swap>;
  defm DS_CMPST : Atomic<LocalFamily, registers, (ins registers:$old, registers:$new),
                         (G_ATOMIC_CMPXCHG LocalFamily.Address, $old, $new), "_B" # n # "_gfx9">;
}
defm DS_ADD : Atomic<LocalFamily, VGPR_32, (ins VGPR_32:$data), (G_ATOMICRMW_FADD LocalFamily.Address, $data),
                     "_F32_gfx9">;

// These go through the LDS hardware but touch no memory.
foreach name = ["bpermute", "permute"] in {
  let Uses = [EXEC], isConvergent = true in
    def DS_#!toupper(name)#_B32 : Instr<(outs VGPR_32:$dst), (ins VGPR_32:$lane, VGPR_32:$data, Off:$offset)>,
                                   Computes<(!cast<Intrinsic>("int_amdgcn_ds_" # name) (G_ADD $lane, $offset), $data)>;
}
