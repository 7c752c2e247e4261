// Every feature that llc knows: those that the rules test, rely on or cannot serve, and those that cannot matter.

//===--- The generations ---===//

// Without any one of the features that a generation implies, llc takes the chip for one of an older generation.
defvar OfBoth = [
  "16-bit-insts", "a16", "add-no-carry-insts", "aperture-regs", "ci-insts", "cube-insts", "cvt-norm-insts",
  "cvt-pknorm-vop2-insts", "cvt-pknorm-vop3-insts", "default-component-zero", "dpp", "fast-denormal-f32", "fast-fmaf",
  "flat-inst-offsets", "fp64", "gfx8-insts", "gfx9-insts", "gws", "int-clamp-insts", "inv-2pi-inline-imm",
  "lerp-inst", "qsad-insts", "s-memrealtime", "s-memtime-inst", "sad-insts", "sdwa", "sdwa-omod", "sdwa-scalar",
  "sdwa-sdst", "unaligned-buffer-access", "unaligned-ds-access", "unaligned-scratch-access", "vmem-to-lds-load-insts",
  "vmem-write-vgpr-in-order", "vop3p"];
defvar OfGFX9 = [
  "gcn3-encoding", "gfx7-gfx8-gfx9-insts", "negative-scratch-offset-bug", "r128-a16", "scalar-atomics",
  "scalar-flat-scratch-insts", "scalar-stores", "vgpr-index-mode"];
defvar OfGFX10 = [
  "addressablelocalmemorysize65536", "atomic-fmin-fmax-flat-f32", "atomic-fmin-fmax-flat-f64",
  "atomic-fmin-fmax-global-f32", "atomic-fmin-fmax-global-f64", "dpp8", "extended-image-insts", "fma-mix-insts",
  "g16", "gds", "gfx10-insts", "image-insts", "max-hard-clause-length-63", "mimg-r128", "movrel",
  "no-data-dep-hazard", "no-sdst-cmpx", "pk-fmac-f16-inst", "vop3-literal", "vscnt"];

// What the chips of each have besides, and the rules may rely on.
defvar OfGFX9Chips = ["addressablelocalmemorysize65536", "extended-image-insts", "gds", "image-insts",
                      "mad-mac-f32-insts"];
defvar OfGFX10Chips = ["dl-insts", "gfx10_a-encoding", "gfx10_b-encoding", "nsa-encoding"];

foreach name = OfBoth # OfGFX9 # OfGFX10 # !listremove(OfGFX9Chips, OfGFX10) # OfGFX10Chips in
  def "Feature_" # name : SubtargetFeature<name>;
