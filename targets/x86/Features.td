// Architectures, features and processors.

def Feature64BitMode : SubtargetFeature<"64bit-mode">;
def FeatureSSE2 : SubtargetFeature<"sse2">;
def FeatureSSE3 : SubtargetFeature<"sse3", implies = [FeatureSSE2]>;
def FeatureSSSE3 : SubtargetFeature<"ssse3", implies = [FeatureSSE3]>;
def FeatureSSE41 : SubtargetFeature<"sse4.1", implies = [FeatureSSSE3]>;
def FeatureSSE42 : SubtargetFeature<"sse4.2", implies = [FeatureSSE41]>;
def FeatureAVX : SubtargetFeature<"avx", implies = [FeatureSSE42]>;
def FeatureAVX2 : SubtargetFeature<"avx2", implies = [FeatureAVX]>;
def FeatureFMA : SubtargetFeature<"fma", implies = [FeatureAVX]>;
def FeaturePOPCNT : SubtargetFeature<"popcnt">;

def : TargetArchitecture<"x86_64", 64, [Feature64BitMode, FeatureSSE2], "x86-64">;
foreach name = ["i686", "i386"] in def : TargetArchitecture<name, 32, [], "pentium4">;

multiclass Processors<list<string> names, list<SubtargetFeature> features> {
  foreach name = names in def : Processor<name, NoItineraries, features>;
}

defm : Processors<["generic", "i686"], []>;
defm : Processors<["x86-64", "pentium4", "pentium-m", "k8"], [FeatureSSE2]>;
defm : Processors<["core2"], [FeatureSSSE3]>;
defm : Processors<["x86-64-v2", "nehalem", "westmere"], [FeatureSSE42, FeaturePOPCNT]>;
defm : Processors<["sandybridge", "ivybridge"], [FeatureAVX, FeaturePOPCNT]>;
defm : Processors<["x86-64-v3", "haswell", "broadwell", "skylake", "alderlake", "znver1", "znver2", "znver3"],
                  [FeatureAVX2, FeatureFMA, FeaturePOPCNT]>;

def In64BitMode : Where<(all_of Feature64BitMode)>;
def In32BitMode : Where<(not Feature64BitMode)>;
def HasSSE2 : Where<(all_of FeatureSSE2)>;
def HasSSSE3 : Where<(all_of FeatureSSSE3)>;
def HasSSE41 : Where<(all_of FeatureSSE41)>;
def HasSSE42 : Where<(all_of FeatureSSE42)>;
def HasAVX : Where<(all_of FeatureAVX)>;
def HasAVX2 : Where<(all_of FeatureAVX2)>;
def HasFMA : Where<(all_of FeatureFMA)>;
def HasPOPCNT : Where<(all_of FeaturePOPCNT)>;
def NoSSE2 : Where<(not FeatureSSE2)>;
def NoSSE41 : Where<(not FeatureSSE41)>;
def NoSSE42 : Where<(not FeatureSSE42)>;
def NoAVX : Where<(not FeatureAVX)>;
def NoAVX2 : Where<(not FeatureAVX2)>;

def IsPIC : Where<(isPositionIndependent)>;
def NotPIC : Where<(not (isPositionIndependent))>;
