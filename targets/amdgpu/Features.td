// Every feature that llc knows: those that the rules test, rely on or cannot serve, and those that cannot matter.

def FeatureGFX9 : SubtargetFeature<"gfx9">;
def FeatureGFX10 : SubtargetFeature<"gfx10">;
def FeatureWave32 : SubtargetFeature<"wavefrontsize32">;
def FeatureWave64 : SubtargetFeature<"wavefrontsize64">;
def FeatureXnackSupport : SubtargetFeature<"xnack-support">;
def FeatureTrapHandler : SubtargetFeature<"trap-handler">;
def FeatureUnalignedAccess : SubtargetFeature<"unaligned-access-mode">;

def IsGFX9 : Where<(not FeatureGFX10)>;
def IsGFX10 : Where<(all_of FeatureGFX10)>;
def isWave32 : Formula<(ops), (all_of FeatureGFX10, (not FeatureWave64))>;
def IsWave32 : Where<(isWave32)>;
def IsWave64 : Where<(not (isWave32))>;

//===--- What the rules rely on ---===//

defvar OfBoth = [
  "16-bit-insts", "add-no-carry-insts", "aperture-regs", "ci-insts", "extended-image-insts", "flat-address-space",
  "flat-global-insts", "flat-inst-offsets", "fp64", "gfx8-insts", "gfx9-insts", "image-insts", "int-clamp-insts",
  "inv-2pi-inline-imm", "unaligned-buffer-access", "unaligned-scratch-access", "vop3p"];
defvar OnlyOfGFX9 = ["gcn3-encoding", "gfx7-gfx8-gfx9-insts", "r128-a16"];
defvar OnlyOfGFX10 = [
  "a16", "g16", "gfx10-3-insts", "gfx10-insts", "gfx10_a-encoding", "gfx10_b-encoding", "no-sdst-cmpx",
  "nsa-encoding", "vop3-literal", "vscnt"];
defvar OfGFX9 = OnlyOfGFX9 # ["mad-mac-f32-insts"];
defvar OfGFX10 = OnlyOfGFX10 # ["dl-insts"];

