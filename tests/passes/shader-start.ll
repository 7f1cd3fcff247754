; The host gives the size of the work-group in three specialisation constants. The program's own constants keep their
; ids, so these three get the ids after the highest one. The pass shader-work-items runs too, to show them.
; OPTIONS: --target-env=vulkan1.2 --run-pass=shader-work-items
target triple = "spir64"

; CHECK: @_Z20__spirv_SpecConstantii(i32 10, i32 42)
; CHECK: @ocl2spv.shader.specialised{{.*}}(i32 11, i32 1)
; CHECK: @ocl2spv.shader.specialised{{.*}}(i32 13, i32 1)
define spir_kernel void @k(ptr addrspace(1) %out) {
  %own = call spir_func i32 @_Z20__spirv_SpecConstantii(i32 10, i32 42)
  %width = call spir_func i64 @_Z14get_local_sizej(i32 0)
  %depth = call spir_func i64 @_Z14get_local_sizej(i32 2)
  %area = mul i64 %width, %depth
  %place = getelementptr i32, ptr addrspace(1) %out, i64 %area
  store i32 %own, ptr addrspace(1) %place
  ret void
}

declare spir_func i32 @_Z20__spirv_SpecConstantii(i32, i32)
declare spir_func i64 @_Z14get_local_sizej(i32)
