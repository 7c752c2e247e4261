// The addresses of frames and of the thread's data. A frame starts with the caller's frame and the return address.

def framePointer : SDNodeXForm<imm>;

def : LegalizeIntrinsics<[int_frameaddress], [LowerIf<(isGt (valueOf (operandAt 2)), 0)>, Legal]>;
def : LegalizeIntrinsics<[int_returnaddress], [Lower]>;
def : Lowering<(int_frameaddress:$frame timm:$depth), (G_LOAD (ofType $frame, (int_frameaddress (sub $depth, 1))))>;

foreach w = FullWidths in {
  def : Lowering<(w.VT (int_returnaddress:$address timm:$depth)),
                 (G_LOAD (G_PTR_ADD (ofType $address, (int_frameaddress $depth)), (w.VT !div(w.VT.Size, 8))))>;
  def : Pat<(w.VT (int_frameaddress timm:$depth)), (COPY_TO_REGCLASS (framePointer $depth), w.RC)>;
}
def : Pat<(i64 (int_thread_pointer)), (threadPointer64)>;
def : Pat<(i32 (int_thread_pointer)), (threadPointer32)>;
