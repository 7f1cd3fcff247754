; A shader has no attribute that copies an argument, so a helper makes its own copy of a byval parameter. A builtin
; writes its result to a new variable, which is marked so that shader-memory leaves it its type.
; OPTIONS: --target-env=vulkan1.2
target triple = "spir64"

%Pair = type { i32, i32 }

; CHECK:      define internal spir_func void @clear(ptr align 4 %pair)
; CHECK-NEXT: [[COPY:%.+]] = alloca %Pair
; CHECK-NEXT: @llvm.memcpy{{.*}} [[COPY]], ptr {{.*}}%pair, i64 8,
; CHECK-NEXT: store i32 0, ptr [[COPY]]
define internal spir_func void @clear(ptr byval(%Pair) align 4 %pair) {
  store i32 0, ptr %pair
  ret void
}

; CHECK:      [[TYPED:%.+]] = alloca %Pair, {{.*}}!ocl2spv.typed
; CHECK:      @_Z17__spirv_IAddCarryjj(ptr sret(%Pair) [[TYPED]], i32 %a, i32 %b)
; CHECK-NEXT: [[RESULT:%.+]] = load %Pair, ptr [[TYPED]]
; CHECK-NEXT: store %Pair [[RESULT]], ptr %pair
; CHECK-NEXT: @clear(ptr align 4 %pair)
define spir_kernel void @k(i32 %a, i32 %b, ptr addrspace(1) %out) {
  %pair = alloca %Pair
  call spir_func void @_Z17__spirv_IAddCarryjj(ptr sret(%Pair) %pair, i32 %a, i32 %b)
  call spir_func void @clear(ptr byval(%Pair) align 4 %pair)
  %sum = load i32, ptr %pair
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

declare spir_func void @_Z17__spirv_IAddCarryjj(ptr sret(%Pair), i32, i32)
