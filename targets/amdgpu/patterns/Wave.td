// Control flow, and what looks across lanes.

def selectCall : ReplaceByHook<"selectCall">;

def : Pat<(br bb:$target), (S_BRANCH $target)>;
def : Pat<(G_SI_CALL variable_ops), (selectCall)>;
// With no handler S_TRAP does nothing, which is right only for a debugger's.
def : PatIf<(trap), (S_TRAP 2), [Where<(all_of (runsUnderHsa), FeatureTrapHandler)>]>;
def : Pat<(trap), (ENDPGM_TRAP)>;
def : Pat<(debugtrap), (S_TRAP 3)>;
def : Pat<(int_donothing), (results)>;
def : Pat<(int_amdgcn_unreachable), (SI_MASKED_UNREACHABLE)>;
def : Pat<(int_amdgcn_s_barrier), (S_BARRIER)>;
def : Pat<(int_amdgcn_wave_barrier), (WAVE_BARRIER)>;
def : Pat<(int_amdgcn_s_sleep timm:$time), (S_SLEEP $time)>, Provided<(fitsUnsigned $time, 16)>;

// A vector compare clears the bits of the lanes that are inactive in its block.
def isFreshCompare : Formula<(ops node:$c), (all_of (isText (opcodeOf $c), G_ICMP, G_FCMP), (isInRootBlock $c),
                                                    (isText (bankOf (operandOf $c, 0)), LaneMask))>;

foreach wave = Waves in let Predicates = [wave.When] in {
  defvar mask = wave.Type;
  def : Pat<(brcond (i1 LaneMask:$c), bb:$target), (sequence (copyTo wave.Vcc, $c), (S_CBRANCH_VCCNZ $target))>,
        Provided<(isFreshCompare $c)> { let AddedComplexity = 1; }
  def : Pat<(mask (int_amdgcn_if_break $leaving, $left)), (SI_IF_BREAK $leaving, $left)>;
  def : Pat<(int_amdgcn_end_cf mask:$resumed), (SI_END_CF $resumed)>;
  def : Pat<(mask (int_amdgcn_ballot $c)), (COPY $c)>, Provided<(isFreshCompare $c)>;
  def : Pat<(mask (int_amdgcn_ballot -1)), (COPY wave.Exec)>;
  // Reading EXEC is what ties this to its place.
  def : Pat<(mask (int_amdgcn_ballot LaneMask:$c)), (wave.And $c, wave.Exec)>, Waive<["lost-property"]>;
}

def : Pat<(i32 (int_amdgcn_readfirstlane SGPR:$x)), (COPY $x)>;
def : Pat<(i32 (int_amdgcn_readfirstlane VGPR:$x)), (V_READFIRSTLANE_B32 $x)>;
def : Pat<(i32 (int_amdgcn_readlane $x, $lane)), (V_READLANE_B32 $x, $lane)>;
// M0 does not go over the constant bus here.
def : Pat<(i32 (int_amdgcn_writelane $x, $lane, $others)), (sequence (copyTo M0, $lane), (V_WRITELANE_B32 $x, M0, $others))>;
def : Pat<(int_amdgcn_mbcnt_lo VSRC:$mask, VSRC:$base), (V_MBCNT_LO_U32_B32_e64 $mask, $base)>;
def : Pat<(int_amdgcn_mbcnt_hi VSRC:$mask, VSRC:$base), (V_MBCNT_HI_U32_B32_e64 $mask, $base)>;
def : Pat<(int_amdgcn_ds_bpermute $lane, $x), (DS_BPERMUTE_B32 $lane, $x)>;
def : Pat<(int_amdgcn_ds_permute $lane, $x), (DS_PERMUTE_B32 $lane, $x)>;
