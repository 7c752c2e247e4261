; Constants that are hard to spell, and float operations that take several instructions.
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32) nounwind memory(none)

define spir_kernel void @floats(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %g = call spir_func i64 @_Z13get_global_idj(i32 0)
  %p = getelementptr inbounds [64 x i32], ptr addrspace(1) %in, i64 %g, i64 0
  %o = getelementptr inbounds [64 x i32], ptr addrspace(1) %out, i64 %g, i64 0
  %x = load i32, ptr addrspace(1) %p
  %f = sitofp i32 %x to float
  %third = fmul float %f, 0x3FD5555560000000
  %o0 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 0
  store float %third, ptr addrspace(1) %o0, align 4
  %o1 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 1
  store float 0x36A0000000000000, ptr addrspace(1) %o1, align 4
  %o2 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 2
  store float 0x7FF8000020000000, ptr addrspace(1) %o2, align 4
  %o3 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 3
  store float 0xFFF0000000000000, ptr addrspace(1) %o3, align 4
  %o4 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 4
  store float -0.0, ptr addrspace(1) %o4, align 4
  %o5 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 5
  store double 0x000FFFFFFFFFFFFF, ptr addrspace(1) %o5, align 4
  %o7 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 7
  store half 0xH03FF, ptr addrspace(1) %o7, align 4
  %least = call float @llvm.minimum.f32(float %third, float -0.0)
  %o8 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 8
  store float %least, ptr addrspace(1) %o8, align 4
  %signed = call float @llvm.copysign.f32(float 2.0, float %third)
  %o9 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 9
  store float %signed, ptr addrspace(1) %o9, align 4
  %rounded = call float @llvm.round.f32(float %third)
  %o10 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 10
  store float %rounded, ptr addrspace(1) %o10, align 4
  %rest = frem float %f, 7.0
  %o11 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 11
  store float %rest, ptr addrspace(1) %o11, align 4
  %clamped = call i8 @llvm.fptoui.sat.i8.f32(float %f)
  %o12 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 12
  store i8 %clamped, ptr addrspace(1) %o12, align 4
  %class = call i1 @llvm.is.fpclass.f32(float %f, i32 264)
  %number = zext i1 %class to i32
  %o13 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 13
  store i32 %number, ptr addrspace(1) %o13, align 4
  %scaled = call float @llvm.ldexp.f32.i32(float %third, i32 3)
  %o14 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 14
  store float %scaled, ptr addrspace(1) %o14, align 4
  %ints = load <7 x i32>, ptr addrspace(1) %p, align 4
  %v = sitofp <7 x i32> %ints to <7 x double>
  %i = urem i32 %x, 7
  %w = insertelement <7 x double> %v, double 0.5, i32 %i
  %sum = call double @llvm.vector.reduce.fadd.v7f64(double 1.0, <7 x double> %w)
  %o15 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 15
  store double %sum, ptr addrspace(1) %o15, align 4
  %bytes = load <32 x i8>, ptr addrspace(1) %p, align 4
  %top = call i8 @llvm.vector.reduce.umax.v32i8(<32 x i8> %bytes)
  %o17 = getelementptr inbounds i32, ptr addrspace(1) %o, i64 17
  store i8 %top, ptr addrspace(1) %o17, align 4
  %split = call { float, i32 } @llvm.frexp.f32.i32(float %third)
  %fraction = extractvalue { float, i32 } %split, 0
  %exponent = extractvalue { float, i32 } %split, 1
  %parts = call { float, float } @llvm.modf.f32(float %third)
  %part = extractvalue { float, float } %parts, 0
  %o.fraction = getelementptr inbounds i32, ptr addrspace(1) %o, i64 20
  %o.exponent = getelementptr inbounds i32, ptr addrspace(1) %o, i64 21
  %o.part = getelementptr inbounds i32, ptr addrspace(1) %o, i64 22
  store float %fraction, ptr addrspace(1) %o.fraction
  store i32 %exponent, ptr addrspace(1) %o.exponent
  store float %part, ptr addrspace(1) %o.part
  ret void
}
