; A switch on more bits than an address has: the high ones decide whether the jump table is used at all.
; RIGHT: f(0x0, 0x3, 0x0, 0x0) = 0x4d
; RIGHT: f(0x1, 0x3, 0x0, 0x0) = 0x0
; RIGHT: f(0x0, 0x100000003, 0x0, 0x0) = 0x0
; RIGHT: f(0x0, 0x6, 0x0, 0x0) = 0x0
define i64 @f(i64 %a, i64 %b, i64 %c, i64 %d) {
  %high = zext i64 %a to i128
  %shifted = shl i128 %high, 64
  %low = zext i64 %b to i128
  %key = or i128 %shifted, %low
  switch i128 %key, label %other [
    i128 0, label %case0
    i128 1, label %case1
    i128 2, label %case2
    i128 3, label %case3
    i128 4, label %case4
    i128 5, label %case5
  ]
case0:
  ret i64 5
case1:
  ret i64 9
case2:
  ret i64 1
case3:
  ret i64 77
case4:
  ret i64 12
case5:
  ret i64 13
other:
  ret i64 0
}
