// The addresses of frames and of the thread's data. Below a frame's address lie its return address and the caller's frame.

def framePointer : SDNodeXForm<imm>;

def : LegalizeIntrinsics<[int_frameaddress], [LowerIf<(isGt (valueOf (operandAt 2)), 0)>, Legal]>;
def : LegalizeIntrinsics<[int_returnaddress], [Lower]>;
def : Lowering<(int_frameaddress:$frame timm:$depth), (G_LOAD (G_PTR_ADD (ofType $frame, (int_frameaddress (sub $depth, 1))), (i64 -16)))>;
def : Lowering<(int_returnaddress:$address timm:$depth), (G_LOAD (G_PTR_ADD (ofType $address, (int_frameaddress $depth)), (i64 -8)))>;

def : Pat<(i64 (int_frameaddress timm:$depth)), (ADDI (framePointer $depth), 0)>;
def : Pat<(i64 (int_thread_pointer)), (ADDI X4, 0)>;

def : TargetPass<"riscv-stack-guard", "loadStackGuard", after = "irtranslator">;
