; SYCL shuffles an object of a class through pointers. SPIR-V shuffles numbers, so each word is shuffled by itself.
; OPTIONS: --library
target triple = "spir64"

%Pair = type { float, float }

; CHECK:      [[FIRST:%.+]] = load i32, ptr %value
; CHECK-NEXT: [[GOT:%.+]] = call spir_func i32 @{{.*}}SubgroupShuffleINTEL{{.*}}(i32 [[FIRST]], i32 %lane)
; CHECK-NEXT: store i32 [[GOT]], ptr %result
; CHECK:      call spir_func i32 @{{.*}}SubgroupShuffleINTEL
define spir_func void @shuffle(ptr %result, ptr %value, i32 %lane) {
  call spir_func void @_Z28__spirv_SubgroupShuffleINTELI4PairET_S1_j(ptr sret(%Pair) %result, ptr byval(%Pair) %value,
                                                                     i32 %lane)
  ret void
}

declare spir_func void @_Z28__spirv_SubgroupShuffleINTELI4PairET_S1_j(ptr sret(%Pair), ptr byval(%Pair), i32)
