; Integers that SPIR-V has no type for, and the intrinsics that llc replaces by functions.
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32) nounwind memory(none)

define spir_kernel void @odd_widths(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %g = call spir_func i64 @_Z13get_global_idj(i32 0)
  %p = getelementptr inbounds [64 x i32], ptr addrspace(1) %in, i64 %g, i64 0
  %o = getelementptr inbounds [64 x i32], ptr addrspace(1) %out, i64 %g, i64 0
  %x = load i32, ptr addrspace(1) %p
  %y = load i128, ptr addrspace(1) %p, align 4
  %square = mul i128 %y, %y
  %by = and i128 %y, 127
  %shifted = ashr i128 %square, %by
  %o0 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 0
  store i128 %shifted, ptr addrspace(1) %o0, align 4
  %n = trunc i32 %x to i13
  %q = sdiv i13 %n, 5
  %z = call i13 @llvm.ctlz.i13(i13 %q, i1 false)
  %e = zext i13 %z to i32
  %o4 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 4
  store i32 %e, ptr addrspace(1) %o4, align 4
  %turned = call i32 @llvm.fshl.i32(i32 %x, i32 %e, i32 %x)
  %o5 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 5
  store i32 %turned, ptr addrspace(1) %o5, align 4
  %swapped = call i32 @llvm.bswap.i32(i32 %x)
  %o6 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 6
  store i32 %swapped, ptr addrspace(1) %o6, align 4
  %pair = call { i32, i1 } @llvm.smul.with.overflow.i32(i32 %x, i32 %swapped)
  %over = extractvalue { i32, i1 } %pair, 1
  %flag = zext i1 %over to i32
  %o7 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 7
  store i32 %flag, ptr addrspace(1) %o7, align 4
  %v = load <3 x i32>, ptr addrspace(1) %p, align 4
  %narrow = trunc <3 x i32> %v to <3 x i5>
  %cubed = mul <3 x i5> %narrow, %narrow
  %restored = sext <3 x i5> %cubed to <3 x i32>
  %o8 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 8
  store <3 x i32> %restored, ptr addrspace(1) %o8, align 4
  %key = trunc i32 %x to i3
  switch i3 %key, label %done [ i3 -1, label %some
                                i3 2, label %some
                                i3 1, label %done ]
some:
  br label %done
done:
  %chosen = phi i24 [ -5, %some ], [ 6, %entry ], [ 6, %entry ]
  %o11 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 11
  store i24 %chosen, ptr addrspace(1) %o11, align 4
  ret void
}
