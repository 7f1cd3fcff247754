; An intrinsic that is no single instruction of SPIR-V is written out.
; OPTIONS: --library
target triple = "spir64"

; CHECK:      [[FIRST:%.+]] = extractelement <2 x i32> %v, i32 0
; CHECK-NEXT: [[SECOND:%.+]] = extractelement <2 x i32> %v, i32 1
; CHECK-NEXT: [[SUM:%.+]] = add i32 [[FIRST]], [[SECOND]]
; CHECK-NEXT: ret i32 [[SUM]]
define spir_func i32 @sum(<2 x i32> %v) {
  %sum = call i32 @llvm.vector.reduce.add.v2i32(<2 x i32> %v)
  ret i32 %sum
}
