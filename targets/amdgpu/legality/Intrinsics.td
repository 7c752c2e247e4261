// Intrinsics that are not selected as they come.

def : LegalizeIntrinsics<!instances<Preloaded>(), [Custom<"readPreloaded">]>;
def : LegalizeIntrinsics<[int_amdgcn_wavefrontsize, int_amdgcn_is_shared, int_amdgcn_is_private,
                          int_amdgcn_addrspacecast_nonnull, int_amdgcn_fdiv_fast], [Lower]>;
def : Lowering<(int_amdgcn_addrspacecast_nonnull $p), (G_ADDRSPACE_CAST $p)>;
def : IntrinsicMeaning<int_amdgcn_fdiv_fast, (ops $n, $d), (G_FDIV $n, $d)>;
def : Lowering<(int_amdgcn_fdiv_fast $n, $d), (G_FDIV $n, $d)>;
def : IntrinsicMeaning<int_amdgcn_wavefrontsize, (ops), (ifElse (isWave32), 32, 64)>;
def : Lowering<(int_amdgcn_wavefrontsize), (results (ifElse (isWave32), 32, 64))>;

// A lane is read or written a word at a time.
def : LegalizeIntrinsics<[int_amdgcn_readfirstlane, int_amdgcn_readlane, int_amdgcn_writelane],
                         [LegalFor<[i32]>, BitcastToScalar<0>, ClampScalar<0, i32, i32>]>;

def : LegalizeIntrinsics<[int_amdgcn_ballot],
                         [When<[IsWave32], LegalFor<[i32]>>, When<[IsWave64], LegalFor<[i64]>>, Lower]>;
def : Lowering<(i64 (int_amdgcn_ballot $c)), (G_ZEXT (i32 (int_amdgcn_ballot $c)))>;
def : Lowering<(i32 (int_amdgcn_ballot $c)), (G_TRUNC (i64 (int_amdgcn_ballot $c)))>;

def : LegalizeIntrinsics<[int_amdgcn_mul_u24, int_amdgcn_mul_i24], [LegalFor<[i32]>, Lower]>;
def : Lowering<(i64 (int_amdgcn_mul_u24 $a, $b)), (pairOf (int_amdgcn_mul_u24 $a, $b), (int_amdgcn_mulhi_u24 $a, $b))>;
def : Lowering<(i64 (int_amdgcn_mul_i24 $a, $b)), (pairOf (int_amdgcn_mul_i24 $a, $b), (int_amdgcn_mulhi_i24 $a, $b))>;
