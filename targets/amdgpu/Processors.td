// The chips, address spaces, options and passes.

// The chips of a generation differ only in instructions that no rule selects.
multiclass GFX9Chips<list<string> names, list<string> more = []>
    : AlikeProcessors<names, [FeatureGFX9] # FeaturesNamed<OfGFX9Chips # more>.Features>;
defm : GFX9Chips<["gfx900", "gfx902", "gfx909", "gfx90c", "gfx9-generic"]>;
defm : GFX9Chips<["gfx904"], ["fma-mix-insts"]>;
defm : GFX9Chips<["gfx906"], ["fma-mix-insts", "dl-insts"]>;
defm : GFX9Chips<["gfx908"], ["fma-mix-insts", "dl-insts", "pk-fmac-f16-inst"]>;
defm : AlikeProcessors<["gfx1030", "gfx1031", "gfx1032", "gfx1033", "gfx1034", "gfx1035", "gfx1036", "gfx10-3-generic"],
                       [FeatureGFX10, FeatureGFX10_3] # FeaturesNamed<OfGFX10Chips>.Features>;

def : Refuses<ProcessorName, [
  "bonaire", "carrizo", "fiji", "gfx10-1-generic", "gfx1010", "gfx1011", "gfx1012", "gfx1013", "gfx11-generic",
  "gfx1100", "gfx1101", "gfx1102", "gfx1103", "gfx1150", "gfx1151", "gfx1152", "gfx1153", "gfx12-generic", "gfx1200",
  "gfx1201", "gfx1250", "gfx1251", "gfx600", "gfx601", "gfx602", "gfx700", "gfx701", "gfx702", "gfx703", "gfx704",
  "gfx705", "gfx801", "gfx802", "gfx803", "gfx805", "gfx810", "gfx9-4-generic", "gfx90a", "gfx942", "gfx950",
  "hainan", "hawaii", "iceland", "kabini", "kaveri", "mullins", "oland", "pitcairn", "polaris10", "polaris11",
  "stoney", "tahiti", "tonga", "tongapro", "verde"],
  "there are rules only for gfx900 to gfx909, gfx90c, and gfx1030 to gfx1036">;

// llc's default.
def : Processor<"generic", NoItineraries, []>;
def : Refuses<ProcessorName, ["generic", "generic-hsa"], "it is older than gfx900; name a chip with -mcpu">;

defvar Flat = 0;
defvar Global = 1;
defvar Local = 3;
defvar Constant = 4;
defvar Private = 5;

def : TargetArchitecture<"amdgcn", 64, [FeatureTrapHandler, FeatureUnalignedAccess], "generic">;
def : PointerWidth<[2, Local, Private, 6], 32>;

def FoldImmediates : TargetOption<"amdgpu-fold-immediates", "true", "fold constants into operands during selection">;

// What the triple and the function's mode register say.
def runsUnderHsa : HookTest<"runsUnderHsa">;
def runsUnderGraphicsDriver : HookTest<"runsUnderGraphicsDriver">;
def keepsF32Denormals : HookTest<"keepsF32Denormals">;
def clampsNaNToZero : HookTest<"clampsNaNToZero">;

def : TargetPass<"amdgpu-lower-control-flow", "lowerControlFlow", after = "convergence-control">;
def : TargetPass<"amdgpu-lower-divergence", "lowerDivergence", before = "regbankselect">;
def : TargetPass<"amdgpu-finish-selection", "finishSelection", after = "instruction-select">;
def : TargetPass<"amdgpu-fold-operands", "foldOperands">;
