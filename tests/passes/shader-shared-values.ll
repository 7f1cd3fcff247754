; Each kernel has its own block of push constants, so a helper cannot read them. The kernel reads what the host says of
; the launch, and leaves it in a private variable. The pass shader-work-items runs first, and asks for the global size.
; OPTIONS: --target-env=vulkan1.2 --run-pass=shader-work-items
target triple = "spir64"

; CHECK:         define spir_kernel void @k(
; CHECK-COUNT-3: call spir_func i32 @ocl2spv.shader.pushed
; CHECK:         store <3 x i32> {{%.+}}, ptr @ocl2spv.shared
; CHECK-NEXT:    call spir_func i64 @size()
define spir_kernel void @k(ptr addrspace(1) %out) {
  %size = call spir_func i64 @size()
  store i64 %size, ptr addrspace(1) %out
  ret void
}

; CHECK:      define internal spir_func i64 @size()
; CHECK-NEXT: load <3 x i32>, ptr @ocl2spv.shared
define internal spir_func i64 @size() {
  %size = call spir_func i64 @_Z15get_global_sizej(i32 0)
  ret i64 %size
}

declare spir_func i64 @_Z15get_global_sizej(i32)
