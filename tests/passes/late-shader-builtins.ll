; The passes of the scan may write math that a shader lacks, so shader-builtins runs again. Here short-floats makes a
; remainder of floats, which then becomes the library's fmod.
; OPTIONS: --target-env=vulkan1.2 --run-pass=short-floats
target triple = "spir64"

; CHECK-NOT: = frem
; CHECK:     call spir_func float @ocl2spv.fallback._Z4fmodff(
; CHECK:     define internal spir_func float @ocl2spv.fallback._Z4fmodff(
define spir_kernel void @k(ptr addrspace(1) %dividend, ptr addrspace(1) %divisor) {
  %x = load bfloat, ptr addrspace(1) %dividend
  %y = load bfloat, ptr addrspace(1) %divisor
  %rest = frem bfloat %x, %y
  store bfloat %rest, ptr addrspace(1) %dividend
  ret void
}
