; Vulkan knows only the dispatch, which may be a part of the launch. So the global id is Vulkan's GlobalInvocationId
; (28) plus the offset of that part, which the host gives (RegionOffset, 6). The local size is a specialisation
; constant, whose id comes from the pass shader-start.
; OPTIONS: --target-env=vulkan1.2 --run-pass=shader-start
target triple = "spir64"

; CHECK:      [[IDS:%.+]] = call {{.*}}@ocl2spv.shader.input{{.*}}(i32 28)
; CHECK-NEXT: [[ID:%.+]] = extractelement <3 x i32> [[IDS]], i32 0
; CHECK-NEXT: [[OFFSETS:%.+]] = call {{.*}}@ocl2spv.shader.shared{{.*}}(i32 6)
; CHECK-NEXT: [[OFFSET:%.+]] = extractelement <3 x i32> [[OFFSETS]], i32 0
; CHECK-NEXT: add i32 [[ID]], [[OFFSET]]
; CHECK:      call {{.*}}@ocl2spv.shader.specialised{{.*}}(i32 1, i32 1)
define spir_kernel void @k(ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %size = call spir_func i64 @_Z14get_local_sizej(i32 1)
  %place = getelementptr i64, ptr addrspace(1) %out, i64 %id
  store i64 %size, ptr addrspace(1) %place
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func i64 @_Z14get_local_sizej(i32)
