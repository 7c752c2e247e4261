// Loads and stores. Without Zalasr an atomic one is a plain one: its fences arrive with it.

class Sized<int size> : Provided<(isEq (accessBits), size)>;

class LoadPat<Instruction op, int size, Instruction inst> : Pat<(AnyInteger (op Address:$a)), (inst $a)>, Sized<size>;
class StorePat<int size, Instruction inst> : Pat<(G_STORE (AnyInteger GPR:$v), Address:$a), (inst $v, $a)>, Sized<size>;

def : LoadPat<G_LOAD, 8, LBU>;
def : LoadPat<G_LOAD, 16, LHU>;
def : LoadPat<G_LOAD, 32, LW>;
def : LoadPat<G_LOAD, 64, LD>;
def : LoadPat<G_ZEXTLOAD, 8, LBU>;
def : LoadPat<G_ZEXTLOAD, 16, LHU>;
def : LoadPat<G_ZEXTLOAD, 32, LWU>;
def : LoadPat<G_SEXTLOAD, 8, LB>;
def : LoadPat<G_SEXTLOAD, 16, LH>;
def : LoadPat<G_SEXTLOAD, 32, LW>;
def : Pat<(f32 (G_LOAD Address:$a)), (FLW $a)>, Sized<32>;
def : Pat<(f64 (G_LOAD Address:$a)), (FLD $a)>, Sized<64>;

def : StorePat<8, SB>;
def : StorePat<16, SH>;
def : StorePat<32, SW>;
def : StorePat<64, SD>;
def : Pat<(G_STORE FPR32:$v, Address:$a), (FSW $v, $a)>, Sized<32>;
def : Pat<(G_STORE FPR64:$v, Address:$a), (FSD $v, $a)>, Sized<64>;
