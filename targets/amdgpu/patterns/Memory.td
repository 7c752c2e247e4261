// Memory. An offset that its field cannot hold would wrap, so it stays in the address.

def GlobalOffset : ImmWhere<i64, (fitsSigned $imm, (ifElse FeatureGFX10, 12, 13))>;
def FlatOffset : ImmWhere<i64, (fitsUnsigned $imm, (ifElse FeatureGFX10, 11, 12))>;
def ScalarOffset : ImmWhere<i64, (all_of (fitsUnsigned $imm, 20), (isMultipleOf $imm, 4))>;  // signed only with a register
def LocalOffset : ImmWhere<i32, (fitsUnsigned $imm, 16)>;
def ScratchOffset : ImmWhere<i32, (fitsUnsigned $imm, 12)>;
def WordIndex : ImmWhere<i64, (fitsUnsigned $imm, 32)>;

class BaseAndOffset<ImmWhere offset, list<Predicate> when = [], list<OperandForm> more = []> : OperandForms<more # [
  OperandForm<(G_PTR_ADD:$sum $base, offset:$n), (ops $base, $n), when>,
  OperandForm<(node $base), (ops $base, 0)>]>;

def GlobalAddress : BaseAndOffset<GlobalOffset>;
def ScalarAddress : BaseAndOffset<ScalarOffset>;
// The base alone decides which memory a flat address is in.
def FlatAddress : BaseAndOffset<FlatOffset, [Where<(hasFlag $sum, "inbounds")>]>;
def LocalAddress : BaseAndOffset<LocalOffset, [], [OperandForm<(node LocalOffset:$n), (ops (V_MOV_B32_e32 0), $n)>]>;

def scratchResource : SDNodeXForm<imm>;
def ScratchAddress : OperandForms<[
  OperandForm<(G_PTR_ADD frameindex:$slot, ScratchOffset:$n), (ops $slot, (scratchResource), 0, $n)>,
  OperandForm<(node frameindex:$slot), (ops $slot, (scratchResource), 0, 0)>,
  OperandForm<(G_PTR_ADD $base, ScratchOffset:$n), (ops $base, (scratchResource), 0, $n)>,
  OperandForm<(node $base), (ops $base, (scratchResource), 0, 0)>]>;

def indexed : PatFrag<(ops node:$base, node:$index), (G_PTR_ADD (SGPR $base), (G_MERGE_VALUES $index, 0))>;
def IndexedAddress : OperandForms<[
  OperandForm<(G_PTR_ADD (indexed $base, $index), GlobalOffset:$n), (ops $base, $index, $n)>,
  OperandForm<(indexed $base, $index), (ops $base, $index, 0)>,
  OperandForm<(G_PTR_ADD SGPR:$base, GlobalOffset:$n), (ops $base, (V_MOV_B32_e32 0), $n)>,
  OperandForm<(G_PTR_ADD SGPR:$base, WordIndex:$n), (ops $base, (V_MOV_B32_e32 (signExtend $n, 32)), 0)>,
  OperandForm<(node SGPR:$base), (ops $base, (V_MOV_B32_e32 0), 0)>]> {
  let Complexity = 1;
}

//===--- Loads and stores ---===//

class Moving<int size, Formula space> : Provided<(all_of (isEq (accessBits), size), (space))>;
class TypesOf<Width width> : AnyTypeOf<!if(!le(width.Type.Size, 32), [i32], width.Registers.RegTypes)>;

multiclass LoadPat<Width width, Formula space, OperandForms address, string name> {
  foreach load = !cond(width.Signed: [G_SEXTLOAD], !lt(width.Type.Size, 32): [G_LOAD, G_ZEXTLOAD], true: [G_LOAD]) in
    def : Pat<(TypesOf<width> (load address:$p)), (Named<name>.Op $p)>, Moving<width.Type.Size, space>;
}
class StorePat<Width width, Formula space, dag address, dag result>
    : Pat<(G_STORE (TypesOf<width> $data), address), result>, Moving<width.Type.Size, space>;

