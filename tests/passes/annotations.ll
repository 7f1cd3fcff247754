; Once the pass intrinsics has dropped an annotation, its string and the intrinsic's declaration go too.
; OPTIONS: --library --run-pass=intrinsics
target triple = "spir64"

; CHECK-NOT: @note
; CHECK:     ret i32 %x
; CHECK-NOT: @llvm.annotation
@note = private addrspace(1) constant [5 x i8] c"note\00", section "llvm.metadata"

define spir_func i32 @same(i32 %x) {
  %noted = call i32 @llvm.annotation.i32.p1(i32 %x, ptr addrspace(1) @note, ptr addrspace(1) @note, i32 1)
  ret i32 %noted
}
