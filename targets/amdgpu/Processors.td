// The chips, address spaces, options and passes.

def FeatureWave32 : SubtargetFeature<"wavefrontsize32">;
def FeatureWave64 : SubtargetFeature<"wavefrontsize64">;
def FeatureGFX10 : SubtargetFeature<"gfx10-insts">;

def : Processor<"gfx900", NoItineraries, []>;
def : Processor<"gfx1030", NoItineraries, [FeatureGFX10, FeatureWave32]>;

def IsGFX9 : Where<(not FeatureGFX10)>;
def IsGFX10 : Where<(all_of FeatureGFX10)>;
def isWave32 : Formula<(ops), (all_of FeatureWave32, (not FeatureWave64))>;
def IsWave32 : Where<(isWave32)>;
def IsWave64 : Where<(not (isWave32))>;

defvar Flat = 0;
defvar Global = 1;
defvar Local = 3;
defvar Constant = 4;
defvar Private = 5;

def : TargetArchitecture<"amdgcn", 64, [], "gfx900">;
def : PointerWidth<[2, Local, Private, 6], 32>;

def FoldImmediates : TargetOption<"amdgpu-fold-immediates", "true", "fold constants into operands during selection">;

// What the triple and the function's mode register say.
def runsUnderHsa : HookTest<"runsUnderHsa">;
def keepsF32Denormals : HookTest<"keepsF32Denormals">;
def clampsNaNToZero : HookTest<"clampsNaNToZero">;

def : TargetPass<"amdgpu-lower-control-flow", "lowerControlFlow", after = "convergence-control">;
def : TargetPass<"amdgpu-lower-divergence", "lowerDivergence", before = "regbankselect">;
def : TargetPass<"amdgpu-finish-selection", "finishSelection", after = "instruction-select">;
def : TargetPass<"amdgpu-fold-operands", "foldOperands">;