foreach width = Widths in {
  defvar size = width.Type.Size;
  defm : LoadPat<width, isGlobal, GlobalAddress, "GLOBAL_LOAD_" # width.Load>;
  defm : LoadPat<width, isGlobal, IndexedAddress, "GLOBAL_LOAD_" # width.Load # "_SADDR">;
  defm : LoadPat<width, isFlat, FlatAddress, "FLAT_LOAD_" # width.Load>;
  defm : LoadPat<width, isLocal, LocalAddress, "DS_READ_" # width.Local # "_gfx9">;
  if !le(size, 32) then defm : LoadPat<width, isPrivate, ScratchAddress, "BUFFER_LOAD_" # width.Load # "_OFFEN">;
  if !not(width.Signed) then {
    def : StorePat<width, isGlobal, (GlobalAddress $base, $n),
                   (Named<"GLOBAL_STORE_" # width.Store>.Op $base, $data, $n)>;
    def : StorePat<width, isGlobal, (IndexedAddress $base, $index, $n),
                   (Named<"GLOBAL_STORE_" # width.Store # "_SADDR">.Op $index, $data, $base, $n)>;
    def : StorePat<width, isFlat, (FlatAddress $base, $n), (Named<"FLAT_STORE_" # width.Store>.Op $base, $data, $n)>;
    def : StorePat<width, isLocal, (LocalAddress $base, $n),
                   (Named<"DS_WRITE_B" # size # "_gfx9">.Op $base, $data, $n)>;
    if !le(size, 32) then
      def : StorePat<width, isPrivate, (node ScratchAddress:$p),
                     (Named<"BUFFER_STORE_" # width.Store # "_OFFEN">.Op $data, $p)>;
  }
}

// Banks.td has decided that these are safe.
def : Pat<(i32 (G_LOAD ScalarAddress:$p)), (S_LOAD_DWORD_IMM $p)>, Moving<32, isGlobal>;
def : Pat<(DoubleWord (G_LOAD ScalarAddress:$p)), (S_LOAD_DWORDX2_IMM $p)>, Moving<64, isGlobal>;
def : Pat<(v4i32 (G_LOAD ScalarAddress:$p)), (S_LOAD_DWORDX4_IMM $p)>, Moving<128, isGlobal>;

// A load that crosses a page may be half done when XNACK replays it, so its result must not overwrite its address.
class MayBeReplayed<int size> : Provided<(all_of FeatureXnackSupport, (isEq (accessBits), size), (isGlobal),
                                                 (not (isAlignedAccess)))>;
let AddedComplexity = 1 in {
  def : Pat<(DoubleWord (G_LOAD ScalarAddress:$p)), (S_LOAD_DWORDX2_IMM_ec $p)>, MayBeReplayed<64>;
  def : Pat<(v4i32 (G_LOAD ScalarAddress:$p)), (S_LOAD_DWORDX4_IMM_ec $p)>, MayBeReplayed<128>;
}

//===--- Atomics ---===//

// `source` and `data` are the operands after the address. `cache` is 1 where that bit asks for the old value.
multiclass AtomicPat<Instruction opcode, ValueType type, Formula space, OperandForms address, string plain,
                     string returning,
                     dag source, dag data> {
  defvar matched = (type !con((opcode (address $base, $n)), !setdagop(source, opcode)));
  defvar operands = !con((ops $base), data, (ops $n));
  def : Pat<matched, !setdagop(!con(operands, (ops !ne(space, isLocal))), Named<returning>.Op)>, Moving<type.Size, space>;
  if !ne(opcode, G_ATOMICRMW_XCHG) then
    def : Pat<matched, (sequence !setdagop(operands, Named<plain>.Op), (IMPLICIT_DEF))>,
          Provided<(all_of (space), (isEq (accessBits), type.Size), (isEq (useCountOf (operandAt 0)), 0))> { let AddedComplexity = 1; }
}
multiclass WideAtomicPat<Instruction opcode, ValueType type, string name, dag source, dag data> {
  defvar suffix = AtomicSuffix<name, type>.Text;
  defm : AtomicPat<opcode, type, isGlobal, GlobalAddress, "GLOBAL" # suffix, "GLOBAL" # suffix # "_RTN", source, data>;
  defm : AtomicPat<opcode, type, isFlat, FlatAddress, "FLAT" # suffix, "FLAT" # suffix # "_RTN", source, data>;
}
multiclass LocalAtomicPat<Instruction opcode, ValueType type, string name, string letter, dag operands = (ops $x)>
    : AtomicPat<opcode, type, isLocal, LocalAddress, "DS_" # name # "_" # letter # type.Size # "_gfx9",
                "DS_" # name # "_RTN_" # letter # type.Size # "_gfx9", operands, operands>;

foreach type = [i32, i64] in {
  foreach op = AtomicOperations in {
    let Predicates = !if(!eq(op.Letter, "F"), [IsGFX10], []<Predicate>) in
      defm : WideAtomicPat<op.Opcode, type, op.Name, (ops $x), (ops $x)>;
    defm : LocalAtomicPat<op.Opcode, type, op.Local, op.Letter>;
  }
  defm : LocalAtomicPat<G_ATOMIC_CMPXCHG, type, "CMPST", "B", (ops $old, $new)>;
}
defm : LocalAtomicPat<G_ATOMICRMW_FADD, i32, "ADD", "F">;
defm : WideAtomicPat<G_ATOMIC_CMPXCHG, i32, "CMPSWAP", (ops $old, $new), (ops (vgprPair $new, $old))>;
defm : WideAtomicPat<G_ATOMIC_CMPXCHG, i64, "CMPSWAP", (ops $old, $new),
  (ops (REG_SEQUENCE VReg_128, (EXTRACT_SUBREG $new, sub0), sub0, (EXTRACT_SUBREG $new, sub1), sub1,
                               (EXTRACT_SUBREG $old, sub0), sub2, (EXTRACT_SUBREG $old, sub1), sub3))>;

def : Pat<(G_FENCE timm:$ordering, timm:$scope), (ATOMIC_FENCE $ordering, $scope)>;
