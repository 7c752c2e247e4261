; Booleans as numbers, in vectors and in memory.
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32) nounwind memory(none)

define spir_kernel void @booleans(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %g = call spir_func i64 @_Z13get_global_idj(i32 0)
  %p = getelementptr inbounds [64 x i32], ptr addrspace(1) %in, i64 %g, i64 0
  %o = getelementptr inbounds [64 x i32], ptr addrspace(1) %out, i64 %g, i64 0
  %x = load i32, ptr addrspace(1) %p
  %v = load <8 x i32>, ptr addrspace(1) %p, align 4
  %c = icmp slt <8 x i32> %v, zeroinitializer
  %mask = bitcast <8 x i1> %c to i8
  %o0 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 0
  store i8 %mask, ptr addrspace(1) %o0, align 4
  %byte = trunc i32 %x to i8
  %d = bitcast i8 %byte to <8 x i1>
  %sum = add <8 x i1> %c, %d
  %less = icmp slt <8 x i1> %sum, %d
  %wide = sext <8 x i1> %less to <8 x i16>
  %o1 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 1
  store <8 x i16> %wide, ptr addrspace(1) %o1, align 4
  %low = trunc <8 x i32> %v to <8 x i1>
  %real = uitofp <8 x i1> %low to <8 x float>
  %o5 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 5
  store <8 x float> %real, ptr addrspace(1) %o5, align 4
  %any = call i1 @llvm.vector.reduce.or.v8i1(<8 x i1> %c)
  %lane = and i32 %x, 7
  %one = extractelement <8 x i1> %c, i32 %lane
  %both = icmp ugt i1 %any, %one
  %signed = sitofp i1 %both to float
  %o13 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 13
  store float %signed, ptr addrspace(1) %o13, align 4
  %slot = alloca i1
  store i1 %one, ptr %slot
  %back = load volatile i1, ptr %slot
  %frozen = freeze i1 %back
  %number = zext i1 %frozen to i32
  %o14 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 14
  store i32 %number, ptr addrspace(1) %o14, align 4
  %o15 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 15
  store <8 x i1> %sum, ptr addrspace(1) %o15, align 4
  ret void
}
