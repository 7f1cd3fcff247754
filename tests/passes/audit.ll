; An attribute that is more than a hint, and that SPIR-V cannot express, is refused and not silently dropped.
; STATUS: 1
target triple = "spir64"

; CHECK: error: {{.*}}the attribute returns_twice has no form in SPIR-V for OpenCL
define spir_kernel void @k() returns_twice {
  ret void
}
