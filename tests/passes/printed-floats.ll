; C promotes a float to a double for printf. On a device without doubles, the float itself is printed.
target triple = "spir64"

@format = private addrspace(2) constant [3 x i8] c"%f\00"

; CHECK-NOT: fpext
; CHECK:     @printf(ptr addrspace(2) @format, float %x)
define spir_kernel void @k(float %x) {
  %promoted = fpext float %x to double
  call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, double %promoted)
  ret void
}

declare spir_func i32 @printf(ptr addrspace(2), ...)
