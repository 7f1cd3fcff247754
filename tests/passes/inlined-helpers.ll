; Mesa crashes on a barrier in a function that is not inlined, so such a helper is marked to get SPIR-V's Inline.
target triple = "spir64"

; CHECK: define internal spir_func void @wait() [[MARK:#[0-9]+]]
; CHECK: attributes [[MARK]] = { "ocl2spv.must-inline" }
define internal spir_func void @wait() {
  call spir_func void @_Z7barrierj(i32 1)
  ret void
}

define spir_kernel void @k() {
  call spir_func void @wait()
  ret void
}

declare spir_func void @_Z7barrierj(i32)
