; A shader lacks OpenCL's extended instructions. vload2 becomes a load that is aligned as one lane, and cbrt a function
; that is linked from a library.
; OPTIONS: --target-env=vulkan1.2
target triple = "spir64"

; CHECK: [[PAIR:%.+]] = load <2 x float>, ptr addrspace(1) {{%.+}}, align 4
; CHECK: %x = extractelement <2 x float> [[PAIR]]
; CHECK: call spir_func float @ocl2spv.fallback._Z4cbrtf(float %x)
; CHECK: define internal spir_func float @ocl2spv.fallback._Z4cbrtf(
define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %pair = call spir_func <2 x float> @_Z6vload2mPU3AS1Kf(i64 0, ptr addrspace(1) %in)
  %x = extractelement <2 x float> %pair, i32 0
  %root = call spir_func float @_Z4cbrtf(float %x)
  store float %root, ptr addrspace(1) %out
  ret void
}

declare spir_func <2 x float> @_Z6vload2mPU3AS1Kf(i64, ptr addrspace(1))
declare spir_func float @_Z4cbrtf(float)
