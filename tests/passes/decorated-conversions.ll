; Widening the i24 would lose what the decoration says, so the saturation is first written as plain IR.
; OPTIONS: --library
target triple = "spir64"

; CHECK:      [[LIMITED:%.+]] = call i32 @llvm.umin.i32(i32 %x, i32 16777215)
; CHECK-NEXT: trunc i32 [[LIMITED]] to i24{{$}}
define spir_func i24 @narrow(i32 %x) {
  %narrow = trunc i32 %x to i24, !spirv.Decorations !{!0}
  ret i24 %narrow
}

; SaturatedConversion
!0 = !{i32 28}
