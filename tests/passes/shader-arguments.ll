; The entry point of a shader has no parameters, so a kernel reads its arguments word by word from push constants.
; OPTIONS: --target-env=vulkan1.2
target triple = "spir64"

; A global pointer is an address of two words.
; CHECK-LABEL: @small(
; CHECK:       [[N:%.+]] = call {{.*}}@ocl2spv.shader.pushed{{.*}}(i32 0)
; CHECK:       call {{.*}}@ocl2spv.shader.pushed{{.*}}(i32 1)
; CHECK:       call {{.*}}@ocl2spv.shader.pushed{{.*}}(i32 2)
; CHECK:       [[OUT:%.+]] = inttoptr i64 {{%.+}} to ptr addrspace(1)
; CHECK-NEXT:  store i32 [[N]], ptr addrspace(1) [[OUT]]
define spir_kernel void @small(i32 %n, ptr addrspace(1) %out) {
  store i32 %n, ptr addrspace(1) %out
  ret void
}

; A device need not have more than 128 bytes of push constants, so these arguments are in a uniform buffer. A local
; pointer is an array whose size is a specialisation constant.
; CHECK-LABEL: @large(
; CHECK:       [[N:%.+]] = call {{.*}}@ocl2spv.shader.uniform{{.*}}(i32 32)
; CHECK:       [[BYTES:%.+]] = call {{.*}}@ocl2spv.shader.specialised
; CHECK-NEXT:  [[TILE:%.+]] = alloca i8, i32 [[BYTES]], {{.*}}addrspace(3)
; CHECK-NEXT:  store i32 [[N]], ptr addrspace(3) [[TILE]]
define spir_kernel void @large(<16 x i64> %unused, i32 %n, ptr addrspace(3) %tile) {
  store i32 %n, ptr addrspace(3) %tile
  ret void
}
