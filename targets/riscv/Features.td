def FeatureZmmul : SubtargetFeature<"zmmul">;
def FeatureM : SubtargetFeature<"m", implies = [FeatureZmmul]>;
def FeatureZaamo : SubtargetFeature<"zaamo">;
def FeatureZalrsc : SubtargetFeature<"zalrsc">;
def FeatureA : SubtargetFeature<"a", implies = [FeatureZaamo, FeatureZalrsc]>;
def FeatureZicsr : SubtargetFeature<"zicsr">;
def FeatureF : SubtargetFeature<"f", implies = [FeatureZicsr]>;
def FeatureD : SubtargetFeature<"d", implies = [FeatureF]>;
def FeatureZba : SubtargetFeature<"zba">;
def FeatureZbb : SubtargetFeature<"zbb">;
def FeatureUnaligned : SubtargetFeature<"unaligned-scalar-mem">;

def HasMul : Where<(all_of FeatureZmmul)>;
def HasDiv : Where<(all_of FeatureM)>;
def HasAtomicOperations : Where<(all_of FeatureZaamo)>;
def HasReservations : Where<(all_of FeatureZalrsc)>;
def HasF : Where<(all_of FeatureF)>;
def HasD : Where<(all_of FeatureD)>;
def HasZba : Where<(all_of FeatureZba)>;
def HasZbb : Where<(all_of FeatureZbb)>;
def HasUnaligned : Where<(all_of FeatureUnaligned)>;

def : TargetArchitecture<"riscv64", 64, processor = "generic-rv64">;
