; An intrinsic of LLVM's own SPIR-V back end becomes the builtin of the same meaning.
; OPTIONS: --library
target triple = "spir64"

; CHECK:      [[SIZE:%.+]] = call spir_func i32 @{{.*}}BuiltInSubgroupSize
; CHECK-NEXT: ret i32 [[SIZE]]
define spir_func i32 @size() {
  %size = call i32 @llvm.spv.subgroup.size()
  ret i32 %size
}

; The ballot has one name in LLVM 22 and another in 23.
; CHECK-COUNT-2: call spir_func <4 x i32> @{{.*}}GroupNonUniformBallot{{.*}}(i32 3, i1 %vote)
declare <4 x i32> @llvm.spv.wave.ballot(i1)
declare <4 x i32> @llvm.spv.subgroup.ballot(i1)
define spir_func <4 x i32> @ballots(i1 %vote) {
  %old = call <4 x i32> @llvm.spv.wave.ballot(i1 %vote)
  %new = call <4 x i32> @llvm.spv.subgroup.ballot(i1 %vote)
  %sum = add <4 x i32> %old, %new
  ret <4 x i32> %sum
}
