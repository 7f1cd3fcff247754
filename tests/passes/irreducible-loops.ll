; A loop that is entered at two blocks gets one header, which branches to the block that was meant.
; OPTIONS: --library
target triple = "spir64"

; CHECK:      [[MEANT:%.+]] = phi i32
; CHECK-NEXT: switch i32 [[MEANT]], label %left [
; CHECK-NEXT: i32 1, label %right
define spir_func void @zigzag(i1 %start, i1 %again) {
entry:
  br i1 %start, label %left, label %right

left:
  br label %right

right:
  br i1 %again, label %left, label %exit

exit:
  ret void
}