class FeaturesNamed<list<string> names> {
  list<SubtargetFeature> Features = !foreach(name, names, !cast<SubtargetFeature>("Feature_" # name));
}

def FeatureWave32 : SubtargetFeature<"wavefrontsize32">;
def FeatureWave64 : SubtargetFeature<"wavefrontsize64">;
def FeatureXnackSupport : SubtargetFeature<"xnack-support">;
def FeatureTrapHandler : SubtargetFeature<"trap-handler">;
def FeatureUnalignedAccess : SubtargetFeature<"unaligned-access-mode">;
def FeatureGFX10_3 : SubtargetFeature<"gfx10-3-insts">;
def FeatureFlat : SubtargetFeature<"flat-address-space">;
let Implies = [FeatureFlat] in {
  def FeatureFlatGlobal : SubtargetFeature<"flat-global-insts">;
  def FeatureFlatScratch : SubtargetFeature<"flat-scratch-insts">;
}

defvar Common = FeaturesNamed<OfBoth>.Features # [FeatureFlatGlobal, FeatureFlatScratch];
let Implies = Common # FeaturesNamed<OfGFX9>.Features # [FeatureWave64, FeatureXnackSupport] in
  def FeatureGFX9 : SubtargetFeature<"gfx9">;
let Implies = Common # FeaturesNamed<OfGFX10>.Features in def FeatureGFX10 : SubtargetFeature<"gfx10">;

def IsGFX9 : Where<(not FeatureGFX10)>;
def IsGFX10 : Where<(all_of FeatureGFX10)>;
def isWave32 : Formula<(ops), (all_of FeatureGFX10, (not FeatureWave64))>;
def IsWave32 : Where<(isWave32)>;
def IsWave64 : Where<(not (isWave32))>;

//===--- What would need other rules ---===//

class ReliesOn<list<string> names>
    : Refuses<FeatureName, !foreach(name, names, "-" # name), "it is part of what makes this chip">;
class OfOtherChips<list<string> names> : Refuses<FeatureName, names, "it belongs to other chips">;

def : ReliesOn<OfBoth # ["flat-address-space", "flat-global-insts", "flat-scratch-insts"]>;
let Predicates = [Where<(not FeatureGFX10_3)>] in {
  def : ReliesOn<OfGFX9 # OfGFX9Chips # ["wavefrontsize64", "xnack-support", "gfx9"]>;
  def : OfOtherChips<["gfx10", "gfx10-insts", "gfx10_a-encoding", "gfx10_b-encoding", "g16", "no-sdst-cmpx",
                      "nsa-encoding", "vop3-literal", "vscnt", "wavefrontsize32"]>;
}
let Predicates = [Where<(all_of FeatureGFX10_3)>] in {
  def : ReliesOn<OfGFX10 # OfGFX10Chips # ["gfx10"]>;
  def : OfOtherChips<["gfx9", "gcn3-encoding", "gfx7-gfx8-gfx9-insts", "r128-a16"]>;
}

def : OfOtherChips<[
  "1024-addressable-vgprs", "45-bit-num-records-buffer-resource", "64-bit-literals", "architected-flat-scratch",
  "architected-sgprs", "clusters", "default-component-broadcast", "flat-segment-offset-bug", "gfx11", "gfx11-insts",
  "gfx12", "gfx12-insts", "gfx1250-insts", "gfx90a-insts", "gfx940-insts", "gfx950-insts",
  "globally-addressable-scratch", "image-store-d16-bug", "kernarg-preload", "lds-misaligned-bug", "mad-intra-fwd-bug",
  "packed-tid", "partial-nsa-encoding", "priv-enabled-trap2-nop-bug", "real-true16", "restricted-soffset",
  "sea-islands", "southern-islands", "trig-reduced-range", "true16", "unpacked-d16-vmem", "user-sgpr-init16-bug",
  "vgpr-align2", "volcanic-islands", "wavefrontsize16"]>;
def : Refuses<FeatureName, ["enable-flat-scratch"], "scratch memory is reached only through buffer instructions">;

//===--- What cannot matter ---===//

// Instructions that no rule selects, or that llc's passes over IR choose between.
def : UnusedFeatures<[
  "atomic-buffer-global-pk-add-f16-insts", "atomic-buffer-global-pk-add-f16-no-rtn-insts", "atomic-fadd-no-rtn-insts",
  "atomic-fadd-rtn-insts", "atomic-global-pk-add-bf16-inst"], [FeatureFlatGlobal]>;
def : UnusedFeatures<[
  "atomic-fmin-fmax-flat-f32", "atomic-fmin-fmax-flat-f64", "flat-atomic-fadd-f32-inst", "flat-gvs-mode"], [FeatureFlat]>;
def : UnusedFeatures<[
  "add-min-max-insts", "add-sub-u64-insts", "ashr-pk-insts", "atomic-buffer-pk-add-bf16-inst",
  "atomic-csub-no-rtn-insts", "atomic-ds-pk-add-16-insts", "atomic-flat-pk-add-16-insts", "bf16-cvt-insts",
  "bf16-pk-insts", "bf16-trans-insts", "bf8-cvt-scale-insts", "bitop3-insts", "bvh-dual-bvh-8-insts",
  "cvt-pk-f16-f32-inst", "dot1-insts", "dot10-insts", "dot11-insts", "dot12-insts", "dot13-insts", "dot2-insts",
  "dot3-insts", "dot4-insts", "dot5-insts", "dot6-insts", "dot7-insts", "dot8-insts", "dot9-insts", "ds-src2-insts",
  "f16bf16-to-fp6bf6-cvt-scale-insts", "f32-to-f16bf16-cvt-sr-insts", "flat-buffer-global-fadd-f64-inst",
  "fma-mix-bf16-insts", "fmacf64-inst", "fmaf", "fp4-cvt-scale-insts", "fp6bf6-cvt-scale-insts",
  "fp8-conversion-insts", "fp8-cvt-scale-insts", "fp8-insts", "fp8e5m3-insts", "get-wave-id-inst",
  "ieee-minimum-maximum-insts", "lds-barrier-arrive-atomic", "lshl-add-u64-inst", "mad-mix-insts", "mad-u32-inst",
  "mai-insts", "mcast-load-insts", "min3-max3-pkf16", "minimum3-maximum3-f16", "minimum3-maximum3-f32",
  "minimum3-maximum3-pkf16", "packed-fp32-ops", "permlane16-swap", "permlane32-swap", "pk-add-min-max-insts",
  "point-sample-accel", "prng-inst", "pseudo-scalar-trans", "s-wakeup-barrier-inst", "salu-float",
  "scalar-dwordx3-loads", "setprio-inc-wg-inst", "shader-cycles-hi-lo-registers", "shader-cycles-register",
  "tanh-insts", "tensor-cvt-lut-insts", "transpose-load-f4f6-insts", "vmem-pref-insts", "xf32-insts"]>;

// What llc's own passes act on, and liberties that need not be taken.
def : UnusedFeatures<[
  "DumpCode", "addressablelocalmemorysize163840", "addressablelocalmemorysize32768",
  "addressablelocalmemorysize327680", "agent-scope-fine-grained-remote-memory-atomics", "allocate1_5xvgprs",
  "assembler-permissive-wavesize", "auto-waitcnt-before-barrier", "back-off-barrier", "block-vgpr-csr", "cumode",
  "cvt-fp8-vop1-bug", "d16-write-vgpr32", "dpp-64bit", "dpp-src1-sgpr", "dumpcode", "emulated-system-scope-atomics",
  "enable-ds128", "enable-prt-strict-null", "flat-for-global", "full-rate-64-ops", "half-rate-64-ops",
  "image-gather4-d16-bug", "inst-fwd-prefetch-bug", "lds-branch-vmem-war-hazard", "ldsbankcount16", "ldsbankcount32",
  "load-store-opt", "max-hard-clause-length-32", "max-private-element-size-16", "max-private-element-size-4",
  "max-private-element-size-8", "memory-atomic-fadd-f32-denormal-support", "mfma-inline-literal-bug",
  "msaa-load-dst-sel-bug", "negative-unaligned-scratch-offset-bug", "nsa-clause-bug", "nsa-to-vmem-bug",
  "offset-3f-bug", "precise-memory", "promote-alloca", "relaxed-buffer-oob-mode", "required-export-priority",
  "requires-cov6", "safe-cu-prefetch", "safe-smem-prefetch", "sdwa-mav", "sdwa-out-mods-vopc",
  "setreg-vgpr-msb-fixup", "sgpr-init-bug", "si-scheduler", "smem-to-vector-write-hazard", "sramecc",
  "sramecc-support", "tgsplit", "unsafe-ds-offset-folding", "valu-trans-use-hazard", "vcmpx-exec-war-hazard",
  "vcmpx-permlane-hazard", "vmem-to-scalar-write-hazard", "vopd", "wait-xcnt", "waits-before-system-scope-stores",
  "xnack"]>;
