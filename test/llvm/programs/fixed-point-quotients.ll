; A signed quotient is rounded down, and the saturating ones clamp. The low half is signed Q15.16, the high half unsigned.
; RIGHT: f(0x30000, 0x20000) = 0x1800000018000
; RIGHT: f(0xffffffff, 0x20000) = 0x7fffffffffffffff
; RIGHT: f(0x80000000, 0xffffffff) = 0x80007fffffff
; RIGHT: f(0x80000000, 1) = 0xffffffff80000000
define i64 @f(i64 %a, i64 %b) {
  %x = trunc i64 %a to i32
  %y = trunc i64 %b to i32
  %signed = call i32 @llvm.sdiv.fix.sat.i32(i32 %x, i32 %y, i32 16)
  %unsigned = call i32 @llvm.udiv.fix.sat.i32(i32 %x, i32 %y, i32 16)
  %low = zext i32 %signed to i64
  %wide = zext i32 %unsigned to i64
  %high = shl i64 %wide, 32
  %r = or i64 %low, %high
  ret i64 %r
}
