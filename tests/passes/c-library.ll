; Clang calls some functions of C's library, which no device has. A complete program gets a definition of each.
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, float %x) {
  %y = call spir_func float @tanf(float %x)
  store float %y, ptr addrspace(1) %out
  ret void
}

; CHECK:      define internal spir_func float @tanf(
; CHECK-NEXT: call spir_func float @{{.*}}ocl_tan
declare spir_func float @tanf(float)