foreach name = OfBoth # OfGFX9 # OfGFX10 in def "Feature_" # name : SubtargetFeature<name>;
class FeaturesNamed<list<string> names> {
  list<SubtargetFeature> Features = !foreach(name, names, !cast<SubtargetFeature>("Feature_" # name));
}

class ReliesOn<list<string> names>
    : Refuses<FeatureName, !foreach(name, names, "-" # name), "the rules for this chip rely on it">;
class OfOtherChips<list<string> names> : Refuses<FeatureName, names, "it belongs to other chips">;

def : ReliesOn<OfBoth>;
let Predicates = [IsGFX9] in {
  def : OfOtherChips<OnlyOfGFX10 # ["wavefrontsize32"]>;
  def : ReliesOn<OfGFX9 # ["gfx9", "wavefrontsize64"]>;
}
let Predicates = [IsGFX10] in {
  def : OfOtherChips<OnlyOfGFX9 # ["gfx9"]>;
  def : ReliesOn<OfGFX10>;
}

//===--- What would need other rules ---===//

def : OfOtherChips<[
  "1024-addressable-vgprs", "45-bit-num-records-buffer-resource", "64-bit-literals", "architected-flat-scratch",
  "architected-sgprs", "clusters", "default-component-broadcast", "flat-segment-offset-bug", "gfx11", "gfx11-insts",
  "gfx12", "gfx12-insts", "gfx1250-insts", "gfx90a-insts", "gfx940-insts", "gfx950-insts",
  "globally-addressable-scratch", "image-gather4-d16-bug", "image-store-d16-bug", "kernarg-preload",
  "lds-misaligned-bug", "mad-intra-fwd-bug", "packed-tid", "partial-nsa-encoding", "priv-enabled-trap2-nop-bug",
  "real-true16", "restricted-soffset", "sea-islands", "southern-islands", "trig-reduced-range", "true16",
  "unpacked-d16-vmem", "user-sgpr-init16-bug", "vgpr-align2", "volcanic-islands", "wavefrontsize16"]>;
def : Refuses<FeatureName, ["enable-flat-scratch"], "scratch memory is reached only through buffer instructions">;

//===--- What cannot matter ---===//

// Instructions that no rule selects.
def : Ignores<FeatureName, [
  "add-min-max-insts", "add-sub-u64-insts", "ashr-pk-insts", "atomic-buffer-global-pk-add-f16-insts",
  "atomic-buffer-global-pk-add-f16-no-rtn-insts", "atomic-buffer-pk-add-bf16-inst", "atomic-csub-no-rtn-insts",
  "atomic-ds-pk-add-16-insts", "atomic-fadd-no-rtn-insts", "atomic-fadd-rtn-insts", "atomic-flat-pk-add-16-insts",
  "atomic-global-pk-add-bf16-inst", "bf16-cvt-insts", "bf16-pk-insts", "bf16-trans-insts", "bf8-cvt-scale-insts",
  "bitop3-insts", "bvh-dual-bvh-8-insts", "cube-insts", "cvt-norm-insts", "cvt-pk-f16-f32-inst",
  "cvt-pknorm-vop2-insts", "cvt-pknorm-vop3-insts", "dot1-insts", "dot10-insts", "dot11-insts", "dot12-insts",
  "dot13-insts", "dot2-insts", "dot3-insts", "dot4-insts", "dot5-insts", "dot6-insts", "dot7-insts", "dot8-insts",
  "dot9-insts", "ds-src2-insts", "f16bf16-to-fp6bf6-cvt-scale-insts", "f32-to-f16bf16-cvt-sr-insts",
  "flat-atomic-fadd-f32-inst", "flat-buffer-global-fadd-f64-inst", "flat-gvs-mode", "flat-scratch-insts",
  "fma-mix-bf16-insts", "fma-mix-insts", "fmacf64-inst", "fmaf", "fp4-cvt-scale-insts", "fp6bf6-cvt-scale-insts",
  "fp8-conversion-insts", "fp8-cvt-scale-insts", "fp8-insts", "fp8e5m3-insts", "gds", "get-wave-id-inst", "gws",
  "ieee-minimum-maximum-insts", "lds-barrier-arrive-atomic", "lerp-inst", "lshl-add-u64-inst", "mad-mix-insts",
  "mad-u32-inst", "mai-insts", "mcast-load-insts", "mimg-r128", "min3-max3-pkf16", "minimum3-maximum3-f16",
  "minimum3-maximum3-f32", "minimum3-maximum3-pkf16", "movrel", "packed-fp32-ops", "permlane16-swap",
  "permlane32-swap", "pk-add-min-max-insts", "pk-fmac-f16-inst", "point-sample-accel", "prng-inst",
  "pseudo-scalar-trans", "qsad-insts", "s-memrealtime", "s-memtime-inst", "s-wakeup-barrier-inst", "sad-insts",
  "salu-float", "scalar-atomics", "scalar-dwordx3-loads", "scalar-flat-scratch-insts", "scalar-stores",
  "setprio-inc-wg-inst", "shader-cycles-hi-lo-registers", "shader-cycles-register", "tanh-insts",
  "tensor-cvt-lut-insts", "transpose-load-f4f6-insts", "vmem-pref-insts", "vmem-to-lds-load-insts", "xf32-insts"]>;

// What llc's own passes act on, and liberties that need not be taken.
def : Ignores<FeatureName, [
  "DumpCode", "addressablelocalmemorysize163840", "addressablelocalmemorysize32768",
  "addressablelocalmemorysize327680", "addressablelocalmemorysize65536",
  "agent-scope-fine-grained-remote-memory-atomics", "allocate1_5xvgprs", "assembler-permissive-wavesize",
  "atomic-fmin-fmax-flat-f32", "atomic-fmin-fmax-flat-f64", "atomic-fmin-fmax-global-f32",
  "atomic-fmin-fmax-global-f64", "auto-waitcnt-before-barrier", "back-off-barrier", "block-vgpr-csr", "cumode",
  "cvt-fp8-vop1-bug", "d16-write-vgpr32", "default-component-zero", "dpp", "dpp-64bit", "dpp-src1-sgpr", "dpp8",
  "dumpcode", "emulated-system-scope-atomics", "enable-ds128", "enable-prt-strict-null", "fast-denormal-f32",
  "fast-fmaf", "flat-for-global", "full-rate-64-ops", "half-rate-64-ops", "inst-fwd-prefetch-bug",
  "lds-branch-vmem-war-hazard", "ldsbankcount16", "ldsbankcount32", "load-store-opt", "max-hard-clause-length-32",
  "max-hard-clause-length-63", "max-private-element-size-16", "max-private-element-size-4",
  "max-private-element-size-8", "memory-atomic-fadd-f32-denormal-support", "mfma-inline-literal-bug",
  "msaa-load-dst-sel-bug", "negative-scratch-offset-bug", "negative-unaligned-scratch-offset-bug",
  "no-data-dep-hazard", "nsa-clause-bug", "nsa-to-vmem-bug", "offset-3f-bug", "precise-memory", "promote-alloca",
  "relaxed-buffer-oob-mode", "required-export-priority", "requires-cov6", "safe-cu-prefetch", "safe-smem-prefetch",
  "sdwa", "sdwa-mav", "sdwa-omod", "sdwa-out-mods-vopc", "sdwa-scalar", "sdwa-sdst", "setreg-vgpr-msb-fixup",
  "sgpr-init-bug", "si-scheduler", "smem-to-vector-write-hazard", "sramecc", "sramecc-support", "tgsplit",
  "unaligned-ds-access", "unsafe-ds-offset-folding", "valu-trans-use-hazard", "vcmpx-exec-war-hazard",
  "vcmpx-permlane-hazard", "vgpr-index-mode", "vmem-to-scalar-write-hazard", "vmem-write-vgpr-in-order", "vopd",
  "wait-xcnt", "waits-before-system-scope-stores", "xnack"]>;
