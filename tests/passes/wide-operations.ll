; A division above 64 bits cannot be done limb by limb. It becomes a helper's loop of shifts, comparisons and
; differences, which can.
; OPTIONS: --library
target triple = "spir64"

; CHECK:     call spir_func { i128, i128 } @ocl2spv.divide(
; CHECK:     define internal spir_func { i128, i128 } @ocl2spv.divide(
; CHECK-NOT: udiv i128
; CHECK:     shl i128
; CHECK:     icmp uge i128
; CHECK:     sub i128
define spir_func i128 @divide(i128 %x, i128 %y) {
  %quotient = udiv i128 %x, %y
  ret i128 %quotient
}
