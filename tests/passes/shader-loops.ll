; The control flow of a shader is structured, so each loop must have one entry. A loop that is entered at two blocks
; gets one header, which branches to the block that was meant.
; OPTIONS: --target-env=vulkan1.2
target triple = "spir64"

; CHECK:      [[MEANT:%.+]] = phi i32
; CHECK-NEXT: switch i32 [[MEANT]], label %left [
; CHECK-NEXT: i32 1, label %right
define spir_kernel void @zigzag(i32 %n) {
entry:
  %start = icmp eq i32 %n, 0
  %again = icmp eq i32 %n, 1
  br i1 %start, label %left, label %right

left:
  br label %right

right:
  br i1 %again, label %left, label %exit

exit:
  ret void
}
