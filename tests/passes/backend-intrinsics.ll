; An intrinsic of LLVM's own SPIR-V back end becomes the builtin of the same meaning.
; OPTIONS: --library
target triple = "spir64"

; CHECK:      [[SIZE:%.+]] = call spir_func i32 @{{.*}}BuiltInSubgroupSize
; CHECK-NEXT: ret i32 [[SIZE]]
define spir_func i32 @size() {
  %size = call i32 @llvm.spv.subgroup.size()
  ret i32 %size
}
