; Block operations, generic pointers, atomics and fences.
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32) nounwind memory(none)

define spir_kernel void @memory(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %g = call spir_func i64 @_Z13get_global_idj(i32 0)
  %p = getelementptr inbounds [64 x i32], ptr addrspace(1) %in, i64 %g, i64 0
  %o = getelementptr inbounds [64 x i32], ptr addrspace(1) %out, i64 %g, i64 0
  %x = load i32, ptr addrspace(1) %p
  %a = alloca [60 x i32], align 16
  call void @llvm.memset.p0.i64(ptr align 16 %a, i8 3, i64 240, i1 false)
  call void @llvm.memset.p0.i64(ptr align 16 %a, i8 0, i64 22, i1 false)
  call void @llvm.memcpy.p0.p1.i64(ptr align 4 %a, ptr addrspace(1) align 4 %p, i64 10, i1 false)
  %i = and i32 %x, 31
  %at = getelementptr i32, ptr %a, i32 %i
  %private = addrspacecast ptr %at to ptr addrspace(4)
  %global = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  %odd = trunc i32 %x to i1
  %either = select i1 %odd, ptr addrspace(4) %private, ptr addrspace(4) %global
  %got = load i32, ptr addrspace(4) %either
  %o0 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 0
  store i32 %got, ptr addrspace(1) %o0, align 4
  %same = icmp eq ptr addrspace(4) %either, %global
  %null = icmp ne ptr addrspace(4) %either, null
  %test = and i1 %same, %null
  %number = zext i1 %test to i32
  %o1 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 1
  store i32 %number, ptr addrspace(1) %o1, align 4
  %old = atomicrmw sub ptr addrspace(1) %p, i32 %got syncscope("workgroup") monotonic
  %most = atomicrmw umax ptr addrspace(1) %p, i32 9 seq_cst
  %o2 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 2
  store i32 %most, ptr addrspace(1) %o2, align 4
  %pair = cmpxchg ptr addrspace(1) %p, i32 9, i32 %old acq_rel acquire
  %won = extractvalue { i32, i1 } %pair, 1
  %count = zext i1 %won to i32
  %o3 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 3
  store i32 %count, ptr addrspace(1) %o3, align 4
  fence syncscope("workgroup") acq_rel
  %now = load atomic i32, ptr addrspace(1) %p acquire, align 4
  %o4 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 4
  store i32 %now, ptr addrspace(1) %o4, align 4
  ret void
}
