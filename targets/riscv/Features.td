def FeatureZmmul : SubtargetFeature<"zmmul">;
def FeatureM : SubtargetFeature<"m", implies = [FeatureZmmul]>;
def FeatureZaamo : SubtargetFeature<"zaamo">;
def FeatureZalrsc : SubtargetFeature<"zalrsc">;
def FeatureA : SubtargetFeature<"a", implies = [FeatureZaamo, FeatureZalrsc]>;
def FeatureF : SubtargetFeature<"f">;
def FeatureD : SubtargetFeature<"d", implies = [FeatureF]>;
def FeatureZba : SubtargetFeature<"zba">;
def FeatureZbb : SubtargetFeature<"zbb">;
def FeatureB : SubtargetFeature<"b", implies = [FeatureZba, FeatureZbb]>;
def FeatureUnaligned : SubtargetFeature<"unaligned-scalar-mem">;

// These matter only after selection.
foreach name = ["64bit", "i", "c", "zca", "zcd", "zbs", "zicsr", "zifencei", "relax"] in def : SubtargetFeature<name>;

def HasMul : Where<(all_of FeatureZmmul)>;
def HasDiv : Where<(all_of FeatureM)>;
def HasAtomicOperations : Where<(all_of FeatureZaamo)>;
def HasReservations : Where<(all_of FeatureZalrsc)>;
def HasF : Where<(all_of FeatureF)>;
def HasD : Where<(all_of FeatureD)>;
def HasZba : Where<(all_of FeatureZba)>;
def HasZbb : Where<(all_of FeatureZbb)>;
def HasUnaligned : Where<(all_of FeatureUnaligned)>;

foreach name = ["generic", "generic-rv64", "rocket-rv64"] in def : Processor<name, NoItineraries, []>;
foreach name = ["sifive-u54", "sifive-u74"] in def : Processor<name, NoItineraries, [FeatureM, FeatureA, FeatureD]>;

def : TargetArchitecture<"riscv64", 64, processor = "generic-rv64">;
